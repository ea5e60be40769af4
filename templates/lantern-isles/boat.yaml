layers:
  - {kind: image, box: full, src: "{{ art }}"}
  - kind: text
    box: [2, 26.8, 20, 4.4]
    text: "{{ name }}"
    font: Fraunces
    weight: 700
    size: 8.5
    align: center
    valign: middle
    color: "{{ palette.cream }}"
