# A labelled cube that makes one turn. "tumble preview" on this file plays it.
canvas:
  width: 512
  height: 512
  background: transparent  # Or a colour, in quotes if it has a #: "#14161c".
fps: 25
poster: 3.6s               # The instant that a single .png shows.
camera:
  elevation: 20            # Degrees above the cube. The distance is automatic.
light: soft                # Or none, to keep the exact colours.
objects:
  - cube:
      size: 100            # Or [width, height, depth].
      faces:               # A face may also be {image: cat.jpg}, {color: teal} or none.
        front: {text: front, color: white, background: "#e5484d", size: 22%}
        right: {text: right, color: white, background: "#f08c1a", size: 22%}
        back: {text: back, color: white, background: "#30a46c", size: 22%}
        left: {text: left, color: white, background: "#3e7bfa", size: 22%}
        top: {text: top, color: white, background: "#8e5cf0", size: 22%}
        bottom: {text: bottom, color: white, background: "#12a5b8", size: 22%}
    rotation:              # Steps run in order. Try axis: [1, 1, 0], or ease: in-out-sine.
      - {duration: 4s, axis: y, degrees: 360}
