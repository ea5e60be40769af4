# Serves every token: `picture` and `tint` come from its `values` in the ruleset.
layers:
  - {kind: frame, box: full, fill: "{{ tint }}"}
  - {kind: image, box: [0.7, 0.7, 13.6, 13.6], src: "conjurers/token-{{ picture }}.svg"}
