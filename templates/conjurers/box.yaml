# The rulebook's cover, with its title alone on the plate.
extends: cover.yaml
layers:
  - {name: title, box: ["13%", "9.3%", "74%", "11%"]}
  - {name: subtitle, when: "false"}
