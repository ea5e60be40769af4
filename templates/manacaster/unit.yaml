# A Unit: the common card, with ATK and DEF. A layer named as one of card.yaml's changes it.
extends: card.yaml

styles:
  stat: {style: engraved, size: 13, min_size: 9, color: white, align: center}
  label: {style: engraved, size: 6, color: "#5e3f17", tracking: 0.08}

layers:
  - {name: rules, box: [5.8, 56.5, 51.9, 20.9], size: 9.5}
  - {kind: image, box: [3.2, 78.2, 9.5, 7.6], src: manacaster/badge-atk.svg, fit: contain}
  - {kind: image, box: [50.8, 78.2, 9.5, 7.6], src: manacaster/badge-def.svg, fit: contain}
  - {kind: text, style: label, box: [13.3, 79.4, 8, 2.6], text: ATK}
  - {kind: text, style: label, box: [42.2, 79.4, 8, 2.6], text: DEF, align: right}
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
