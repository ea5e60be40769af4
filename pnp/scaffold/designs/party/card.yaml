design_size: poker
min_size: 6
layers:
  - {name: background, kind: frame, box: full, fill: "{{ the_color }}"}
  - kind: group
    box: full
    clip: true
    layers:
      - {kind: polygon, box: [-58.25, -45.55, 180, 180], sides: 14, star: 0.12, fill: "#ffffff1c"}
  - kind: stack
    box: trim
    padding: 4.8
    gap: 2
    layers:
      - kind: stack
        direction: row
        gap: 1.6
        layers:
          - {name: icon, kind: icon, height: 8, src: "{{ the_icon }}", color: "{{ theme.accent }}"}
          - name: type
            kind: text
            width: fill
            text: "{{ (the_kind or game.title) | upper }}"
            font: "{{ theme.heading_font }}"
            size: 15
            min_size: 6
            leading: 1
            tracking: 0.03
            color: "{{ theme.paper }}"
            shadow: {blur: 0, offset: [0.3, 0.35], color: "{{ theme.ink }}"}
          - name: cost
            kind: group
            when: the_cost is not none
            width: 11
            height: 11
            layers:
              - {kind: polygon, box: trim, sides: 12, star: 0.82, fill: "{{ theme.accent }}", stroke: "{{ theme.ink }}", stroke_width: 0.4}
              - {kind: text, box: trim, inset: 1.8, text: "{{ the_cost }}", font: "{{ theme.heading_font }}", size: 15, min_size: 6, color: "{{ theme.ink }}", align: center, valign: middle}
      - kind: stack
        height: fill
        inset: [0, 1, 5, 0]
        padding: 3
        gap: 2
        valign: middle
        panel:
          - {kind: rectangle, inset: [1, -1, -1, 1], radius: 5, fill: "{{ theme.ink }}"}
          - {kind: rectangle, radius: 5, fill: "{{ theme.paper }}", stroke: "{{ theme.ink }}", stroke_width: 0.6}
          - kind: group
            box: [8, "100%", 9, 6]
            layers:
              - {kind: path, box: trim, path: M1 0 L-0.5 6.2 L10 0.5 Z, fill: "{{ theme.ink }}"}
              - {kind: path, box: trim, path: M1.2 -0.5 L0.2 4.8 L7.6 -0.5 Z, fill: "{{ theme.paper }}"}
        layers:
          - {name: picture, kind: image, height: fill, min_height: 10, radius: 2.5, src: "{{ the_art }}"}
          - name: title
            kind: text
            text: "{{ the_title }}"
            font: "{{ theme.heading_font }}"
            size: 23
            min_size: 7
            leading: 1.02
            align: center
            color: "{{ the_color | darken(0.1) }}"
          - name: rules
            kind: text
            size: 15
            min_size: 4.5
            color: "{{ theme.ink }}"
            quotes: typographic
            weight: 500
            align: center
            leading: 1.12
            paragraphs:
              - text: "{{ ('**' ~ part.label ~ '** ') if part.label }}{{ part.text }}"
                repeat: {each: the_texts, as: part, where: part.text is not none}
                keywords: bold
              - {text: "{{ the_flavour }}", size: 9, italic: true, color: "{{ theme.ink | lighten(0.22) }}"}
              - {text: "{{ the_details }}", size: 9, color: "{{ theme.ink | lighten(0.22) }}"}
      - name: stats
        kind: stack
        direction: row
        align: right
        gap: 1.2
        layers:
          - kind: stack
            repeat: {each: the_stats, as: stat, where: stat.value is not none}
            padding: [0.9, 2.2]
            panel: {kind: rectangle, radius: 3.2, fill: "{{ theme.accent }}", stroke: "{{ theme.ink }}", stroke_width: 0.4}
            layers:
              - {kind: text, text: "{{ stat.label }} **{{ stat.value }}**", size: 9.5, min_size: 4.5, weight: 500, leading: 1, align: center, color: "{{ theme.ink }}"}
