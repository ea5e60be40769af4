extends: card.yaml

styles:
  stat: {style: words, bold: true, size: 10.5, wrap: false}

layers:
  - {name: element, kind: icon, box: [28.5, 6.15, 6.5, 6.5], src: "{{ symbol }}"}

  - name: power
    kind: text
    style: words
    box: [7, 63.9, 49.5, 14.3]
    size: 9.3
    min_size: 7
    leading: 1.1
    paragraphs:
      - "{{ wording }}"
      - {text: "{{ flavor }}", italic: true, size: 7.8, color: "#54465f", spacing: 0.9}

  - {name: hp, kind: icon, box: [10.65, 79.85, 4.5, 4.5], src: hp}
  - {kind: text, style: stat, box: [15.1, 79.4, 7.2, 5.4], text: "{{ hp }}"}
  - {name: atk, kind: icon, box: [26.25, 79.85, 4.5, 4.5], src: atk}
  - {kind: text, style: stat, box: [30.7, 79.4, 7.2, 5.4], text: "{{ atk }}"}
  - {kind: icon, box: [41.85, 79.85, 4.5, 4.5], src: def}
  - {name: def, kind: text, style: stat, box: [46.3, 79.4, 7.2, 5.4], text: "{{ def }}"}
