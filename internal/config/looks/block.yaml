# A block as game wikis show it.
{{template "canvas"}}
poster: 0s                 # The instant that a single .png shows.
camera:
  projection: orthographic # Parallel edges stay parallel. The height is automatic.
  azimuth: 45
  elevation: 30
light: blocks              # A fixed shade for each side.
objects:
  - cube:
      size: 100            # Or [width, height, depth].
{{- if .Layout}}{{template "atlas" .}}{{else}}
      faces:
        all: {image: {{picture 1}}, fit: cover}
{{- if ge .Count 2}}
        top: {image: {{picture 2}}, fit: cover}
        bottom: {image: {{picture 3 2}}, fit: cover}
{{- end}}
{{- if ge .Count 4}}
        front: {image: {{picture 4}}, fit: cover}
{{- end}}
{{- if ge .Count 5}}
        back: {image: {{picture 5}}, fit: cover}
{{- end}}
{{- if ge .Count 6}}
        left: {image: {{picture 6}}, fit: cover}
{{- end}}
{{- end}}
    rotation:              # Steps run in order.
      - {duration: 4s, axis: y, degrees: 360}
