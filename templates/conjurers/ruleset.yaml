format: 1
title: Conjurers
version: "1.0"
cards:
  - {file: cards.xlsx, sheet: Conjurers}
size: poker
font: Alegreya Sans
language: en-GB
front:
  - when: type == "Familiar"
    template: familiar.yaml
  - spell.yaml
back: back.yaml

tables:
  # Each Element has an icon and a frame of its name in art/conjurers/.
  elements: [Water, Fire, Metal, Earth, Wind, Forest, Light, Shadow, Mystic]
  # The kinds of Enchantment, and the reminder that each one's cards print.
  kinds:
    Charm: Use on your turn only.
    Hex: Use on either player’s turn.
    Keystone: Pay it in each of your Manifests.
    Neutralizer: Must be concealed before you use it.
    Ingredient: Stays in its place until it is brewed.
  terms:
    Conceal: To cast an Enchantment face down. It does nothing until you reveal it.
    Counter: To stop a spell. It has no effect, and its cost is not refunded.
    Draw: The Lux you have drawn this turn and not yet used.
    FP: Friendship Points, earned mostly by winning fights. Ten win the game.
    Harmony: A Familiar’s experience, counted in tokens.
    Instant Victory: A condition on a card. Meet it and you win, whatever the score.
    Level: A spell’s strength, from 1 to 6, which sets its cost. “1 Level of magic” is what a Level 1 spell costs at your rank.
    Longevity: The Levels of magic you pay in each of your Manifests to keep an open Keystone.
    Lux: A drop of magic holding one spell; on the table, a card.
    Mana Pot: Your face-down draw pile; Pot for short.
    Place: One of the six spaces for your spells in play.
    Revitalize: To return a Lux to your Pot and regain half its cost.
    VP: Vitality Point. Spend it at 0% magic for 30% more.
glossary: terms

fields:
  name: {type: text, required: true, unique: true}
  type: {type: choice, of: [Familiar, Enchantment, Potion, Arena], required: true}
  kind: {type: choice, of: kinds}
  element: {type: choice, of: elements}
  level: {type: integer, min: 1, max: 6, required: true}
  hp: {type: integer, min: 1, max: 500}
  atk: {type: integer, min: 0, max: 999}
  def: {type: integer, min: 0, max: 999}
  longevity: {type: integer, min: 1, max: 6}
  # A recipe names other cards, so a misspelt or renamed Ingredient is caught.
  recipe:
    type: reference
    many: true
    min: 2
    where: kind == "Ingredient"
  instant_victory: {type: boolean, default: false}
  text: text
  flavor: text
  art: {type: image, required: true, unique: true}

