extends: wind-back.yaml
layers:
  - {name: picture, src: back-fortune.svg}
