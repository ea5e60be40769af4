// The cards on the table. Only the rows in sight exist, so a set of any size scrolls alike.

import { $, fill, html, plural } from "./elements.js";
import { Face } from "./face.js";
import { game, on, tell } from "./game.js";
import { lookOf, want } from "./looks.js";

const MARGIN = 28;
const GAP = 24;
const CAPTION = 62;

const table = $("table");
const tiles = new Map(); // by position among the cards shown
let shown = []; // each is { card, count }
let cursor = 0;
let drawnFrom = 0;
let grid = { columns: 1, width: 0, height: 0, left: 0, pitch: 1 };

/** With `sameChoice`, these are the same cards read again: pictures and scrolling stay. */
export function deal(entries, sameChoice) {
  shown = entries;
  cursor = sameChoice ? Math.max(0, Math.min(cursor, shown.length - 1)) : 0;
  if (!sameChoice) {
    for (const position of tiles.keys()) remove(position);
    table.scrollTop = 0;
  }
  measure();
}

export const cursorCard = () => shown[cursor]?.card;

export function moveTo(position) {
  cursor = Math.max(0, Math.min(position, shown.length - 1));
  const top = Math.floor(cursor / grid.columns) * grid.pitch;
  const least = top + grid.pitch + MARGIN - table.clientHeight;
  table.scrollTop = Math.min(top, Math.max(table.scrollTop, least));
  draw();
}

function measure() {
  if (!game.catalogue) return;
  const [across, down] = game.catalogue.size;
  const room = Math.max(60, table.clientWidth - 2 * MARGIN);
  const columns = Math.max(1, Math.round((room + GAP) / (Number($("zoom").value) + GAP)));
  const fitted = Math.floor((room + GAP) / columns - GAP);
  const width = Math.min(fitted, Math.round($("zoom").value * 1.4));
  const height = Math.round((width * down) / across);
  const left = MARGIN + Math.floor((room + GAP - columns * (width + GAP)) / 2);
  const first = (table.scrollTop / grid.pitch) * grid.columns;
  const moved = columns !== grid.columns || width !== grid.width;
  grid = { columns, width, height, left, pitch: height + CAPTION };
  const { style } = $("felt");
  style.height = `${Math.ceil(shown.length / columns) * grid.pitch + MARGIN}px`;
  style.setProperty("--tile-width", `${width}px`);
  style.setProperty("--tile-height", `${height}px`);
  style.setProperty("--w", across);
  style.setProperty("--h", down);
  if (moved) table.scrollTop = (first / columns) * grid.pitch;
  draw();
}

function remove(position) {
  tiles.get(position).element.remove();
  tiles.delete(position);
}

/** The position of the first card in sight, and of the one after the row below the last. */
function inSight() {
  const { columns, pitch } = grid;
  const top = Math.floor(table.scrollTop / pitch) * columns;
  const rows = Math.ceil(table.clientHeight / pitch) + 2;
  return [top, Math.min(shown.length, top + rows * columns)];
}

function draw() {
  if (!game.catalogue) return;
  const [top, to] = inSight();
  const from = Math.max(0, top - grid.columns);
  drawnFrom = top;
  for (const position of tiles.keys()) if (position < from || position >= to) remove(position);
  for (let position = from; position < to; position += 1) {
    if (!tiles.has(position)) tiles.set(position, makeTile(position));
    update(tiles.get(position), position);
  }
  if (tiles.has(cursor)) table.setAttribute("aria-activedescendant", `card-${cursor}`);
  else table.removeAttribute("aria-activedescendant");
  want("table", [...shown.slice(top, to), ...shown.slice(from, top)].map(({ card }) => card));
}

function makeTile(position) {
  const face = new Face();
  const caption = html("div", { class: "caption" });
  const onclick = () => {
    cursor = position;
    draw();
    tell("open", shown[position].card);
  };
  const attributes = { class: "tile", role: "option", id: `card-${position}`, onclick };
  const element = html("div", attributes, html("div", { class: "slot" }, face.element), caption);
  element.ariaPosInSet = position + 1;
  $("felt").append(element);
  return { element, face, caption };
}

function update(tile, position) {
  tile.element.dataset.card = shown[position].card.index;
  const entry = shown[position];
  const { card, count } = entry;
  const findings = game.byCard.get(card.index);
  const x = grid.left + (position % grid.columns) * (grid.width + GAP);
  const y = MARGIN / 2 + Math.floor(position / grid.columns) * grid.pitch;
  const spot = [x, y, position === cursor].join();
  if (tile.spot !== spot) {
    tile.spot = spot;
    tile.element.style.inset = `${y}px auto auto ${x}px`;
    tile.element.ariaSelected = position === cursor;
  }
  if (tile.entry !== entry || tile.findings !== findings) {
    Object.assign(tile, { entry, findings });
    tile.element.ariaSetSize = shown.length;
    const copies = html("span", { class: "count" }, `×${count}`);
    fill(tile.caption, html("p", {}, html("b", {}, card.name), copies), findings && brief(card, findings));
  }
  const look = lookOf(card);
  const side = game.switches.has("backs") ? "back" : "front";
  if (look?.[side]) tile.face.show(look[side], grid.width, `The ${side}`);
  else if (look) tile.face.clear(`No ${side}`);
}

function brief(card, findings) {
  const [{ severity, cell, line, message }] = findings;
  const place = cell ?? (line && `line ${line}`) ?? severity;
  const more = findings.length > 1 && `${plural(findings.length, "finding")}: `;
  const title = findings.map((finding) => `${finding.place}: ${finding.message}`).join("\n");
  const words = message.startsWith(`${card.name}: `) ? message.slice(card.name.length + 2) : message;
  return html("p", { class: `brief ${severity}`, title }, html("i", {}, place), more, words);
}

table.addEventListener("keydown", (event) => {
  const page = grid.columns * Math.max(1, Math.floor(table.clientHeight / grid.pitch));
  const step = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: cursor < grid.columns ? 0 : -grid.columns,
    ArrowDown: grid.columns,
    PageUp: -page,
    PageDown: page,
    Home: -Infinity,
    End: Infinity,
  }[event.key];
  if (!shown.length || event.altKey) return;
  if (step !== undefined) moveTo(cursor + step);
  else if (event.key === "Enter" || event.key === " ") tell("open", shown[cursor].card);
  else return;
  event.preventDefault();
});
table.addEventListener("scroll", () => inSight()[0] !== drawnFrom && draw(), { passive: true });
$("zoom").addEventListener("input", measure);
new ResizeObserver(() => requestAnimationFrame(measure)).observe(table);
on("looks findings switches", draw);
