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
  - kind: rectangle
    box: [0, "{{ height - 6 - 6 * zoom }}", "{{ width }}", "{{ 6 + 6 * zoom }}"]
    bleed: true
    fill: "{{ palette.ink }}"
  - kind: text
    box: [4, "{{ height - 5.6 - 5 * zoom }}", "{{ width - 8 }}", "{{ 2.4 + 4 * zoom }}"]
    text: 2 players · Ages 6+ · Unofficial
    font: Lilita One
    size: "{{ 7 + 7 * zoom }}"
    color: white
    align: center
    valign: middle
