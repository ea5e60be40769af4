# The rulebook's last page.
design_size: a5

styles:
  display: {font: Fraunces, weight: 900, align: center, valign: middle}

layers:
  - {kind: rectangle, box: full, fill: "{{ palette.night }}"}
  - kind: rectangle
    box: [8, 8, 132, 194]
    radius: 4
    fill: "{{ palette.paper }}"
    stroke: "{{ palette.gold }}"
    stroke_width: 1.2
  - {kind: image, box: [12, 12, 14, 14], src: corner.svg}
  - {kind: image, box: [122, 12, 14, 14], src: corner.svg, flip: horizontal}
  - {kind: image, box: [12, 184, 14, 14], src: corner.svg, flip: vertical}
  - kind: image
    box: [122, 184, 14, 14]
    src: corner.svg
    flip: both

  - kind: text
    style: display
    box: [20, 24, 108, 26]
    text: "Six wizards.\nOne remark about a hat."
    size: 22
    color: "{{ palette.red }}"
  - kind: group
    box: [20, 56, 34, 26.4]
    repeat:
      each:
        - great-ball-of-fire.svg
        - penguin-stampede.svg
        - conga-lightning.svg
        - sitting-duck.svg
        - chicken-soup.svg
        - thirsty-leech.svg
      as: picture
      step: [37, 29.4]
      columns: 3
    layers:
      - {kind: image, box: trim, src: "{{ picture }}", radius: 1.5}
      - {kind: rectangle, box: trim, radius: 1.5, stroke: "{{ palette.ink }}", stroke_width: 0.6}

  - kind: text
    box: [22, 119, 104, 46]
    size: 13.5
    color: "{{ palette.ink }}"
    align: center
    valign: middle
    spacing: 3
    paragraphs:
      - "{potion} **Take a potion** to gain mana."
      - "{fire} **Shout the incantation** to cast a spell."
      - "{defensive} **Answer back** before it lands."
      - "{health} **Be the last wizard standing.**"
  - {kind: image, box: [50, 168, 48, 3.6], src: divider.svg}
  - kind: text
    box: [29, 175, 90, 16]
    text: |-
      *{{ game.title }}* is a game by Paweł Piskorski.
      This is an unofficial print-and-play set, version {{ game.version }}.
    size: 10
    color: "{{ palette.ink }}"
    align: center
