# The open cube: four sides from one strip, steered by a pointer. Its insides
# show, so no face can be culled; faces are painted far to near.
canvas: {width: 300, height: 300, background: white}
fps: 25
poster: 2.4s
camera: {fov: 35, distance: 300}
render: {order: painter}
objects:
  - cube:
      size: 100
      atlas: {image: labels-4x1.png, layout: 4x1}
    rotation:
      - duration: 6s
        gain: 0.3  # degrees per pixel per frame
        pointer:   # seconds, x, y: up, down, left, right
          - [0, 0, -12]
          - [1.4, 0, -12]
          - [1.6, 4, 12]
          - [2.9, 4, 12]
          - [3.1, -14, 2]
          - [4.4, -14, 2]
          - [4.6, 14, 6]
