# What is on paper. `pnp printed` writes this file; keep it with the game.
format: 1
version: "0.1"
cards:
  - name: "Fire Bolt"
    count: 3
    front: "31c1e1e8fc004118"
    back: "6067940ce251aeab"
    fields:
      cost: "1"
      icon: "fire"
      name: "Fire Bolt"
      text: "Deal 2 {damage} to a Unit or a player."
      type: "Spell"
  - name: "Gate Knight"
    count: 3
    front: "2a58264dc89c75e2"
    back: "6067940ce251aeab"
    fields:
      attack: "3"
      cost: "3"
      health: "4"
      icon: "knight-helmet"
      name: "Gate Knight"
      text: "Guard"
      type: "Unit"
  - name: "Healing Draught"
    count: 2
    front: "7b675d3fdc66b046"
    back: "6067940ce251aeab"
    fields:
      cost: "2"
      flavour: "It tastes of moss."
      icon: "bubbling-potion"
      name: "Healing Draught"
      text: "Gain 3 {life}. **Draw a card.**"
      type: "Spell"
  - name: "Hill Wolf"
    count: 3
    front: "157daedee4d229b2"
    back: "6067940ce251aeab"
    fields:
      attack: "2"
      cost: "1"
      flavour: "It was here before the road."
      health: "1"
      icon: "wolf-howl"
      name: "Hill Wolf"
      text: "Swift"
      type: "Unit"
  - name: "Old Dragon"
    count: 1
    front: "39116e7610c82655"
    back: "6067940ce251aeab"
    fields:
      attack: "6"
      cost: "5"
      flavour: "Let sleeping hills lie."
      health: "5"
      icon: "dragon"
      name: "Old Dragon"
      text: "When it arrives, deal 1 {damage} to each enemy Unit."
      type: "Unit"
  - name: "Pike Wall"
    count: 3
    front: "4eeee0a8bbf35099"
    back: "6067940ce251aeab"
    fields:
      attack: "1"
      cost: "2"
      flavour: "Mind the points."
      health: "4"
      icon: "spear-head"
      name: "Pike Wall"
      text: "Guard"
      type: "Unit"
  - name: "Sudden Storm"
    count: 3
    front: "427b3ee9f96391ba"
    back: "6067940ce251aeab"
    fields:
      cost: "4"
      flavour: "First the hush, then the hail."
      icon: "lightning-storm"
      name: "Sudden Storm"
      text: "Deal 2 {damage} to *every* Unit."
      type: "Spell"
