# A die that rolls and settles, three times over.
canvas: {width: 300, height: 300, background: "#14503c"}
poster: 0
camera: {azimuth: 24, elevation: 24, margin: 6%}
light: soft
objects:
  - cube:
      atlas: {image: die.png, layout: 3x2}
    rotation:
      - {duration: 400ms}
      - {duration: 900ms, show: back, ease: out-back}
      - {duration: 400ms}
      - {duration: 900ms, show: top, ease: out-bounce}
      - {duration: 400ms}
      - {duration: 1s, show: front, ease: in-out-cubic}
