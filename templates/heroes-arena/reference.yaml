# What lies behind the text of reference.md.
layers:
  - {kind: rectangle, box: full, fill: "{{ palette.red }}"}
  - kind: rectangle
    box: [3, 3, "{{ width - 6 }}", "{{ height - 6 }}"]
    radius: 3
    fill: "{{ palette.plate }}"
    stroke: "{{ palette.ink }}"
    stroke_width: 0.7
