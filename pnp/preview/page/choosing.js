// Which cards are shown: by search, by field, or those of a deck.

import { $, fill, findingList, html, plural } from "./elements.js";
import { ask, game, inTurn, on, tell } from "./game.js";
import { keep, kept } from "./kept.js";
import { deal } from "./table.js";

const chosen = new Map(); // each filtered field's values
let onlyDeck = false;
let offered = "";
let isSameChoice = true;

export let shown = [];

export function currentChoice() {
  const filters = Object.fromEntries([...chosen].map(([field, values]) => [field, [...values]]));
  const deck = { text: $("list").value, format: $("format").value || null };
  return { search: $("search").value, filters, deck: onlyDeck ? deck : null };
}

const askChoice = inTurn(async () => {
  const { search, filters, deck } = currentChoice();
  keep("choice", { search, filters, onlyDeck });
  const narrowed = onlyDeck || search.trim() || [...chosen.values()].some((pick) => pick.size);
  const { cards, edition } = game.catalogue;
  const whole = { edition, shown: cards.map((card) => [card.index, card.count]), findings: [] };
  const answer = narrowed ? await ask("choice", { search, filters, deck }) : whole;
  fill($("choice-findings"), findingList(answer.failed ?? answer.findings));
  if (answer.edition !== game.catalogue.edition) return; // a new reading is on its way
  shown = answer.shown.map(([index, count]) => ({ card: game.catalogue.cards[index], count }));
  const total = shown.reduce((sum, { count }) => sum + count, 0);
  const part = narrowed ? `${shown.length.toLocaleString("en")} of ` : "";
  const amount = `${part}${plural(cards.length, "card")} · ${plural(total, "copy", "copies")}`;
  fill($("shown"), onlyDeck && "Deck: ", amount);
  $("clear").hidden = !narrowed;
  $("nothing").hidden = shown.length > 0;
  deal(shown, isSameChoice);
  isSameChoice = true;
  tell("dealt");
});

function choose(sameChoice = false) {
  isSameChoice &&= sameChoice;
  if (game.catalogue) askChoice();
}

function chip(field, value, words = value) {
  const values = chosen.get(field);
  const onclick = ({ currentTarget }) => {
    if (!values.delete(value)) values.add(value);
    currentTarget.ariaPressed = values.has(value);
    choose();
  };
  return html("button", { class: "chip", "aria-pressed": values.has(value), onclick }, words);
}

function offerFilters() {
  const { filters, fields } = game.catalogue;
  offered = JSON.stringify(filters);
  // What is chosen stays on offer, though no card has it any more.
  const lapsed = [...chosen]
    .filter(([field, values]) => values.size && !filters.some((filter) => filter.field === field))
    .map(([field]) => ({ field, label: new Map(fields).get(field) ?? field, values: [] }));
  const groups = [...filters, ...lapsed].map(({ field, label, values: own, words }) => {
    if (!chosen.has(field)) chosen.set(field, new Set());
    const values = [...new Set([...own, ...chosen.get(field)])];
    const translated = new Map(words);
    const chips = html("div", {}, values.map((value) => chip(field, value, translated.get(value))));
    return html("details", { open: "" }, html("summary", {}, label), chips);
  });
  fill($("filters"), groups);
}

export function showAll(deck = false) {
  chosen.clear();
  onlyDeck = deck;
  $("search").value = "";
  offerFilters();
  choose();
}

$("search").addEventListener("input", () => choose());
$("search").addEventListener("keydown", ({ key }) => key === "Enter" && $("table").focus());
$("clear").addEventListener("click", () => {
  showAll();
  $("table").focus();
});
on("catalogue", () => {
  if (offered !== JSON.stringify(game.catalogue.filters)) offerFilters();
  choose(true);
});
on("verdict", () => onlyDeck && choose(true));
on("game", () => {
  const was = kept("choice") ?? {};
  $("search").value = was.search ?? "";
  onlyDeck = Boolean(was.onlyDeck);
  for (const [field, values] of Object.entries(was.filters ?? {})) chosen.set(field, new Set(values));
});
