# A cube that pauses on each picture, then turns to the next.
{{template "canvas"}}
poster: 1.25s              # The instant that a single .png shows.
camera:
  azimuth: 8               # Degrees to the right of the cube,
  elevation: 8             # and above it. The distance is automatic.
light: soft                # Or none, to keep the pictures' exact colours.
objects:
  - cube:
      size: 100            # Or [width, height, depth].
{{- if .Layout}}{{template "atlas" .}}{{else}}{{template "six" .}}{{end}}
    rotation:              # Steps run in order. A duration alone holds still.
      - {duration: 1s}
      - {duration: 600ms, show: right, ease: in-out-cubic}
      - {duration: 1s}
      - {duration: 600ms, show: back, ease: in-out-cubic}
      - {duration: 1s}
      - {duration: 600ms, show: left, ease: in-out-cubic}
      - {duration: 1s}
      - {duration: 600ms, show: front, ease: in-out-cubic}
