# A Mana card: the common card, with its elements shown large.
extends: card.yaml

layers:
  - {name: rules, box: [5.8, 65.2, 51.9, 16.4], size: 9.5}
  - name: elements
    kind: icon
    repeat: {each: elements, as: element, step: [10, 0], align: center}
    box: [27.5, 56, 8.5, 8.5]
    src: "{{ element | lower }}"
