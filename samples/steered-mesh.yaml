# steered-cube.yaml as a mesh of ten vertices. The front's two left corners
# come again at u = 1 to close the seam.
canvas: {width: 300, height: 300, background: white}
fps: 25
poster: 2.4s
camera: {fov: 35, distance: 300}
render: {order: painter}
objects:
  - mesh:
      texture: labels-4x1.png
      vertices:  # x, y, z, u, v
        - [-50, 50, 50, 0, 0]
        - [-50, -50, 50, 0, 1]
        - [50, 50, 50, 0.25, 0]
        - [50, -50, 50, 0.25, 1]
        - [50, 50, -50, 0.5, 0]
        - [50, -50, -50, 0.5, 1]
        - [-50, 50, -50, 0.75, 0]
        - [-50, -50, -50, 0.75, 1]
        - [-50, 50, 50, 1, 0]
        - [-50, -50, 50, 1, 1]
      faces: [[0, 2, 3, 1], [2, 4, 5, 3], [4, 6, 7, 5], [6, 8, 9, 7]]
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
