extends: back.yaml
layers:
  - {kind: group, sides: 6, box: [24, 64, 15, 15], layers: [{kind: image, box: trim, src: photo.jpg}]}
