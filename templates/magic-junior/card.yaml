# Every card's front. `when` picks the badges and lines that each type has.
# box: [x, y, width, height] in mm from the trimmed card's top left; `full` includes the bleed.
let:
  plain: not (text or type in ["Hat", "Boss"] or (type == "Friend" and tired != 1))

styles:
  ink: {color: "#3d2a3f", align: center, valign: middle}
  big: {style: ink, weight: 800, wrap: false}

layers:
  - name: art
    kind: image
    box: [-3.2, -5.5, 69.9, 69.9]
    src: "{{ art }}"
  - name: frame
    kind: image
    box: full
    src: magic-junior/frame-{{ colours | first | lower }}.svg
  # A second colour's paper covers the right half.
  - kind: group
    when: colours | length == 2
    box: [31.75, 50, 35, 42.1]
    clip: true
    layers:
      - kind: image
        box: [-34.925, -53.175, 69.85, 95.25]
        src: magic-junior/frame-{{ colours | last | lower }}.svg

  - name: name
    kind: text
    style: big
    box: [6, 59, 51.5, 6.4]
    text: "{{ name }}"
    size: 14.5
    min_size: 11
  - name: type
    kind: text
    style: ink
    box: [6, 67, 51.5, 3.6]
    text: "{{ type | lower | icon }} {{ type }} · {{ colours | series }}"
    size: 8.5
    weight: bold
    color: "#6b458c"
  - name: rules
    kind: text
    style: ink
    box: [6.2, 71.4, 51.1, 12.6]
    size: 11.5
    min_size: 8.5
    weight: medium
    leading: 1.05
    # The first four lines are made from the card's numbers, so words and badges always agree.
    paragraphs:
      - when: tired == 0
        text: Starts **wide awake**.
      - when: tired > 1
        text: Starts with **{{ tired }}** {tired}.
      - when: type == "Hat"
        text: The wearer has **+{{ bonus }}** {power}.
      - when: type == "Boss"
        text: "Child: **{{ child_life }}** {life}\u2003Grown-up: **{{ adult_life }}** {life}"
        size: 10.5
      - "{{ text }}"
      - text: "{{ flavour }}"
        size: "{{ 10 if plain else 8.5 }}"
        weight: regular
        color: "#6b458c"
        spacing: 0.7

  # Upper right: the cost and its colours. A castle shows the colour that it pays.
  - when: type != "Boss"
    kind: image
    box: [46, 2.5, 15, 15]
    src: magic-junior/badge-cost.svg
  - {name: cost, kind: text, style: big, box: [49, 5.5, 9, 9], text: "{{ cost }}", size: 23}
  - when: type == "Castle"
    kind: icon
    box: [49.3, 5.8, 8.4, 8.4]
    src: "{{ colours | first | lower }}"
  - name: colours
    when: cost is not none
    kind: group
    repeat: {each: colours, as: colour, step: [0, 7.2]}
    box: [52.8, 16.3, 7.5, 7.5]
    layers:
      - {kind: image, box: trim, src: magic-junior/badge-disc.svg}
      - {kind: icon, box: [1.25, 1.25, 5, 5], src: "{{ colour | lower }}"}

  - when: type in ["Friend", "Hat"]
    kind: image
    box: [2.2, 42.2, 16, 16]
    src: magic-junior/badge-power.svg
  - name: power
    kind: text
    style: big
    box: [5.7, 47, 9, 7]
    text: "{{ '+' ~ bonus if bonus else power }}"
    size: "{{ 15 if bonus else 19 }}"
  - name: tired
    when: tired
    kind: group
    repeat: {each: tired, step: [7.2, 0], align: end}
    box: [52.8, 49.5, 7.5, 7.5]
    layers:
      - {kind: image, box: trim, src: magic-junior/badge-disc.svg}
      - {kind: icon, box: [1.45, 1.45, 4.6, 4.6], src: tired}

  - name: life
    when: type == "Boss"
    kind: group
    repeat: {each: "[child_life, adult_life]", as: total, step: [43.1, 0]}
    box: [2.2, 42.2, 16, 16]
    layers:
      - {kind: image, box: trim, src: magic-junior/badge-life.svg}
      - {kind: text, style: big, box: [3, 4, 10, 7], text: "{{ total }}", size: 17, color: white}
