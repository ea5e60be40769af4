# The rulebook's back cover: the turn, to keep in view while you play.
design_size: a5

styles:
  gilt: {font: Cinzel, weight: bold, color: "#efd08a"}
  phase: {style: gilt, size: 14, spacing: 5.5}
  ivory: {font: Crimson Text, size: 12.5, color: "#fbefcf", align: center, valign: middle}
  ornament: {color: "#e3bf6e"}

layers:
  - {kind: frame, box: full, fill: {colors: ["#3a2180", "#120a2b"], radial: true, reach: 1.3}}
  - {kind: icon, style: ornament, src: manacaster/corner.svg, box: [8, 8, 22, 22]}
  - kind: icon
    style: ornament
    src: manacaster/corner.svg
    box: [118, 8, 22, 22]
    flip: horizontal
  - kind: icon
    style: ornament
    src: manacaster/corner.svg
    box: [8, 180, 22, 22]
    flip: vertical
  - kind: icon
    style: ornament
    src: manacaster/corner.svg
    box: [118, 180, 22, 22]
    flip: both
  - kind: icon
    repeat: {each: [solar, lunar, flame, water, earth, metal], step: [14, 0], align: center}
    box: [68.5, 28, 11, 11]
    src: "{{ item }}"
  - kind: text
    style: ivory
    box: [20, 44, 108, 126]
    min_size: 8
    paragraphs:
      - {text: Every turn, style: gilt, size: 24}
      - {text: Starting, style: phase}
      - Refresh your cards. Damage and temporary effects clear.
      - {text: Pre-Combat, style: phase}
      - Both deploy Mana, Units and Actions, attacker first.
      - {text: Combat, style: phase}
      - "Attackers, blockers, Ambush damage,\nstandard damage, combat effects."
      - {text: Post-Combat, style: phase}
      - Both may deploy more. An attacked defender goes first.
      - {text: End, style: phase}
      - Both draw one. Mana untaps. Combat Priority passes.
  - kind: icon
    style: ornament
    src: manacaster/divider.svg
    box: [39, 174, 70, 4]
  - kind: text
    style: ivory
    box: [30, 181, 88, 8]
    text: "{{ game.title }} · an unofficial set · version {{ game.version }}"
    size: 10
