// Which cards are shown: by search, by field, or those of a deck.

import { $, fill, html, plural } from "./elements.js";
import { game, on } from "./game.js";
import { deal } from "./table.js";

const chosen = new Map(); // each filtered field's values
let onlyDeck = false;
let offered = "";

export let shown = [];

const plain = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

/** A word anywhere on a card or, written as field:word, in that field. */
function searchFor(word) {
  const [head, ...rest] = word.split(":");
  const named = (names) => names.some((name) => plain(name) === head);
  const field = rest.length ? game.catalogue.fields.findIndex(named) : -1;
  if (field >= 0) return (card) => plain(card.texts[field]).includes(rest.join(":"));
  return (card) => (card.words ??= plain([card.name, ...card.texts].join("\n"))).includes(word);
}

function choose(sameChoice = false) {
  if (!game.catalogue) return;
  const { cards, filters } = game.catalogue;
  const words = plain($("search").value).split(/\s+/).filter(Boolean);
  const picks = filters.map(({ field }) => chosen.get(field));
  const copies = onlyDeck && (game.deck?.verdict.copies ?? {});
  const tests = words.map(searchFor);
  shown = cards
    .filter((card) => picks.every((p, i) => !p?.size || card.groups[i].some((v) => p.has(v))))
    .filter((card) => tests.every((test) => test(card)))
    .map((card) => ({ card, count: copies ? copies[card.recipe] : card.count }))
    .filter(({ count }) => count);
  const total = shown.reduce((sum, { count }) => sum + count, 0);
  const narrowed = onlyDeck || words.length > 0 || picks.some((pick) => pick?.size);
  const part = narrowed ? `${shown.length.toLocaleString("en")} of ` : "";
  const amount = `${part}${plural(cards.length, "card")} · ${plural(total, "copy", "copies")}`;
  fill($("shown"), onlyDeck && "Deck: ", amount);
  $("clear").hidden = !narrowed;
  $("nothing").hidden = shown.length > 0;
  deal(shown, sameChoice);
}

function chip(field, value) {
  const values = chosen.get(field);
  const onclick = ({ currentTarget }) => {
    if (!values.delete(value)) values.add(value);
    currentTarget.ariaPressed = values.has(value);
    choose();
  };
  return html("button", { class: "chip", "aria-pressed": values.has(value), onclick }, value);
}

function offerFilters() {
  const { filters } = game.catalogue;
  offered = JSON.stringify(filters);
  const groups = filters.map(({ field, label, values }) => {
    // A value that has gone can't be unchosen by hand any more.
    chosen.set(field, new Set(values.filter((value) => chosen.get(field)?.has(value))));
    const chips = html("div", {}, values.map((value) => chip(field, value)));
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
  if (!onlyDeck) choose(true); // a deck's cards come with its new verdict
});
on("verdict", () => onlyDeck && choose(true));
