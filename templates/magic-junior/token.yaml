# Both round tokens: `picture` comes from the component's `values` in ruleset.yaml.
layers:
  - {kind: image, box: full, src: "{{ picture }}"}
