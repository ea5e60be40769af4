# Both kinds of crystal. Each component in the ruleset names its own `picture`.
layers:
  - {kind: image, box: full, src: "{{ picture }}"}
  # The crystals print edge to edge, so this line shows where to cut.
  - {kind: rectangle, box: trim, stroke: "{{ palette.paper }}", stroke_width: 0.3}
