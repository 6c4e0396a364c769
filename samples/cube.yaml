# Six photographs from one atlas, on a cube that makes one slanted turn.
canvas: {width: 512, height: 512, background: "#14161c"}
fps: 25
poster: 0
camera: {azimuth: 30, elevation: 22}
light: soft
objects:
  - cube:
      size: 100
      atlas: {image: photos.png, layout: 3x2}
    rotation:
      - {duration: 4s, axis: [1, 2, 0.5], degrees: -360}
