# Every way to fill a face, at the finest anti-aliasing, on a translucent canvas.
canvas: {width: 150, height: 110, background: {gradient: ["#f008", "rgb(0 80 255 / 20%)"]}}
camera: {projection: orthographic, elevation: 25}
light: blocks
render: {antialias: best}
objects:
  - cube:
      size: [100, 80, 60]
      atlas: {image: ../../../samples/photos.png, layout: 3x2}
      faces:
        front: {rect: [13, 40, 411, 333], flip: horizontal, rotate: 90, fit: cover}
        right: {image: ../../../samples/logo.png, fit: contain}
        back: {text: "Größe\nΩμέγα & 7", color: gold, background: navy}
        left: {image: ../../../samples/lava.png}
        top: none
    rotation:
      - {duration: 3s, axis: [1, 3, 0], degrees: 360}
  - cube:
      size: auto
      faces: {front: {image: ../../../samples/front.png}, sides: {image: ../../../samples/spine.png}, all: {color: teal}}
    position: [70, 0, 0]
    opacity: 0.7
