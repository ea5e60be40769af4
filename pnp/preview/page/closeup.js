// One card, large, with its findings and the cell that each value came from.

import { shown } from "./choosing.js";
import { $, fill, findingList, html, plural } from "./elements.js";
import { Face } from "./face.js";
import { game, on, tell } from "./game.js";
import { keep, kept } from "./kept.js";
import { lookOf, want } from "./looks.js";
import { moveTo } from "./table.js";

const dialog = $("close-up");
const sides = { front: new Face(), back: new Face() };
let card = null;
let listed = []; // the cards that it is one of

const position = () => shown.findIndex((entry) => entry.card === card);

function open(wanted) {
  card = wanted;
  listed = game.catalogue.cards;
  keep("card", card.key);
  for (const face of Object.values(sides)) face.clear();
  if (!dialog.open) dialog.showModal();
  if (position() >= 0) moveTo(position());
  draw();
  tell("close-up", card);
}

function draw() {
  if (!dialog.open) return;
  want("close-up", [card]);
  const look = lookOf(card);
  for (const [side, face] of Object.entries(sides)) {
    if (!look) continue;
    face.element.parentNode.hidden = !look[side];
    if (look[side]) face.show(look[side], Math.min(innerHeight * 0.55, 480), `The ${side}`);
  }
  const rows = game.catalogue.fields.map(([, label], i) => [label, card.texts[i], card.cells[i]]);
  if (card.quantity) rows.push([card.quantity[0], String(card.count), card.quantity[1]]);
  const fields = rows
    .filter(([, text]) => text)
    .map(([label, text, cell]) => [
      html("dt", {}, label, html("span", { class: "place" }, cell)),
      html("dd", {}, text),
    ]);
  fill($("close-up-name"), card.name);
  fill(
    $("close-up-notes"),
    html("p", { class: "place" }, `${card.place} · ${plural(card.count, "copy", "copies")}`),
    findingList(game.byCard.get(card.index) ?? []),
    html("dl", {}, fields),
  );
}

function turn(step) {
  const next = shown[position() + step];
  if (next) open(next.card);
}

fill($("close-up-faces"), Object.values(sides).map((f) => html("div", { class: "slot" }, f.element)));
$("close").addEventListener("click", () => dialog.close());
$("previous").addEventListener("click", () => turn(-1));
$("next").addEventListener("click", () => turn(1));
dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
dialog.addEventListener("close", () => {
  want("close-up", []);
  keep("card", null);
});
dialog.addEventListener("keydown", ({ key, target }) => {
  if (target.matches("input, textarea, select")) return;
  if (key === "ArrowLeft" || key === "ArrowRight") turn(key === "ArrowLeft" ? -1 : 1);
});
on("open", open);
on("looks findings switches", draw);
on("catalogue", () => {
  if (!dialog.open) return;
  const { cards } = game.catalogue;
  const namesakes = cards.filter(({ key }) => key === card.key);
  const inRow = cards.find(({ place }) => place === card.place);
  // A card that is renamed stays in its row; one that is deleted leaves its row to the next.
  const isStill = (old) => old.index === card.index || old.key === cards[old.index].key;
  const isRenamed = inRow && cards.length === listed.length && listed.every(isStill);
  card = isRenamed || inRow?.key === card.key ? inRow : namesakes.length === 1 ? namesakes[0] : null;
  listed = cards;
  if (!card) return dialog.close();
  draw();
  tell("close-up", card);
});
on("dealt", () => {
  const last = !card && game.catalogue.cards.find(({ key }) => key === kept("card"));
  if (last) open(last);
});
