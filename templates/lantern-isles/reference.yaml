# What lies behind the text of reference.md.
layers:
  - {kind: rectangle, box: full, fill: "{{ palette.aqua }}"}
  - {kind: rectangle, box: [3.2, 3.2, 57.1, 82.5], radius: 2.5, fill: "{{ palette.cream }}"}
