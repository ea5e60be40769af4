# Not Enough Mana, an unofficial set: a party game in which everyone draws from one deck.
format: 1
title: Not Enough Mana
version: "1.0"
cards:
  - {file: cards.xlsx, sheet: Not Enough Mana}
size: poker
font: Crimson Text
language: en-GB

front:
  - when: type == "Blank"
    template: blank.yaml
  - card.yaml
back: back.yaml

tables:
  palette: {ink: "#231a1c", paper: "#fbf2dc", red: "#b5321f", gold: "#f4c242", night: "#27385f"}
  # A spell looks like its school, and any other card like its type. Each row has an icon of the
  # same name in art/not-enough-mana/icons/. `dark` asks for pale lettering on that colour.
  looks:
    Fire: {color: "#c93a26", banner: fire, dark: true}
    Ice: {color: "#2f6fb0", banner: ice, dark: true}
    Electric: {color: "#f4c242", banner: electric}
    Defensive: {color: "#227a76", banner: defensive, dark: true}
    Supporting: {color: "#8fb556", banner: supporting}
    Curse: {color: "#6d4180", banner: curse, dark: true}
    Artifact: {color: "#ee8a2f", banner: artifact}
    Event: {color: "#27385f", banner: event, dark: true}
    Blank: {color: "#fbf2dc", banner: plain}
    Anti-Joker: {color: "#d99a66", banner: plain}
  terms:
    Exchange: Discard a card and draw one. Your turn’s first costs 1 mana, its second 2, and so on.
    Hand limit: The number of cards you draw up to as your turn starts, normally 5.
    Offensive: A fire, ice or electric spell.
    Ongoing: The spell stays on the table until its effect ends.
    Pool: The crystals that nobody holds.
    Potion: A forfeit, taken at any time, that gives you 3 mana.
    Reaction: Play this spell in answer to an opponent’s spell, even out of turn.
    Target: A wizard named by the caster, who may name themselves.
    Too Much Mana: Being unable to go on. You are out.
glossary: terms

fields:
  name: {type: text, required: true, unique: true}
  type: {type: choice, of: [Spell, Artifact, Event, Blank, Anti-Joker, Reference], required: true}
  school: {type: choice, of: [Fire, Ice, Electric, Defensive, Supporting, Curse]}
  # The number is mana, and each symbol is a card to discard: 2{fire}.
  cost: {type: cost, of: [fire, ice, electric, defensive, supporting, curse, card]}
  incantation: {type: text, unique: true}
  keywords: {type: list, of: [Reaction, Ongoing], max: 1}
  text: text
  flavour: text
  art: {type: image, required: true, unique: true}

rules:
  - when: type == "Spell"
    require: school is not none
    message: a Spell needs a school; choose one from the list
  - when: type != "Spell"
    require: school is none
    message: only Spells have a school; empty this cell
  - when: type == "Spell"
    require: incantation is not none
    message: a Spell needs an incantation; write the words that its caster must say
  - when: type != "Spell"
    require: incantation is none
    message: only Spells have an incantation; empty this cell
  - when: type != "Spell"
    require: not keywords
    message: only Spells have keywords; empty this cell
  - when: type == "Spell" and "Reaction" in keywords
    require: school == "Defensive"
    field: keywords
    message: only Defensive spells answer out of turn; remove Reaction, or change the school

  - when: type in ["Spell", "Artifact"]
    require: cost is not none
    message: Spells and Artifacts need a cost; write one such as 2 or 2{fire}
  - when: type not in ["Spell", "Artifact"]
    require: cost is none
    message: only Spells and Artifacts are paid for; empty this cell
  - when: cost is not none
    require: cost.number >= 1 and cost.number <= 4 and "X" not in cost.symbols
    message: a cost in this set has 1 to 4 mana; start it with such a number, and use no X
  - when: cost is not none
    require: cost.symbols | length <= 2
    message: the card has room for two discards; remove a symbol

  - when: type != "Blank"
    require: text is not none
    message: "{{ name }} does nothing; write its effect"
  - when: type == "Blank"
    require: text is none
    message: a Blank is filled in by hand; empty this cell, or make the card a Spell
  - require: type != "Reference"
    message: quick-reference cards are written in reference.md; choose another type

# What the box holds. The six cards under `reference`, below, are counted too.
set_rules:
  - count: 165
  - when: type == "Spell"
    count: 121
  - when: type == "Artifact"
    count: 22
  - when: type == "Event"
    count: 11
  - when: type == "Reference"
    count: 6
  - when: type == "Blank"
    count: 4
  - when: type == "Anti-Joker"
    count: 1
  - when: type != "Reference"
    distinct: {min: 50}

decks:
  full:  # the whole box, less the quick-reference cards and any blanks not filled in
    sections:
      main:
        size: {min: 155, max: 159}
    rules:
      - when: type == "Spell"
        count: 121
        description: All 121 spells are in it.
      - when: type == "Artifact"
        count: 22
        description: All 22 artifacts are in it.
      - when: type == "Event"
        count: 11
        description: All 11 events are in it.
      - when: type == "Anti-Joker"
        count: 1
        description: So is the Anti-Joker.
  casual:  # any part of the box that is enough for six wizards; its lists are in decks/casual/
    house: true
    sections:
      main:
        size: {min: 60}
        description: A deck of your own choosing has at least 60 cards.
    rules:
      - require: cards.name | count(name) <= count
        message: "the box has {{ count }} of {{ name }}; use no more than that"
        description: Use no more copies of a card than the box has.

components:
  - name: Blue mana crystals
    shape: square
    size: 17
    count: 70
    front: crystal.yaml
    values: {picture: token-mana.svg}
  - name: Red health crystals
    shape: square
    size: 17
    count: 70
    front: crystal.yaml
    values: {picture: token-health.svg}

rulebook:
  font: Crimson Text
  heading_font: Fraunces
  type_size: 11
  margins: {top: 17, bottom: 17, inside: 12, outside: 11}
  colors: {accent: "#b5321f", ink: "#231a1c"}
  cover: cover.yaml
  back_cover: back-cover.yaml

reference:
  count: 6
  fields: {type: Reference}
  template: reference.yaml
  box: [5.8, 6, 51.9, 77.4]
  type_size: 9
  min_type_size: 7.5

box:
  color: "#27385f"
  text_color: "#fbf2dc"
  font: Fraunces
  front: cover.yaml

proof:
  words: [Bubblus, oinkterest, Privatus]

# The German is model-translated. Its texts are in translation.de.xlsx, which `pnp translate`
# keeps up to date, and in the files here that have .de in their names.
translations:
  de:
    rulebook: {type_size: 10.7}  # so that it keeps to 16 pages on Letter paper too
    proof: {words: [quakt, Robustus]}
