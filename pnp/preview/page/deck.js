// The box for a deck list, and the verdict on it as it is typed.

import { showAll } from "./choosing.js";
import { $, fill, findingList, html, offer } from "./elements.js";
import { ask, game, inTurn, keepFresh, on, tell } from "./game.js";
import { keep, kept } from "./kept.js";

const list = $("list");
let own = [];

const judge = inTurn(async () => {
  if (!game.catalogue) return; // the list is judged when the game arrives
  const deck = { text: list.value, format: $("format").value || null };
  keep("deck", deck);
  const verdict = deck.text.trim() ? await ask("verdict", deck) : null;
  game.deck = verdict && !verdict.failed ? { ...deck, verdict } : null;
  fill($("verdict"), verdict ? told(verdict) : invitation());
  tell("verdict");
});

function invitation() {
  return html("p", { class: "hint" }, "Paste or type a list to see whether it is legal.");
}

function told({ failed, legal, complete, sections, findings }) {
  if (failed) return [html("h2", {}, "Not checked"), findingList(failed)];
  const judged = game.catalogue.formats.length > 0;
  const word = legal ? (judged ? "Legal" : "Every card is known") : "Not legal";
  const sizes = sections.map(({ title, size }) => html("li", {}, html("b", {}, size), title));
  const go = (view, prepare) => () => {
    prepare();
    location.hash = view;
  };
  return [
    html("h2", { class: legal ? "legal" : "illegal" }, word),
    html("ul", { class: "sizes" }, sizes),
    complete &&
      html(
        "p",
        { class: "pair" },
        html("button", { onclick: go("cards", () => showAll(true)) }, "Show its cards"),
        html("button", { onclick: go("balance", () => tell("weigh")) }, "Show its balance"),
      ),
    findingList(findings, ({ file, line }) => file === "Deck list" && line && (() => mark(line))),
  ];
}

function mark(line) {
  const lines = list.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  list.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
  list.focus();
  list.scrollTop = ((line - 0.5) / lines.length) * list.scrollHeight - list.clientHeight / 2;
}

list.addEventListener("input", judge);
$("format").addEventListener("change", judge);
$("own").addEventListener("change", () => {
  const picked = own[$("own").value];
  if (!picked) return;
  const { formats } = game.catalogue;
  const format = formats.find((name) => name.toLowerCase() === picked.format?.toLowerCase());
  list.focus();
  list.select();
  document.execCommand("insertText", false, picked.text); // unlike setting its value, Ctrl+Z undoes this
  $("format").value = format ?? formats[0] ?? "";
  judge();
});
on("catalogue", () => {
  const { formats } = game.catalogue;
  offer($("format"), formats.map((name) => [name, name]));
  if (formats.includes(kept("deck")?.format)) $("format").value = kept("deck").format;
  $("format").hidden = formats.length < 2;
  judge();
});
on("game", () => (list.value = kept("deck")?.text ?? ""));
keepFresh("deck", async () => {
  own = (await ask("lists")).lists ?? [];
  offer($("own"), [["", "Start from…"], ...own.map(({ name }, i) => [String(i), name])]);
  $("own").hidden = !own.length;
});
