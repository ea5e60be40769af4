# Lies behind every page of the rulebook.
design_size: a5

layers:
  - {kind: image, box: [57, 7, 34, 5.7], src: conjurers/divider.svg, fit: contain}
