# The rulebook's back cover: the turn, to keep in view while you play.
design_size: a5

styles:
  heading: {weight: 800, size: 24, color: "#c22a44"}

layers:
  - {kind: frame, box: full, fill: "#b8dfeb"}
  - kind: image
    box: [-3.2, 0, 154.4, 25.7]
    src: magic-junior/bunting.svg
    fit: contain
  - {kind: rectangle, box: [14, 34, 120, 98], fill: "#fff5de", radius: 8}
  - kind: rectangle
    box: [17, 37, 114, 92]
    radius: 5.5
    stroke: "#ee6f7c"
    stroke_width: 0.6
    dash: [2.4, 1.8]
  - kind: text
    box: [22, 41, 104, 84]
    size: 16
    min_size: 11
    weight: medium
    color: "#3d2a3f"
    align: center
    valign: middle
    spacing: 1.6
    paragraphs:
      - {text: "First, the four chores", style: heading}
      - "**Untap** your cards."
      - "**Take 1** {tired} off each of your friends."
      - "**Draw** a card."
      - "**Turn up** a castle."
      - {text: "Then, the fun", style: heading, spacing: 6}
      - "**Cast** cards, **tap** {tap} for actions,\nand **fight** once."
  - kind: rectangle
    box: [0, 182, 148, 28]
    bleed: true
    fill: "#a5cb5f"
  - kind: image
    box: [44, 135, 60, 57]
    src: magic-junior/captain.svg
    fit: contain
  - kind: text
    box: [15, 194, 118, 7]
    text: "{{ game.title }} · an unofficial set · version {{ game.version }}"
    size: 11
    weight: semibold
    color: "#3d2a3f"
    align: center
    valign: middle
