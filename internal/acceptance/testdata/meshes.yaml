# Every wrap mode on quads that are not flat, without anti-aliasing.
canvas: {width: 131, height: 77, background: ivory}
loop: once
render: {antialias: none}
objects:
  - &sheet
    mesh:
      texture: ../../../samples/tile-128.png
      vertices: [[-50, 50, 9, -1.2, -0.7], [50, 40, -20, 2.1, -1], [45, -50, 14, 2.5, 1.9], [-50, -55, 0, -1, 2]]
      faces: [[0, 1, 2, 3]]
    sampler: {wrap: repeat, filter: nearest}
    rotation:
      - {duration: 2s, axis: [1, 1, 0.2], degrees: 300}
  - {<<: *sheet, position: [-80, 0, 5], sampler: {wrap: mirror}}
  - {<<: *sheet, position: [80, 0, -5], sampler: {wrap: clamp, mipmap: false}}
