# A Mana card: the common card, with its elements shown large.
extends: card.yaml

layers:
  - {name: rules, box: [5.8, 66.2, 51.9, 14.6], size: 10}
  # Small in the corner too, to be seen when the cards overlap on the table.
  - name: cost
    layers:
      - {kind: icon, repeat: {each: elements, as: element}, width: 4.2, height: 4.2, src: "{{ element | lower }}"}
  - name: elements
    kind: icon
    repeat: {each: elements, as: element, step: [10, 0], align: center}
    box: [27.5, 56.6, 8.5, 8.5]
    src: "{{ element | lower }}"
