design_size: poker
min_size: 6
layers:
  # This landscape stands in for a card's picture until it has one.
  - kind: frame
    box: full
    fill:
      colors: ["{{ the_color | darken(0.6) }}", "{{ the_color }}", "{{ theme.accent }}"]
      at: [0, 0.32, 0.66]
  - kind: group
    box: full
    clip: true
    when: not the_art
    layers:
      - {kind: ellipse, box: [3.75, 7, 56, 56], fill: "{{ theme.accent | alpha(0.12) }}"}
      - {kind: ellipse, box: [9.25, 12.5, 45, 45], fill: "{{ theme.accent | alpha(0.22) }}"}
      - {kind: ellipse, box: [14.25, 17.5, 35, 35], fill: "{{ theme.accent | lighten(0.55) }}"}
      - {kind: icon, box: [20.25, 23, 23, 23], src: "{{ the_icon }}", color: "{{ the_color | darken(0.62) }}"}
      - kind: path
        box: [0, 44, 63.5, 44.9]
        bleed: true
        stretch_path: true
        path: M0 9 L7 3 L11 6 L15 4 L24 12 L30 10 L37 13 L47 5 L51 7 L58 0 L64 7 L70 4 V48 H0 Z
        fill: "{{ the_color | mix(theme.accent, 0.35) }}"
      - kind: path
        box: [0, 52, 63.5, 36.9]
        bleed: true
        stretch_path: true
        path: M0 2 L6 5 L13 0 L22 7 L27 5 L36 10 L45 4 L50 7 L60 3 L70 8 V40 H0 Z
        fill: "{{ the_color | darken(0.2) }}"
      - kind: path
        box: [0, 61, 63.5, 27.9]
        bleed: true
        stretch_path: true
        path: M0 6 C12 0 20 2 32 6 C46 10 56 0 70 2 V31 H0 Z
        fill: "{{ the_color | darken(0.58) }}"
  - {name: picture, kind: image, box: full, src: "{{ the_art }}"}
  - kind: stack
    box: trim
    valign: bottom
    layers:
      - kind: stack
        padding: [9, 5, 5]
        gap: 1.1
        panel:
          kind: frame
          bleed: true
          fill:
            colors: ["{{ theme.ink | alpha(0) }}", "{{ theme.ink | alpha(0.72) }}", "{{ theme.ink | alpha(0.95) }}"]
            at: [0, 0.22, 1]
        layers:
          - {name: type, kind: text, text: "{{ the_kind | upper }}", size: 7, min_size: 5, weight: 600, tracking: 0.22, color: "{{ theme.accent }}"}
          - {name: title, kind: text, text: "{{ the_title }}", font: "{{ theme.heading_font }}", size: 18, min_size: 6, leading: 1, color: "{{ theme.paper }}"}
          - {kind: rectangle, when: the_title, width: 10, height: 0.3, fill: "{{ theme.accent }}"}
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
              - {text: "{{ the_flavour }}", size: 8, italic: true, color: "{{ theme.paper | darken(0.18) }}"}
              - {text: "{{ the_details }}", size: 7, color: "{{ theme.paper | darken(0.18) }}"}
          - name: stats
            kind: stack
            direction: row
            gap: 3.5
            layers:
              - kind: text
                repeat: {each: the_stats, as: stat, where: stat.value is not none}
                size: 14
                min_size: 6
                leading: 1
                spacing: 0
                wrap: false
                color: "{{ theme.paper }}"
                paragraphs:
                  - "{{ stat.value }}"
                  - {text: "{{ stat.label | upper }}", size: 6.5, tracking: 0.1, color: "{{ theme.accent }}"}
  - name: cost
    kind: group
    when: the_cost is not none
    box: [48.5, 4.5, 10.5, 10.5]
    anchor: top right
    layers:
      - {kind: ellipse, box: trim, fill: "{{ theme.ink | alpha(0.85) }}", stroke: "{{ theme.accent }}", stroke_width: 0.3}
      - {kind: text, box: trim, inset: 1, text: "{{ the_cost }}", size: 17, min_size: 6, color: "{{ theme.paper }}", align: center, valign: middle}
