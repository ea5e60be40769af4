# The rulebook's cover. The lettering lies on named shapes in the picture.
design_size: a5

styles:
  display:
    font: Lilita One
    color: white
    outline: "{{ palette.ink }}"
    outline_width: 1.15
    align: center
    valign: middle
    wrap: false

layers:
  - {name: picture, kind: image, box: full, src: cover.svg}
  - {kind: text, style: display, box: picture#series, text: Heroes & Treasure, size: 38}
  - kind: text
    style: display
    box: picture#title
    text: ARENA
    size: 96
    tracking: 0.03
    color: "{{ palette.gold }}"
    outline_width: 1.7
  - name: badges
    kind: stack
    box: [9, 74.6, 130, 30.4]
    direction: row
    align: justify
    layers:
      - kind: group
        repeat: {each: ["2 players\nAges 6+", "Unofficial\ncard set"], as: words}
        width: 30.4
        height: 30.4
        layers:
          - kind: polygon
            box: trim
            sides: 14
            star: 0.86
            fill: "{{ palette.gold }}"
            stroke: "{{ palette.ink }}"
            stroke_width: 0.8
          - kind: text
            box: trim
            text: "{{ words }}"
            font: Lilita One
            size: 13.6
            color: "{{ palette.ink }}"
            align: center
            valign: middle
            spacing: 0
