# A cube that pauses on each picture, then turns to the next.
{{template "canvas"}}
poster: 1.2s               # The instant that a single .png shows.
camera:
  azimuth: 17              # Degrees to the right of the cube,
  elevation: 18            # and above it. The distance is automatic.
light: soft                # Or none, to keep the pictures' exact colours.
objects:
  - cube:
      size: 100            # Or [width, height, depth].
{{- if .Layout}}{{template "atlas" .}}{{else}}{{template "upright" .}}{{end}}
    rotation:              # Steps run in order. A duration alone holds still.
{{- $count := .Count}}{{if .Layout}}{{$count = .Cells}}{{end}}
{{- template "visit" "right"}}
{{- if ge $count 2}}{{template "visit" "back"}}{{end}}
{{- if ge $count 4}}{{template "visit" "left"}}{{end}}
{{- if ge $count 5}}{{template "visit" "top"}}{{end}}
{{- if ge $count 6}}{{template "visit" "bottom"}}{{end}}
{{- if ge $count 3}}{{template "visit" "front"}}{{else}}
      # This face looks like the front, so the loop can end here.
{{- end}}
{{- define "visit"}}
      - {duration: 1s}
      - {duration: 600ms, show: {{.}}, ease: in-out-cubic}
{{- end}}
