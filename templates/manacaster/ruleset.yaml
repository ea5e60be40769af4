# Manacaster, an unofficial set: a duel with a Main deck and a Mana deck for each player.
format: 1
title: Manacaster
version: "1.0"
cards:
  - {file: cards.xlsx, sheet: Manacaster}
size: poker
font: Alegreya Sans
language: en-GB

# Each card takes the first template whose `when` fits it.
front:
  - when: type == "Unit"
    template: unit.yaml
  - when: type == "Mana"
    template: mana.yaml
  - card.yaml
back:
  - when: type == "Mana"
    template: back-mana.yaml
  - back.yaml

tables:
  # The six elements and their frames. Each has an icon in art/manacaster/icons/.
  frames:
    Solar: "#80500a"
    Lunar: "#3a2180"
    Flame: "#7d1612"
    Water: "#0a4678"
    Earth: "#15522a"
    Metal: "#414d60"
  # A card with a keyword needs one of its elements in its cost; without any, it is open to all.
  abilities:
    Alert:
      elements: [Solar, Earth]
      reminder: Attacks without tapping.
    Ambush:
      elements: [Solar, Lunar]
      reminder: Strikes in the early damage step.
    Extract:
      elements: [Lunar, Flame]
      reminder: You gain life equal to the combat damage it takes, at most its DEF.
    Focus:
      reminder: Gets +2 ATK this turn whenever you deploy an Action.
    Heavy:
      elements: [Water, Metal]
      reminder: Damage beyond its blockers hits the defending player.
    Leech:
      elements: [Earth, Water]
      reminder: You gain life equal to the combat damage it deals, at most the enemy’s DEF.
    Parry:
      elements: [Solar, Metal]
      reminder: When it takes combat damage, it gains that much DEF, at most its ATK.
    Rally:
      reminder: Gets +1/+1 this turn whenever you deploy a Unit.
    Rapid:
      reminder: May attack on the turn it arrives.
    Revenge:
      elements: [Flame, Water]
      reminder: When it takes combat damage, it deals that much back, at most its DEF.
    Riposte:
      elements: [Lunar, Earth]
      reminder: Blocking or blocked, it adds its DEF to its ATK, adding at most the enemy Unit’s ATK.
    Twinstrike:
      elements: [Flame, Metal]
      reminder: Strikes in both damage steps.
glossary: abilities

fields:
  name: {type: text, required: true, unique: true}
  type: {type: choice, of: [Unit, Action, Mana], required: true}
  subtype: {type: text, required: true}
  elements: {type: list, of: frames, required: true, min: 1, max: 2}
  cost: {type: cost, of: frames, max: 12}  # a Mana deck gives 12 at most
  atk: {type: integer, min: 0}
  def: {type: integer, min: 1}
  keywords: {type: list, of: abilities}
  text: text
  flavour: text
  art: {type: image, required: true, unique: true}

rules:
  - for_each: keyword in keywords
    when: type == "Unit" and cost is not none
    require: not abilities[keyword].elements or cost is overlapping(abilities[keyword].elements)
    field: keywords
    message: >-
      {{ keyword }} needs {{ abilities[keyword].elements | series("or") }}, but {{ name }} costs
      only {{ cost.kinds | series | default("a number") }}; change the keyword or the cost

  - when: type != "Mana"
    require: cost is not none
    message: Units and Actions need a cost; write one such as 2{flame}
  - when: type != "Mana" and cost is not none
    require: elements is subset(cost.kinds) and cost.kinds is subset(elements)
    message: >-
      {{ name }} is {{ elements | series }}, but its cost has
      {{ cost.kinds | series | default("no symbol") }}; make the two agree

  - when: type == "Unit"
    require: atk is not none
    message: a Unit needs an ATK; write 0 if it deals no damage
  - when: type == "Unit"
    require: def is not none
    message: a Unit needs a DEF; write 1 or more
  - when: type != "Unit"
    require: atk is none
    message: only Units have ATK; empty this cell
  - when: type != "Unit"
    require: def is none
    message: only Units have DEF; empty this cell
  - when: type != "Unit"
    require: not keywords
    message: only Units have keywords; empty this cell, or grant the keyword in the card's text

  - when: type == "Action"
    require: subtype in ["Temporary", "Permanent"]
    message: an Action is Temporary or Permanent; write one of those
  - when: type != "Unit"
    require: text is not none
    message: "{{ name }} does nothing; write its effect"

  - when: type == "Mana"
    require: cost is none
    message: Mana is free to deploy; empty this cell
  - when: type == "Mana"
    require: subtype in ["Mono", "Hybrid"]
    message: Mana is Mono or Hybrid; write one of those
  - when: type == "Mana" and subtype == "Mono"
    require: elements | length == 1
    message: Mono Mana has one element; remove one, or make the card Hybrid
  - when: type == "Mana" and subtype == "Hybrid"
    require: elements | unique | length == 2
    message: Hybrid Mana has two elements; add one, or make the card Mono

decks:
  standard:  # the game sets no limit on copies, so there is no `copies`
    sections:
      main:
        size: 50
        allow: type != "Mana"
        description: The Main deck is exactly 50 Units and Actions.
      mana:
        size: 12
        allow: type == "Mana"
        description: The Mana deck is exactly 12 Mana cards.

components:
  - {name: Life tracker, size: poker, count: 2, front: life-tracker.yaml}
  - {name: Life marker, shape: round, size: 12, count: 2, front: life-marker.yaml}
  - {name: Combat Priority marker, shape: round, size: 40, front: combat-priority.yaml}

rulebook:
  font: Crimson Text
  heading_font: Cinzel
  margins: {inside: 14, outside: 13}
  type_size: 10.5
  colors: {accent: "#43257f", ink: "#17101f"}
  cover: cover.yaml
  back_cover: back-cover.yaml

reference:
  template: reference.yaml
  box: [6, 6.2, 51.5, 76.5]
  font: Alegreya Sans
  type_size: 10.5
  min_type_size: 7.5

box:
  color: "#22134d"
  text_color: "#efd08a"
  font: Cinzel
  front: cover.yaml
