# The UV quad: two triangles and a 128x128 picture. One scene unit is 128 pixels,
# so in the first frame, face on, the quad equals its picture.
canvas: {width: 300, height: 300, background: "#14161c"}
poster: 0
camera: {projection: orthographic, height: 2.34375}  # 300 / 128
render: {antialias: normal, order: depth}
objects:
  - mesh:
      texture: tile-128.png
      vertices:  # x, y, z, u, v
        - [0, 0, 0, 0, 1]
        - [1, 0, 0, 1, 1]
        - [1, 1, 0, 1, 0]
        - [0, 1, 0, 0, 0]
      faces: [[0, 3, 1], [1, 2, 3]]
    position: [-0.5, -0.5, 0]
    sampler: {filter: linear, wrap: repeat, mipmap: false}
    rotation:
      - {duration: 1s}
      - {duration: 2s, axis: [1, 1, 0], degrees: 360, ease: in-out-sine}
