layers:
  - {kind: image, box: full, src: oil.svg}
