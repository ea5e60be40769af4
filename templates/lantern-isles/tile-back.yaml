layers:
  - {kind: image, box: full, src: isle-back.svg}
