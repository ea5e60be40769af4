# What lies behind the text of reference.md.
layers:
  - {kind: rectangle, box: full, fill: "{{ palette.red }}"}
  - kind: rectangle
    box: trim
    inset: 3
    radius: 3
    fill: "{{ palette.plate }}"
    stroke: "{{ palette.ink }}"
    stroke_width: 0.7
