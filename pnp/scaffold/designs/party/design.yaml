description: A party or quiz card, with big words in a speech bubble
size: poker
theme:
  main: "#d6246e"
  accent: "#ffd93b"
  paper: "#ffffff"
  ink: "#1d1533"
  heading_font: Lilita One
  body_font: Fredoka
  emblem: mdi:chat-question
palette: ["#d6246e", "#1668d9", "#08804f", "#7a35d0", "#cc4409", "#0a7a8c"]
rulebook: {type_size: 12, hyphenate: false}
