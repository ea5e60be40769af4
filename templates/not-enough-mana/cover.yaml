# The rulebook's cover and the box's front. The picture is 148 by 210; `zoom` scales it, and the
# lettering with it, to fill either one out to the bleed.
let:
  zoom: max((width + 7) / 148, (height + 7) / 210)

styles:
  display: {font: Fraunces, weight: 900, align: center, valign: middle, wrap: false}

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
        box: ["{{ 22 * zoom }}", "{{ 22 * zoom }}", "{{ 104 * zoom }}", "{{ 15 * zoom }}"]
        text: Not Enough
        size: "{{ 36 * zoom }}"
        color: "{{ palette.ink }}"
      - kind: text
        style: display
        box: ["{{ 22 * zoom }}", "{{ 36.5 * zoom }}", "{{ 104 * zoom }}", "{{ 22 * zoom }}"]
        text: MANA
        size: "{{ 68 * zoom }}"
        color: "{{ palette.red }}"
      - kind: group
        box: ["{{ 72 * zoom }}", "{{ 176.3 * zoom }}", "{{ 63 * zoom }}", "{{ 8.4 * zoom }}"]
        layers:
          - {kind: rectangle, box: trim, radius: "{{ 4.2 * zoom }}", fill: "{{ palette.ink }}"}
          - kind: text
            style: display
            box: trim
            text: 3–6 wizards · Unofficial
            weight: 600
            size: "{{ 13 * zoom }}"
            color: "{{ palette.paper }}"
