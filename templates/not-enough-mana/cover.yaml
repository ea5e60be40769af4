# The rulebook's cover and the box's front. The lettering lies on named shapes in the picture.
design_size: a5
min_size: 6

styles:
  display: {font: Fraunces, weight: 900, align: center, valign: middle, wrap: false}

layers:
  - {name: picture, kind: image, box: full, src: cover.svg}
  - {kind: text, style: display, box: picture#lead, text: Not Enough, size: 38, color: "{{ palette.ink }}"}
  - {kind: text, style: display, box: picture#title, text: MANA, size: 71, color: "{{ palette.red }}"}
  - {kind: rectangle, box: picture#players, radius: 5, fill: "{{ palette.ink }}"}
  - kind: text
    style: display
    box: picture#players
    text: 3–6 wizards · Unofficial
    weight: 600
    size: 13.6
    color: "{{ palette.paper }}"
