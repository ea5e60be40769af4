extends: cover.yaml
layers:
  - {name: picture, src: storm-cover.svg}
  - {name: lead, text: LANTERN ISLES}
  - {name: title, text: Storms, size: 62}
  - {name: players, text: An expansion}
