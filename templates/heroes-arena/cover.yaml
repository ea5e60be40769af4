# The rulebook's cover and the box's front. The picture is 148 by 210; `zoom` scales it, and the
# lettering with it, to fill either one out to the bleed.
let:
  zoom: max((width + 7) / 148, (height + 7) / 210)

styles:
  display:
    font: Lilita One
    color: white
    outline: "{{ palette.ink }}"
    outline_width: "{{ 1.1 * zoom }}"
    align: center
    valign: middle
    wrap: false

layers:
  - kind: group
    box:
      - "{{ width / 2 - 74 * zoom }}"
      - "{{ height / 2 - 105 * zoom }}"
      - "{{ 148 * zoom }}"
      - "{{ 210 * zoom }}"
    layers:
      - {kind: image, box: trim, src: cover.svg}
      - kind: text
        style: display
        box: ["{{ 14 * zoom }}", "{{ 24 * zoom }}", "{{ 120 * zoom }}", "{{ 15 * zoom }}"]
        text: Heroes & Treasure
        size: "{{ 36 * zoom }}"
      - kind: text
        style: display
        box: ["{{ 14 * zoom }}", "{{ 38 * zoom }}", "{{ 120 * zoom }}", "{{ 30 * zoom }}"]
        text: ARENA
        size: "{{ 92 * zoom }}"
        tracking: 0.03
        color: "{{ palette.gold }}"
        outline_width: "{{ 1.6 * zoom }}"
      - kind: group
        when: zoom > 0.8  # on the box, these badges would be too small to read
        box: ["{{ 12 * zoom }}", "{{ 76 * zoom }}", "{{ 29 * zoom }}", "{{ 29 * zoom }}"]
        repeat:
          each: ["2 players\nAges 6+", "Unofficial\ncard set"]
          as: words
          step: ["{{ 95 * zoom }}", 0]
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
            size: "{{ 13 * zoom }}"
            color: "{{ palette.ink }}"
            align: center
            valign: middle
            spacing: 0
