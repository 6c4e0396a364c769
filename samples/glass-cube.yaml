# A glass cube around a solid one. Far panes show through near ones.
canvas:
  width: 400
  height: 400
  background: {gradient: ["#0d1530", "#27457a"]}
poster: 200ms
camera: {elevation: 22, margin: 5%}
light: soft
objects:
  - cube:
      size: 100
      faces: {all: {image: pane.png}}
    orientation: [0, 20, 0]
    rotation:
      - {duration: 6s, degrees: 360}
  - cube:
      size: 46
      faces:
        all: {color: "#ff8a3d"}
    orientation: [45, 0, 35.264]
    rotation:
      - {duration: 6s, degrees: -360}
