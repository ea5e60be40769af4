# Enchantments, Potions and Arenas.
extends: card.yaml

layers:
  - {name: symbol, kind: icon, box: [29.25, 6.9, 5, 5], src: "{{ symbol }}", color: "#221a2b"}

  - name: type
    text: "Level {{ level }} {{ kind or type }}{{ ' · Longevity ' ~ longevity if longevity }}"

  - name: effect
    kind: text
    style: words
    box: [7, 63.4, 49.5, 18.6]
    size: 9.5
    min_size: 7
    leading: 1.1
    paragraphs:
      # One of these two: a Potion's recipe, or the reminder for a kind of Enchantment.
      - {text: "{{ recipe.name | join(' + ') }}", bold: true, size: 8.2, color: "#43349f"}
      - {text: "{{ kinds[kind] }}", weight: medium, size: 7.5, color: "#7d2450"}
      - text: "{{ '{instant-victory} ' if instant_victory }}{{ text }}"
        spacing: 0.8
      - {text: "{{ flavor }}", italic: true, size: 7.8, color: "#54465f", spacing: 0.8}
