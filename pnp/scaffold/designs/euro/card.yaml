design_size: poker
min_size: 6
styles:
  number: {font: "{{ theme.heading_font }}", weight: 700, color: "{{ theme.ink }}", align: center, valign: middle, wrap: false, min_size: 5}
layers:
  - {name: linen, kind: frame, box: full, fill: "{{ theme.paper }}", texture: {src: linen, strength: 0.1}}
  - {kind: rectangle, box: trim, inset: 3, radius: 1.6, stroke: "{{ the_color }}", stroke_width: 0.3}
  - kind: stack
    box: trim
    padding: 4.5
    gap: 1.4
    layers:
      - name: picture
        kind: group
        height: fill
        min_height: 10
        layers:
          - kind: group
            box: trim
            radius: 1
            layers:
              - {kind: frame, box: trim, fill: ["#bcd9db", "{{ theme.accent | lighten(0.6) }}"]}
              - {kind: ellipse, box: ["-30%", "70%", "110%", "80%"], fill: "{{ the_color | mix(theme.accent, 0.6) | lighten(0.25) }}"}
              - {kind: ellipse, box: ["25%", "78%", "120%", "80%"], fill: "{{ the_color | mix(theme.accent, 0.3) | lighten(0.1) }}"}
              - kind: group
                when: not the_art
                box: ["{{ '26%' if the_cost is not none else '16%' }}", "10%", "68%", "80%"]
                layers:
                  - {kind: icon, box: trim, src: mdi:circle, color: "{{ theme.paper | lighten(0.5) }}"}
                  - {kind: icon, box: ["4%", "4%", "92%", "92%"], src: mdi:circle, color: "{{ the_color }}"}
                  - {kind: icon, box: ["22%", "22%", "56%", "56%"], src: "{{ the_icon }}", color: "{{ theme.paper }}"}
              - {kind: image, box: trim, src: "{{ the_art }}"}
          - name: cost
            kind: group
            when: the_cost is not none
            box: [1.8, -1.5, 10.4, 16]
            layers:
              - {kind: frame, box: trim, path: M0 0 H10.4 V16 L5.2 13.2 L0 16 Z, fill: "{{ the_color }}", shadow: true}
              - {kind: frame, box: [1.1, 2.8, 8.2, 8.2], radius: 4.1, fill: ["{{ theme.accent | lighten(0.4) }}", "{{ theme.accent }}"], bevel: 0.5}
              - {kind: text, box: [1.6, 3.3, 7.2, 7.2], style: number, size: 13, text: "{{ the_cost }}"}
      - kind: stack
        padding: [1.2, 2]
        panel: {kind: frame, radius: 1, fill: "{{ the_color }}"}
        layers:
          - name: title
            kind: text
            size: 13
            min_size: 5
            leading: 1.05
            spacing: 0.2
            align: center
            color: "{{ theme.paper | lighten(0.5) }}"
            paragraphs:
              - {text: "{{ the_title }}", font: "{{ theme.heading_font }}", weight: 600}
              - {text: "{{ the_kind | upper }}", size: 7, weight: 500, tracking: 0.18}
      - name: stats
        kind: stack
        direction: row
        align: center
        gap: 1.6
        layers:
          - kind: stack
            repeat: {each: the_stats, as: stat, where: stat.value is not none}
            padding: [1, 2]
            panel: {kind: frame, radius: 2.4, fill: "{{ theme.paper | lighten(0.7) }}", border: "{{ the_color }}", border_width: 0.3, shadow: {blur: 0.5, color: "#00000040"}}
            layers:
              - kind: text
                style: number
                size: 14
                leading: 1.05
                spacing: 0
                color: "{{ the_color | darken(0.25) }}"
                paragraphs:
                  - "{{ stat.value }} {{ stat.icon | icon }}"
                  - {text: "{{ stat.label }}", when: not stat.icon, font: "{{ theme.body_font }}", size: 7.5}
      - kind: stack
        min_height: 12
        padding: [0, 1, 0.6, 1]
        valign: middle
        layers:
          - name: rules
            kind: text
            size: 11
            min_size: 4.5
            color: "{{ theme.ink }}"
            quotes: typographic
            features: lnum
            align: center
            leading: 1.1
            paragraphs:
              - text: "{{ ('**' ~ part.label ~ '** ') if part.label }}{{ part.text }}"
                repeat: {each: the_texts, as: part, where: part.text is not none}
                keywords: bold
              - {text: "{{ the_flavour }}", size: 8.5, italic: true, color: "{{ theme.ink | lighten(0.22) }}"}
              - {text: "{{ the_details }}", size: 7.5, color: "{{ theme.ink | lighten(0.22) }}"}
