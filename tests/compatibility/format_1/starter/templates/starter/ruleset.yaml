# yaml-language-server: $schema=../../schemas/ruleset.json
# The game: where its cards are, what they may hold, and how they print.
# Change anything, then run `pnp build`, or leave `pnp preview` running.
format: 1
title: Starter
version: "0.1"

cards:
  - {file: cards.xlsx, sheet: Cards}

size: poker  # or tarot, mini, bridge ... or [width, height] in mm
paper: a4  # or letter
front: card.yaml
back: back.yaml

# One line for each column. The Qty column needs none.
fields:
  name: {type: text, required: true, unique: true}
  type: {type: choice, of: types, required: true}
  cost: {type: integer, min: 0, max: 9, required: true}
  attack: {type: integer, min: 0, max: 9}
  health: {type: integer, min: 1, max: 9}
  icon: {type: text}  # a bundled icon's name, or a picture in art/
  text: {type: text}
  flavour: {type: text}

# What must hold for every card.
rules:
  - when: type == "Unit"
    require: attack is not none and health is not none
    message: A Unit needs an attack and a health value.

# Look-up tables, for rules and templates. A colour needs its quotes.
tables:
  types:
    Unit: {color: "#2e6f8e"}
    Spell: {color: "#a8432f"}
  abilities:
    Guard: Enemies must attack this Unit first.
    Swift: It may attack on the turn it arrives.
glossary: abilities

# Write {damage} in a cell, and this icon prints.
icons:
  damage: mdi:sword
  life: {src: mdi:heart, color: "#c0392b"}

# What makes a deck legal: `pnp check` judges a list such as "3 Pike Wall", a card to a line.
decks:
  standard:
    sections:
      main: {size: 15}
    copies: 3
