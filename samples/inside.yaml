# The camera is inside the large cube, whose faces reach behind the eye.
canvas: {width: 300, height: 300, background: black}
fps: 25
camera: {fov: 90, distance: 35}
objects:
  - cube:
      size: 100
      atlas: {image: photos.png, layout: 3x2}
    rotation:
      - {duration: 2s, axis: [1, 2, 0.5], degrees: 360}
  - cube:
      size: 16
      atlas: {image: labels-glass-3x2.png, layout: 3x2}
    orientation: [20, 30, 0]
