layers:
  - {kind: image, box: full, src: manacaster/life-marker.svg}
