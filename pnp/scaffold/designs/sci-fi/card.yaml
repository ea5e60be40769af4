design_size: poker
min_size: 6
layers:
  - {name: hull, kind: frame, box: full, fill: ["{{ theme.ink | mix(the_color, 0.14) }}", "{{ theme.ink }}"]}
  - kind: path
    box: trim
    inset: 2.8
    stretch_path: true
    path: M4 0 H58 V26 L57.2 27 V42 L58 43 V79 L54 83 H0 V58 L0.8 57 V42 L0 41 V4 Z
    stroke: "{{ the_color | alpha(0.75) }}"
    stroke_width: 0.3
  - kind: stack
    box: trim
    padding: 5
    gap: 1.3
    layers:
      - kind: stack
        direction: row
        gap: 1.8
        layers:
          - name: cost
            kind: group
            when: the_cost is not none
            width: 10
            height: 10
            layers:
              - {kind: polygon, box: trim, sides: 6, fill: "{{ theme.accent }}"}
              - {kind: text, box: trim, inset: 1.2, text: "{{ the_cost }}", font: "{{ theme.heading_font }}", size: 15, min_size: 5, weight: 800, color: "{{ theme.ink }}", align: center, valign: middle}
          - name: title
            kind: text
            width: fill
            font: "{{ theme.heading_font }}"
            size: 12
            min_size: 5
            weight: 800
            leading: 1.02
            spacing: 0.5
            color: "{{ theme.paper }}"
            paragraphs:
              - "{{ the_title | upper }}"
              - {text: "// {{ the_kind | upper }}", when: the_kind, size: 7, weight: 600, tracking: 0.12, color: "{{ the_color }}"}
      - name: picture
        kind: group
        height: fill
        min_height: 8
        layers:
          - kind: group
            box: trim
            path: &window M0 0 H46 L50 4 V36 H20 L18 34 H3 L0 31 Z
            stretch_path: true
            layers:
              - {kind: frame, box: trim, fill: {radial: true, reach: 1.3, colors: ["{{ the_color | darken(0.5) }}", "{{ theme.ink }}"]}}
              - {kind: line, from: [0, 0], to: [0, "100%"], repeat: {each: 24, step: [3.35, 0]}, stroke: "{{ the_color | alpha(0.2) }}", stroke_width: 0.1}
              - {kind: line, from: [0, 0], to: ["100%", 0], repeat: {each: 32, step: [0, 3.35]}, stroke: "{{ the_color | alpha(0.2) }}", stroke_width: 0.1}
              - {kind: icon, box: ["5%", "5%", "90%", "86%"], src: mdi:circle, color: "{{ the_color | alpha(0.13) }}"}
              - {kind: icon, box: ["12%", "12%", "76%", "72%"], src: mdi:circle, color: "{{ the_color | alpha(0.16) }}"}
              - {kind: icon, when: not the_art, box: ["24%", "23%", "52%", "50%"], src: "{{ the_icon }}", color: "{{ the_color | lighten(0.65) }}"}
              - {kind: image, box: trim, src: "{{ the_art }}"}
          - {kind: path, box: trim, path: *window, stretch_path: true, stroke: "{{ the_color }}", stroke_width: 0.35}
      - name: stats
        kind: stack
        direction: row
        gap: 1
        layers:
          - kind: stack
            repeat: {each: the_stats, as: stat, where: stat.value is not none}
            width: fill
            padding: [0.8, 0.6, 0.6, 1.6]
            panel:
              - {kind: rectangle, fill: "{{ the_color | alpha(0.16) }}"}
              - {kind: rectangle, box: [0, 0, 0.6, "100%"], fill: "{{ the_color }}"}
            layers:
              - kind: text
                font: "{{ theme.heading_font }}"
                size: 12
                min_size: 6
                leading: 1
                spacing: 0
                wrap: false
                paragraphs:
                  - {text: "{{ stat.label | upper }}", size: 6.5, weight: 600, color: "{{ the_color | lighten(0.3) }}"}
                  - {text: "{{ stat.value }}", weight: 800, color: "{{ theme.paper }}"}
      - kind: stack
        min_height: 15
        padding: [1.4, 1.8]
        panel:
          - {kind: rectangle, fill: "{{ theme.paper | alpha(0.07) }}"}
          - {kind: rectangle, box: [0, 0, "100%", 0.2], fill: "{{ the_color }}"}
          - {kind: rectangle, box: [0, 0, 9, 0.6], fill: "{{ the_color }}"}
        layers:
          - name: rules
            kind: text
            size: 9
            min_size: 4.5
            color: "{{ theme.paper }}"
            quotes: typographic
            paragraphs:
              - text: "{{ ('**' ~ part.label ~ '** ') if part.label }}{{ part.text }}"
                repeat: {each: the_texts, as: part, where: part.text is not none}
                keywords: bold
              - {text: "{{ the_flavour }}", size: 8, italic: true, color: "{{ theme.paper | darken(0.25) }}"}
              - {text: "{{ the_details }}", size: 7, color: "{{ theme.paper | darken(0.25) }}"}
