# Lies behind the text of reference.md.
layers:
  - {kind: frame, box: full, fill: "#d9c8ee"}
  - kind: rectangle
    box: [3.2, 3.2, 57.1, 82.5]
    radius: 2.8
    fill: "#fbf5e4"
    stroke: "#54297d"
    stroke_width: 0.3
