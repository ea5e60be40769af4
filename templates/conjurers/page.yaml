# Lies behind every page of the rulebook.
layers:
  - {kind: image, box: ["{{ width / 2 - 17 }}", 7, 34, 5.7], src: conjurers/divider.svg, fit: contain}
