# A cube that rolls over as it turns, and so shows all six faces.
{{template "canvas"}}
poster: 200ms              # The instant that a single .png shows.
camera:
  elevation: 0             # Degrees above the cube. The distance is automatic.
light: soft                # Or none, to keep the pictures' exact colours.
objects:
  - cube:
      size: 100            # Or [width, height, depth].
{{- if .Layout}}{{template "atlas" .}}{{else}}{{template "six" .}}{{end}}
    orientation: [12, -12, 0]
    rotation:              # Steps run in order.
      - {duration: 4s, axis: [1, -1, 0], degrees: 360}
