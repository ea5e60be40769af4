# The rulebook's last page.
design_size: a5

layers:
  - {kind: rectangle, box: full, fill: "{{ palette.blue }}"}
  - {kind: image, box: [-4, 6, 156, 21], src: bunting.svg, fit: stretch}
  - kind: text
    box: [10, 32, 128, 16]
    text: Step into the Arena!
    font: Lilita One
    size: 34
    color: "{{ palette.gold }}"
    outline: "{{ palette.ink }}"
    outline_width: 1
    align: center
    valign: middle

  - kind: group
    box: [15, 55, 118, 28]
    anchor: center
    repeat:
      each:
        - {picture: sun-crystal.svg, title: Grow your Crystals, words: They give you mana to spend.}
        - {picture: pig-rider.svg, title: Call your Creatures, words: They attack and block for you.}
        - {picture: brave-knight.svg, title: Send in a hero, words: Adventurers attack at once.}
        - {picture: fire-ball.svg, title: Cast a Spell, words: Surprise the other side!}
      as: row
      step: [0, 31.5]
    layers:
      - kind: rectangle
        box: trim
        radius: 14
        fill: "{{ palette.plate }}"
        stroke: "{{ palette.ink }}"
        stroke_width: 0.8
      - {kind: image, box: [2, 2, 24, 24], src: "{{ row.picture }}", sides: 1}
      - {kind: ellipse, box: [2, 2, 24, 24], stroke: "{{ palette.ink }}", stroke_width: 0.7}
      - kind: text
        box: [32, 3, 80, 22]
        color: "{{ palette.ink }}"
        size: 14
        valign: middle
        spacing: 0.5
        paragraphs:
          - {text: "{{ row.title }}", font: Lilita One, size: 20}
          - {text: "{{ row.words }}", weight: 500}

  - kind: text
    box: [10, 186, 128, 14]
    text: |-
      A game by Davis & Daughters Games.
      This is an unofficial print-and-play set, version {{ game.version }}.
    size: 11
    weight: 500
    color: white
    align: center