rules:
  - when: type == "Familiar"
    require: element is not none
    field: element
    message: A Familiar needs an Element; pick one from the list.
  - when: type == "Familiar"
    require: hp is not none
    field: hp
    message: A Familiar needs HP; give it 1 to 500.
  - when: type == "Familiar"
    require: atk is not none
    field: atk
    message: A Familiar needs ATK; give it 0 to 999.
  - when: type == "Familiar"
    require: def is not none
    field: def
    message: A Familiar needs DEF; give it 0 to 999.
  - when: type != "Familiar"
    require: element is none
    field: element
    message: Only a Familiar has an Element; clear this cell.
  - when: type != "Familiar"
    require: hp is none
    field: hp
    message: Only a Familiar can fight; clear the HP.
  - when: type != "Familiar"
    require: atk is none
    field: atk
    message: Only a Familiar can fight; clear the ATK.
  - when: type != "Familiar"
    require: def is none
    field: def
    message: Only a Familiar can fight; clear the DEF.
  - when: type != "Familiar"
    require: text is not none
    field: text
    message: Only a Familiar can go without text; write what this spell does.
  - when: type == "Enchantment"
    require: kind is not none
    field: kind
    message: An Enchantment needs a Kind; pick one from the list.
  - when: type != "Enchantment"
    require: kind is none
    field: kind
    message: Only an Enchantment has a Kind; clear this cell.
  - when: kind == "Keystone"
    require: longevity is not none
    field: longevity
    message: A Keystone needs a Longevity; give the Levels of magic that it costs each turn.
  - when: kind != "Keystone"
    require: longevity is none
    field: longevity
    message: Only a Keystone has Longevity; clear this cell.
  - when: type == "Potion"
    require: recipe | length > 0
    field: recipe
    message: A Potion needs a recipe; name two or more Ingredients, with commas between.
  - when: type != "Potion"
    require: recipe | length == 0
    field: recipe
    message: Only a Potion has a recipe; clear this cell.
  - when: type == "Potion"
    require: recipe | length <= 6
    field: recipe
    message: A player has only six places for Ingredients; shorten the recipe.
  - when: instant_victory
    require: text is containing("Instant Victory")
    field: text
    message: Say how this card wins; write “Instant Victory:” and its condition.
  - when: text is containing("Instant Victory:")
    require: instant_victory
    field: instant_victory
    message: The text grants an Instant Victory; put Yes here.
  - when: type == "Arena"
    require: level >= 4
    field: level
    severity: warning
    message: Arenas are costly spells; make this one Level 4 or more.
  - when: type == "Enchantment"
    require: level <= 4
    field: level
    severity: warning
    message: Enchantments are mostly cheaper than Familiars; make this one Level 4 or less.

set_rules:
  - for_each: wanted in elements
    require: wanted in cards.element
    severity: warning
    message: "No Familiar is {{ wanted }}, which leaves a gap in its cycle; add one."

decks:
  open:
    sections:
      main:
        size: {min: 4}
  duel:
    house: true
    sections:
      main:
        size: {min: 20, max: 30}
    copies: 3
    rules:
      - when: type == "Familiar"
        count: {min: 8}
        description: At least 8 of the cards are Familiars.
      - when: type == "Potion"
        require: recipe.name is covered_by(cards.name)
        message: "{{ name }} can't be brewed; add {{ recipe.name | without(cards.name) | series }}"
        description: Every Ingredient that a Potion’s recipe names is in the Pot too.

components:
  - {name: Magic and FP tracker, size: [196, 128], front: tracker.yaml, count: 2, file: trackers}
  - {name: Spell Sheet, size: [128, 190], front: spell-sheet.yaml, count: 2, file: spell-sheets}
  - name: Magic marker
    count: 4
    shape: round
    size: 15
    front: token.yaml
    values: {picture: magic, tint: "#8a52c7"}
  - name: FP marker
    count: 2
    shape: round
    size: 15
    front: token.yaml
    values: {picture: fp, tint: "#df5587"}
  - name: VP token
    count: 2
    shape: round
    size: 15
    front: token.yaml
    values: {picture: vp, tint: "#f57c22"}
  - name: Harmony token
    count: 16
    shape: round
    size: 15
    front: token.yaml
    values: {picture: harmony, tint: "#168f96"}
  - name: Wound token
    count: 12
    shape: round
    size: 15
    front: token.yaml
    values: {picture: hp, tint: "#8e1f4b"}
  - name: Time token
    count: 7
    shape: round
    size: 15
    front: token.yaml
    values: {picture: time, tint: "#1f4592"}

rulebook:
  font: Crimson Text
  type_size: 10
  margins: {top: 19, bottom: 19, inside: 15, outside: 13}
  heading_font: Marcellus
  colors: {accent: "#54297d", ink: "#221a2b"}
  cover: cover.yaml
  back_cover: back-cover.yaml
  page: page.yaml

reference:
  count: 2
  font: Source Sans 3
  template: reference.yaml
  box: [5.5, 5.5, 52.5, 77.9]

box:
  color: "#24276b"
  text_color: "#f3d37c"
  font: Marcellus
  front: box.yaml
