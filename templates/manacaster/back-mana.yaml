# The back of the Mana deck: the Main deck's, with another picture and word.
extends: back.yaml

layers:
  - {name: picture, src: manacaster/back-mana.svg}
  - {name: deck, text: Mana}
