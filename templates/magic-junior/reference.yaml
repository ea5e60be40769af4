# What lies behind the text of reference.md.
layers:
  - {kind: frame, box: full, fill: "#2c9a9a"}
  - kind: group
    box: [3, 3, 57.5, 82.9]
    radius: 3.5
    layers:
      - {kind: rectangle, box: trim, fill: "#fff5de"}
      - {kind: image, box: [0, 0, 57.5, 9.5], src: magic-junior/bunting.svg, fit: contain}
