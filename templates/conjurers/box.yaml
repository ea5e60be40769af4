# The rulebook's cover, with its title alone on the plate.
extends: cover.yaml
layers:
  - {name: title, box: ["{{ width / 2 - 24 }}", 8.5, 48, 10]}
  - {name: subtitle, when: "false"}
