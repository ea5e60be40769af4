# Boxes are shares of the page, so the cover suits A5 and half Letter alike.
styles:
  plate: {font: Marcellus, color: "#221a2b", align: center, valign: middle, wrap: false}

layers:
  - {kind: image, box: full, src: conjurers/cover.svg, fit: stretch}
  - name: title
    kind: text
    style: plate
    box: ["{{ width * 0.14 }}", "{{ height * 0.082 }}", "{{ width * 0.72 }}", "{{ height * 0.11 }}"]
    text: "{{ game.title }}"
    size: "{{ width * 0.41 }}"
    min_size: 12
  - name: subtitle
    kind: text
    style: plate
    box: ["{{ width * 0.2 }}", "{{ height * 0.192 }}", "{{ width * 0.6 }}", "{{ height * 0.032 }}"]
    text: Rules of the duel
    size: "{{ width * 0.1 }}"
    color: "#54297d"
