# Every card's front. The art goes down first, and shows through the window of the type's frame.
let:
  keyword: keywords | first

styles:
  display: {font: Lilita One, color: "{{ palette.ink }}", align: center, valign: middle, wrap: false}
  number: {style: display, size: 20}

layers:
  - {name: art, kind: image, box: [2.2, 13.5, 59.1, 50], src: "{{ art }}"}
  - kind: image
    box: full
    src: frame-{{ type | slug }}.svg

  - name: name
    kind: text
    style: display
    box: [5, 4.3, 53.5, 8.6]
    inset: [0, 0, 0, "{{ 11.5 if cost is not none else 0 }}"]
    text: "{{ name }}"
    size: 18
    min_size: 14

  - kind: group
    when: cost is not none
    box: [3, 3, 13, 13]
    layers:
      - {kind: image, box: trim, src: badge-cost.svg}
      - {name: cost, kind: text, style: number, box: [3, 2, 7, 7], text: "{{ cost }}", color: white}
  - kind: group
    when: fighter
    box: [3, 51.5, 12.5, 12.5]
    layers:
      - {kind: image, box: trim, src: badge-attack.svg}
      - {kind: icon, box: [0, -3.2, 5, 5], src: attack}
      - {name: attack, kind: text, style: number, box: [2.75, 2.75, 7, 7], text: "{{ attack }}"}
  - kind: group
    when: fighter
    box: [48, 51.5, 12.5, 12.5]
    layers:
      - {kind: image, box: trim, src: badge-health.svg}
      - {kind: icon, box: [7.5, -3.2, 5, 5], src: health}
      - {name: health, kind: text, style: number, box: [2.75, 2.5, 7, 7], text: "{{ health }}"}

  - name: type
    kind: text
    style: display
    box: [16, 65.3, 31.5, 4.6]
    text: "{{ type | slug | icon }} {{ type }}"
    size: 11
  - {kind: line, from: [9, 70.4], to: [54.5, 70.4], stroke: "#d9cfc0", stroke_width: 0.3}

  # `min_size` makes a text that would need smaller type an error.
  - name: text
    kind: text
    box: [6, 71.2, 51.5, 12.4]
    color: "{{ palette.ink }}"
    weight: 500
    size: 14
    min_size: 11
    leading: 1.15
    spacing: 0
    align: center
    valign: middle
    paragraphs:
      - when: keyword
        text: "{{ keyword | slug | icon }} **{{ keyword }}**"
      - text: "{{ abilities[keyword] or text or types[type].line }}"
