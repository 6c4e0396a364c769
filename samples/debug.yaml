# The debug display: points, sizes, rectangles and colours as scene values, and
# live values drawn over each frame. `--debug` shows more with no edit at all.
canvas: {width: 400, height: 400, background: [0.08, 0.09, 0.11]}
poster: 500ms
camera: {distance: 480, elevation: 15}
light: soft
objects:
  - cube:
      atlas: {image: labels-cross.png, layout: cross}
    rotation:
      - {duration: 2s, degrees: 180}
      - {duration: 2s, degrees: 180, ease: in-out-sine}
overlay:
  - {rect: [0, 0, 400, 64], color: 0xC0303848}
  - {rect: {at: [0, 364], size: [400, 36]}, color: [0.19, 0.22, 0.28, 0.75]}
  - {text: "frame {frame} of {frames}, step {step}", at: [12, 10], size: 16, color: white}
  - {text: "orientation {orientation}", at: [12, 34], size: 16, color: 0xFFFFD23F}
  - {text: "bounds {bounds}", at: [12, 382], anchor: left, size: 16, color: [0.5, 0.85, 1]}
