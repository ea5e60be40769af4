# The rulebook's cover, with other words under the title.
extends: cover.yaml
layers:
  - {name: subtitle, text: A duel of magic and friendship, size: 6.5}
