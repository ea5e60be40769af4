// @ts-check
// One card in every language, side by side. Each edition is read when this first asks for it.

import { shown } from "./choosing.js";
import { Face } from "./face.js";
import { ask } from "./game.js";
import {
  $,
  fill,
  findingList,
  game,
  html,
  inTurn,
  isTyping,
  on,
  plural,
  tell,
} from "./studio/page.js";
import { cursorCard, moveTo } from "./table.js";

/** @typedef {import("./studio/types.js").Language} Language */
/** @typedef {import("./studio/types.js").Finding} Finding */
/** @typedef {{index: number, key: string, name: string}} Card */

const INTERVAL = 1500; // milliseconds between looks for saves that the page's own language misses
const SEVERITIES = ["error", "warning", "note"];
const PIXELS = 380;
const dialog = $("all-languages");
const backs = $("all-backs");
/** @type {Column[]} */
let columns = [];
/** @type {Card | null} */
let card = null;
let timer = 0;

/** One language's faces and findings. */
class Column {
  /** @param {Language} language */
  constructor(language) {
    const { code, tag, name, english } = language;
    this.language = language;
    this.sides = { front: new Face(), back: new Face() };
    this.faces = html("div", { class: "faces" }, this.sides.front.element, this.sides.back.element);
    this.notes = html("div", {});
    this.tally = html("small", {});
    /** @type {any} */
    this.answer = null;
    const about = code ? english !== name && english : "the original";
    const names = [html("span", { lang: tag }, name), html("small", {}, about)];
    const heading = html("h3", {}, names, this.tally);
    this.element = html("section", { "aria-label": name }, heading, this.faces, this.notes);
    this.clear();
  }

  clear() {
    this.answer = null;
    for (const face of Object.values(this.sides)) face.clear("Reading…");
    fill(this.notes);
    fill(this.tally);
    this.draw();
  }

  /** @param {any} answer */
  take(answer) {
    if (JSON.stringify(answer) === JSON.stringify(this.answer)) return;
    this.answer = answer;
    /** @type {{failed?: Finding[], findings?: Finding[]}} */
    const { failed, findings = [] } = answer;
    const worst = SEVERITIES.find((kind) => findings.some(({ severity }) => severity === kind));
    this.tally.className = worst ?? "";
    fill(this.tally, !failed && (worst ? plural(findings.length, "finding") : "No findings"));
    const brief = findings.map((own) => ({ ...own, place: own.place.replace(/^[^,]*\//, "") }));
    fill(this.notes, failed && html("p", {}, "This can't be shown."), findingList(failed ?? brief));
    this.draw();
  }

  draw() {
    const { failed, faces, name } = this.answer ?? {};
    this.element.classList.toggle("broken", Boolean(failed));
    this.sides.back.element.hidden = backs.ariaPressed !== "true";
    for (const [side, face] of Object.entries(this.sides)) {
      if (!faces || face.element.hidden) continue;
      if (faces[side]) face.show(faces[side], PIXELS, `The ${side} of ${name}`);
      else face.clear(`No ${side}`);
    }
  }
}

const position = () => shown.findIndex((entry) => entry.card.index === card?.index);

const read = inTurn(async () => {
  clearTimeout(timer);
  const asked = card;
  for (const column of columns) {
    if (!dialog.open || document.hidden || !asked) break;
    const { code: language } = column.language;
    const answer = await ask("translated", { card: asked.index, key: asked.key, language });
    if (asked !== card) return;
    column.take(answer);
  }
  if (dialog.open) timer = setTimeout(read, INTERVAL);
});

function drawHeading() {
  const at = position();
  fill($("all-name"), card?.name);
  fill($("all-count"), at >= 0 && `${at + 1} of ${shown.length}`);
  $("all-previous").ariaDisabled = at <= 0;
  $("all-next").ariaDisabled = at === shown.length - 1;
  backs.hidden = !game.catalogue.backs;
}

function makeColumns() {
  columns = game.languages.map((language) => new Column(language));
  fill(
    $("all-columns"),
    columns.map(({ element }) => element),
  );
}

/** @param {Card | undefined} wanted */
function show(wanted) {
  if (!wanted || !game.languages.length) return;
  card = wanted;
  if (dialog.open) for (const column of columns) column.clear();
  else {
    makeColumns();
    dialog.showModal();
  }
  if (position() >= 0) moveTo(position());
  drawHeading();
  read();
}

/** @param {number} step */
const turn = (step) => show(shown[position() + step]?.card);

function flip() {
  backs.ariaPressed = String(backs.ariaPressed !== "true");
  for (const column of columns) column.draw();
}

/** @type {Card | undefined} */
let closeUp;
const showChosen = () => show($("close-up").open ? closeUp : cursorCard());

for (const id of ["compare", "close-up-compare"]) $(id).addEventListener("click", showChosen);
$("all-previous").addEventListener("click", () => turn(-1));
$("all-next").addEventListener("click", () => turn(1));
$("all-close").addEventListener("click", () => dialog.close());
backs.addEventListener("click", flip);
dialog.addEventListener("click", (/** @type {Event} */ { target }) => {
  if (target === dialog) dialog.close();
});
dialog.addEventListener("close", () => {
  if ($("close-up").open && card?.index !== closeUp?.index) tell("open", card);
});
addEventListener(
  "keydown",
  (event) => {
    if (isTyping(event.target) || event.ctrlKey || event.metaKey || event.altKey) return;
    const isFree = game.view === "cards" && !document.querySelector("dialog.asking");
    const actions = dialog.open
      ? { arrowleft: () => turn(-1), arrowright: () => turn(1), f: () => backs.hidden || flip() }
      : { a: isFree && showChosen };
    const action = Object(actions)[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  },
  { capture: true },
);
on("close-up", (opened) => {
  closeUp = opened;
});
on("switches", () => {
  for (const column of dialog.open ? columns : []) column.draw();
});
on("language", () => {
  if (!dialog.open) return;
  if (!game.languages.length) return dialog.close();
  makeColumns();
  read();
});
on("dealt", () => {
  if (!dialog.open || !card) return;
  /** @type {Card[]} */
  const cards = game.catalogue.cards;
  const { index, key } = card;
  card = [cards[index], ...cards].find((each) => each?.key === key) ?? cards[index] ?? null;
  if (!card) return dialog.close();
  drawHeading();
  read();
});
