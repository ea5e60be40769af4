# The rulebook's cover.
design_size: a5

styles:
  plate: {font: Marcellus, color: "#221a2b", align: center, valign: middle, wrap: false}

layers:
  - {kind: image, box: full, src: conjurers/cover.svg, fit: stretch}
  - name: title
    kind: text
    style: plate
    box: [20.7, 17.2, 106.6, 23.1]
    text: "{{ game.title }}"
    size: 60.7
    min_size: 28
  - name: subtitle
    kind: text
    style: plate
    box: [29.6, 40.3, 88.8, 6.7]
    text: Rules of the duel
    size: 14.8
    color: "#54297d"
