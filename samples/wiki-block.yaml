# Pixel art in the view that block-game wikis use.
canvas: {width: 300, height: 300}
camera: {projection: orthographic, azimuth: 45, elevation: 30}
light: blocks
objects:
  - cube:
      atlas: {image: block.png, layout: 3x2}
