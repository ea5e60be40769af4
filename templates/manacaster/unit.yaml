# A Unit: the common card, with ATK and DEF. A layer named as one of card.yaml's changes it.
extends: card.yaml

styles:
  stat: {style: engraved, size: 13, min_size: 9, color: white, align: center}

layers:
  - {name: rules, box: [5.8, 56, 51.9, 21.8], size: 9, align: left}
  - {kind: image, box: [3.2, 78.2, 9.5, 7.6], src: manacaster/badge-atk.svg, fit: contain}
  - {kind: image, box: [50.8, 78.2, 9.5, 7.6], src: manacaster/badge-def.svg, fit: contain}
  - name: atk
    kind: text
    style: stat
    box: [4.7, 79, 6.5, 6]
    text: "{{ atk }}"
  - name: def
    kind: text
    style: stat
    box: [52.3, 78.7, 6.5, 6]
    text: "{{ def }}"
