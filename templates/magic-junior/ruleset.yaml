# Magic Junior, an unofficial set: a first duelling game, for a child and a grown-up.
format: 1
title: Magic Junior
version: "1.0"
cards:
  - {file: cards.xlsx, sheet: Magic Junior}
size: poker
font: Baloo 2
language: en-GB

front: card.yaml
back:
  - when: type == "Castle"
    template: back-castle.yaml
  - back.yaml

tables:
  words:
    Away pile: The heap of cards you have finished with. To send a card away is to put it there.
    Cast: To pay for a card and play it.
    Mana value: What a card costs. Look in its upper right corner.
    Power: How hard a friend bumps, and how big a bump it can take.
    Tap: To turn a card sideways, to show that it has been used.
    Tired: A friend with any tired counter on it. It can still block, but it can’t attack or tap.
    Wearer: The friend who has the hat on.
    Wide awake: A friend with no tired counters.
glossary: words

fields:
  name: {type: text, required: true, unique: true}
  deck: text  # the ready-made deck that holds the card; handy with `pnp sheets --only`
  type: {type: choice, of: [Friend, Hat, Spell, Castle, Boss], required: true}
  # Each colour has an icon, and a frame-<colour>.svg, in art/magic-junior/.
  colours: {type: list, of: [Berry, Honey, Clover, Moon], required: true, min: 1, max: 2}
  cost: {type: integer, min: 1, max: 5}  # five castles pay 1 each
  power: {type: integer, min: 1, max: 9}
  tired: {type: integer, min: 0, max: 3}
  bonus: {type: integer, min: 1, max: 3}
  child_life: integer
  adult_life: integer
  text: text
  flavour: text
  art: {type: image, required: true, unique: true}

rules:
  - when: type in ["Friend", "Hat", "Spell"]
    require: cost is not none
    message: a {{ type }} needs a cost; write 1 to 5
  - when: type in ["Castle", "Boss"]
    require: cost is none
    message: a {{ type }} is never cast, so it has no cost; empty this cell

  - when: type == "Friend"
    require: power is not none
    message: a Friend needs a power; write 1 to 9
  - when: type == "Friend"
    require: tired is not none
    message: a Friend needs its starting tired counters; write 1 for most, or 0 for wide awake
  - when: type != "Friend"
    require: power is none
    message: only a Friend has power; empty this cell
  - when: type != "Friend"
    require: tired is none
    message: only a Friend gets tired; empty this cell

  - when: type == "Hat"
    require: bonus is not none
    message: a Hat needs the power that it adds; write 1 to 3
  - when: type != "Hat"
    require: bonus is none
    message: only a Hat has a bonus; empty this cell
  - when: type == "Spell"
    require: text is not none
    message: "{{ name }} does nothing; write its effect"
  - when: type == "Castle"
    require: colours | length == 1
    message: a Castle has one colour; remove the other

  - when: type == "Boss"
    require: child_life == 20
    message: a child's Boss has 20 life; write 20
  - when: type == "Boss"
    require: adult_life == 16
    message: an adult's Boss has 16 life; write 16
  - when: type != "Boss"
    require: child_life is none
    message: only a Boss has life; empty this cell
  - when: type != "Boss"
    require: adult_life is none
    message: only a Boss has life; empty this cell

decks:
  # `&name` marks a part, and `*name` uses it again in the second format.
  standard:
    sections:
      main:
        size: {min: 3}
        allow: &castable type in ["Friend", "Hat", "Spell"]
        description: A deck of friends, hats and spells, with at least 3 cards.
      castles: &castles
        size: 5
        allow: type == "Castle"
        description: Exactly five castles.
      boss: &boss
        size: 1
        allow: type == "Boss"
        description: One boss.
    rules: &payable
      - section: main
        when: cost is not none
        require: castles.colours | among(colours) | length >= cost
        message: >-
          {{ name }} costs {{ cost }}, but the castles pay only
          {{ castles.colours | among(colours) | length }} in {{ colours | series("or") }};
          swap a castle or take the card out
        description: Enough castles of the right colours to pay for each card.
  matched:
    sections:
      main:
        size: {min: 24, max: 24, house: true}
        allow: *castable
      castles: *castles
      boss: *boss
    copies:
      max: 2
      except: type == "Castle"
      house: true
    rules: *payable

components:
  - {name: Life tracker, size: [148, 105], count: 2, front: life-tracker.yaml, file: trackers}
  - name: Life marker
    shape: round
    size: 18
    count: 2
    front: token.yaml
    values: {picture: magic-junior/token-life.svg}
  - name: Tired counter
    shape: round
    size: 18
    count: 16
    front: token.yaml
    values: {picture: magic-junior/token-tired.svg}

rulebook:
  heading_font: Fredoka
  hyphenate: false
  type_size: 12
  colors: {accent: "#c22a44", ink: "#3d2a3f"}
  cover: cover.yaml
  back_cover: back-cover.yaml

reference:
  count: 2
  template: reference.yaml
  box: [6.5, 13, 50.5, 70]
  type_size: 10.5
  min_type_size: 9

box:
  color: "#27316e"
  text_color: "#fff5de"
  font: Baloo 2 ExtraBold
  front: cover.yaml

proof:
  words: [eee]
