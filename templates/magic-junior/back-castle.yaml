# Castles start face down, so they have a back of their own.
extends: back.yaml

layers:
  - {name: picture, src: magic-junior/back-castle.svg}
