layers:
  - {kind: rectangle, box: full, fill: "{{ palette.aqua }}"}
  - {kind: rectangle, box: [1.2, 1.2, 17.6, 17.6], radius: 3, fill: "{{ palette.cream }}"}
  - {kind: icon, box: [5, 2.8, 10, 10], src: "{{ symbol }}"}
  - kind: text
    box: [2, 13, 16, 4]
    text: "{{ name }}"
    font: Fraunces
    weight: 700
    size: 8
    align: center
    valign: middle
    color: "{{ palette.navy }}"
