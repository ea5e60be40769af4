layers:
  - {kind: image, box: full, src: conjurers/back.svg, fit: stretch}
  - kind: text
    box: [10, 65.8, 43.5, 8]
    text: "{{ game.title }}"
    font: Marcellus
    size: 22
    min_size: 10
    color: "#221a2b"
    align: center
    valign: middle
