# A product box from its printed cover: back, spine and front in one strip.
canvas:
  width: 480
  height: 480
  background: {gradient: ["#f7f8fb", "#cfd6e4"]}
poster: 0
camera: {fov: 24, elevation: 12, margin: 8%}
light: soft
objects:
  - cube:
      size: [70, 100, 20]
      atlas: {image: cover.png, layout: wrap}
    orientation: [0, 30, 0]
    rotation:
      - {duration: 800ms}
      - {duration: 1.4s, degrees: 120, ease: in-out-cubic}
      - {duration: 800ms}
      - {duration: 1.8s, degrees: 240, ease: in-out-cubic}
