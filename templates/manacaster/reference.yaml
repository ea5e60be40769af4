# What lies behind the text of reference.md.
layers:
  - {kind: frame, box: full, fill: "#2e1a66"}
  - {kind: image, box: full, src: manacaster/frame-pattern.svg}
  - kind: frame
    box: [3.2, 3.2, 57.1, 82.5]
    path: M1.6 0 H55.5 L57.1 1.6 V80.9 L55.5 82.5 H1.6 L0 80.9 V1.6 Z
    fill: ["#fbf5e4", "#efe2c3"]
    border: ["#f4dc94", "#b98a3a"]
    border_width: 0.6
