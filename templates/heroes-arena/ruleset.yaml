# Heroes & Treasure: Arena, an unofficial set: a duel for early readers, with one shared deck.
format: 1
title: "Heroes & Treasure: Arena"
version: "1.0"
cards:
  - {file: cards.xlsx, sheet: Heroes Arena}
size: poker
font: Fredoka
language: en-GB
front: card.yaml
back: back.yaml

tables:
  palette: {ink: "#2b1a3d", plate: "#fffaf0", red: "#d92b2b", gold: "#ffc928", blue: "#1f6fe0"}
  # Each type has a frame and an icon named after it. The frames run from light to dark and have
  # windows of different shapes, so they stay apart in greyscale. `line` is printed on a card
  # that has nothing else to say.
  types:
    Crystal: {line: "I hold 1 {mana}."}
    Adventurer: {line: "I can attack now!"}
    Creature: {line: "I come in with {stun}."}
    Spell: {}
  abilities:
    Invisible: Only {see-invisible} can block me.
    See Invisible: I can block {invisible}.
  words:
    Act: Play a Spell or use an ability.
    Field: The table between you, where cards are played.
    Foe: One of the other player’s Creatures.
    Invisible: Only a Creature with See Invisible can block it.
    Pal: One of your own Creatures.
    See Invisible: It can block an Invisible Creature.
    Stunned: It can’t attack, block or use any ability.
glossary: words

fields:
  name: {type: text, required: true, unique: true, max: 12}  # short words, for early readers
  type: {type: choice, of: types, required: true}
  cost: {type: integer, min: 1, max: 6}
  attack: {type: integer, min: 0, max: 6}
  health: {type: integer, min: 1, max: 7}
  keywords: {type: list, of: abilities, max: 1}
  text: text
  seed: {type: boolean, default: false}
  art: {type: image, required: true, unique: true}
  fighter:
    compute: type in ["Creature", "Adventurer"]

rules:
  - when: type != "Crystal"
    require: cost is not none
    message: every card but a Crystal needs a cost; write 1 to 6
  - when: type == "Crystal"
    require: cost is none
    message: a Crystal is free to play; empty this cell

  - when: fighter
    require: attack is not none
    message: Creatures and Adventurers need an attack; write 0 for one that only blocks
  - when: fighter
    require: health is not none
    message: Creatures and Adventurers need health; write 1 to 7
  - when: not fighter
    require: attack is none
    message: only Creatures and Adventurers attack; empty this cell
  - when: not fighter
    require: health is none
    message: a card with health is a Creature; empty this cell, or change the type
  - when: not fighter
    require: not keywords
    message: only Creatures and Adventurers have keywords; empty this cell

  - when: type == "Spell"
    require: text is not none
    message: "{{ name }} does nothing; write its effect"
  - when: keywords
    require: text is none
    message: large type leaves room for a keyword or a text, not both; remove one
  - when: text is not none
    require: text | split | length <= 12
    message: early readers need few words; use 12 at most
  - when: type != "Crystal"
    require: not seed
    message: only a Crystal can be a Seed; write no

set_rules:
  - when: seed
    count: 2
    message: the set needs two Seed Crystals, one for each player; make their Qty 2
  - when: type and not seed  # the reference cards have no type, and so stay out of this count
    count: {min: 60}
    distinct: {min: 30}

decks:
  standard:  # the game sets no limit on copies, so there is no `copies`
    sections:
      main:
        size: {min: 21}  # 10 dealt to each player, and a first draw
        allow: not seed
        description: The deck has at least 21 cards, and no Seed Crystals.
      seeds:
        size: 2
        allow: seed
        description: There are 2 Seed Crystals, one for each player.

components:
  - name: Red life counter
    shape: round
    size: 20
    count: 24
    front: token.yaml
    values: {picture: token-life.svg}
  - name: Blue mana crystals
    shape: round
    size: 20
    count: 20
    front: token.yaml
    values: {picture: token-mana.svg}
  - name: Black stun token
    shape: round
    size: 20
    count: 12
    front: token.yaml
    values: {picture: token-stun.svg}

rulebook:
  font: Fredoka
  heading_font: Lilita One
  type_size: 12
  hyphenate: false
  margins: {top: 17, bottom: 17, inside: 12, outside: 11}
  colors: {accent: "#1a5fc4", ink: "#2b1a3d"}
  cover: cover.yaml
  back_cover: back-cover.yaml

reference:
  count: 2
  template: reference.yaml
  box: [5.6, 6, 52.3, 77.3]
  type_size: 12
  min_type_size: 10

box:
  color: "#1f6fe0"
  text_color: white
  font: Lilita One
  front: box.yaml

proof:
  min_type_size: 10  # for early readers
