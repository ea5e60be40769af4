# The rulebook's cover, without the badges, which would be too small to read.
extends: cover.yaml
layers:
  - {name: badges, when: "false"}
