description: A tarot or oracle card, in gold line on midnight
size: tarot
theme:
  main: "#1b1f4b"
  accent: "#dfbd72"
  paper: "#f6edd8"
  ink: "#14122b"
  heading_font: Cinzel
  body_font: Crimson Text
  emblem: mdi:eye-outline
palette: ["#1b1f4b", "#46182f", "#123a3c", "#33194f", "#3d2912", "#16304f"]
rulebook: {type_size: 11.5}
