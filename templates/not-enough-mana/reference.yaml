# What lies behind the text of reference.md.
layers:
  - {kind: image, box: full, src: frame-paper.svg}
