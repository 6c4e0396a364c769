# Every step and family of eases, under motion blur and a directional light.
canvas: {width: 96, height: 72, background: {image: ../../../samples/coffee.jpg, fit: cover}}
fps: 30000/1001
loop: 3
camera: {azimuth: 17, elevation: 90, margin: 7%}
light: {direction: [1, 3, 2], ambient: 0.3}
render: {motion_blur: 40}
objects:
  - cube:
      size: [100, 61, 37]
      atlas: {image: ../../../samples/labels-cross.png, layout: cross}
    rotation:
      - {duration: 0.41s, degrees: 100, ease: in-sine}
      - {duration: 0.41s, axis: x, degrees: -70, space: local, ease: out-quad}
      - {duration: 0.41s, speed: [50, 20, -90], ease: in-out-cubic}
      - {duration: 0.41s, to: [10, 200, 33], ease: out-back}
      - {duration: 0.41s, show: bottom, ease: in-bounce}
      - repeat: 2
        steps:
          - {duration: 0.41s, axis: [1, 1, 1], degrees: 50, ease: in-out-elastic}
          - {duration: 0.41s, axis: z, degrees: 50, ease: "cubic-bezier(0.3, -0.4, 0.6, 1.3)"}
      - {duration: 0.41s, degrees: 80, ease: steps(3)}
      - {duration: 0.9s, pointer: [[0, 12, -5], [0.7, -9, 14]]}
overlay:
  - {text: "{time} {orientation}\n{bounds} {size}", at: [48, 70], anchor: bottom, size: 7.3, background: "#0008"}
  - {image: ../../../samples/tile-128.png, at: [20, 20], anchor: bottom-right, opacity: 0.6}
