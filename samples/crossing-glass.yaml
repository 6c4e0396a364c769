# Two translucent objects that pass through each other.
canvas: {width: 300, height: 300, background: "#202838"}
fps: 25
camera: {fov: 35, distance: 360, azimuth: -20, elevation: 15}
objects:
  - cube:
      size: 100
      atlas: {image: labels-glass-3x2.png, layout: 3x2}
    rotation:
      - {duration: 2s, axis: [0, 1, 1], degrees: 360}
  - cube:
      size: [150, 70, 70]
      atlas: {image: photos.png, layout: 3x2}
    opacity: 0.6
    position: [5, 10, 0]
    rotation:
      - {duration: 2s, speed: [40, -90, 20]}
