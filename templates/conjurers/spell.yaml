# Enchantments, Potions and Arenas.
extends: card.yaml

layers:
  - {name: symbol, kind: icon, box: [29.25, 6.9, 5, 5], src: "{{ symbol }}", color: "#221a2b"}

  - name: effect
    kind: text
    style: words
    box: [7, 63.9, 49.5, 17.9]
    size: 9.3
    min_size: 7
    leading: 1.1
    paragraphs:
      # One of these two: a Potion's recipe, or the reminder for a kind of Enchantment.
      - text: |
          {{ recipe.name | map("replace", " ", "\u00a0") | join(" + ") }}
        bold: true
        size: 8.2
        color: "#43349f"
      - text: "{% if longevity %}**Longevity {{ longevity }}.** {% endif %}{{ kinds[kind] }}"
        size: 7.6
        color: "{{ '#4c570f' if kind == 'Ingredient' else '#7d2450' }}"
      - {text: "{{ wording }}", spacing: 0.8}
      - {text: "{{ flavor }}", italic: true, size: 7.8, color: "#54465f", spacing: 0.8}
