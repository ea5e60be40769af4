# All three tokens. Each component in the ruleset names its own `picture`.
layers:
  - {kind: image, box: full, src: "{{ picture }}"}
