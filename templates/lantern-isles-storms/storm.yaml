# A Storm: a Fortune's layout, in other colours and with a square window.
extends: fortune.yaml
layers:
  - {name: paper, fill: "{{ palette.plum }}"}
  - {name: rim, radius: 2}
  - {name: art, radius: 1.3}
  - {name: label, text: "{{ strikes }}"}
