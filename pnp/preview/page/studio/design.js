// @ts-check
// The Design view: what to design, the tools, the columns, and the strip of the hardest cards.

import { canvas, pictureUrl, pointOf, zoomBy } from "./canvas.js";
import { align, duplicate, group, remove, reorder, spread, stack } from "./commands.js";
import {
  change,
  changeSelected,
  choose,
  design,
  readOutline,
  selection,
  show,
} from "./design_state.js";
import { editionNote } from "./edition_notes.js";
import { inspector } from "./inspector.js";
import { layerList } from "./layer_list.js";
import {
  $,
  acceptFiles,
  askName,
  button,
  fill,
  findingList,
  html,
  inTurn,
  on,
  plural,
  redraw,
  select,
  tell,
  tool,
} from "./page.js";
import { layersAt } from "./pointer.js";
import { ask, complain, edit, upload } from "./server.js";

/** @typedef {import("./types.js").Finding} Finding */

const COLUMN_TYPE = "application/x-column";
const STRIP_DELAY = 150; // milliseconds, so that the next drag comes first
const STRIP_PIXELS = 96;
/** @type {Record<string, string>} */
const KIND_NAMES = { qr: "QR code", image: "Picture", path: "Shape" };

const chooser = html("div", { class: "pair" });
const adders = html("div", { class: "adders", role: "group", "aria-label": "Add a layer" });
const columns = html("div", { class: "columns-list" });
const tools = html("div", { class: "bar", role: "toolbar", "aria-label": "Arrange" });
const zoom = button("Fit", () => zoomBy(0), { class: "quiet", title: "Fit the window (0)" });
const turner = html("div", { class: "turner-row" });
const strip = html("div", { id: "strip", "aria-label": "The hardest cards" });
const misfits = html("span", { id: "misfits", role: "status" });
const notice = html("div", { class: "notice" });
let stripTimer = 0;

/** @type {(title: string, what: object) => Promise<unknown>} */
async function add(title, what) {
  const answer = await change(title, [{ do: "add", ...what }]);
  canvas.focus();
  return answer;
}

const NAMED_PARTS = ["pile", "token", "tile", "board", "standee", "die"];

/** @param {string} what */
async function addFace(what) {
  const name = NAMED_PARTS.includes(what) ? await askName(`A new ${what}`) : "";
  const answer =
    name !== null && (await edit("add-face", () => ({ title: `Add a ${what}`, what, name })));
  if (!answer) return drawChooser();
  await readOutline();
  const { targets } = await ask("outline");
  show(
    targets.find((/** @type {{id: string}} */ { id }) => id.endsWith(`:${answer.template}`))?.id,
    null,
  );
}

function drawChooser() {
  const { targets, in_project: isProject } = design.outline;
  const lacks = (/** @type {string} */ what) =>
    !targets.some(({ id }) => id.startsWith(`${what}:`));
  const news =
    isProject && targets.length ? [...["back", "cover"].filter(lacks), ...NAMED_PARTS] : [];
  const options = [
    ...targets.map(({ id, title }) => [id, title]),
    ...news.map((what) => [`+${what}`, `Add a ${what}…`]),
  ];
  const pick = (/** @type {string} */ id) =>
    id.startsWith("+") ? addFace(id.slice(1)) : show(id, design.wanted.card);
  redraw(
    chooser,
    select(options, design.view?.target ?? "", pick, {
      "aria-label": "What to design",
      "data-focus": "target",
    }),
  );
}

function drawAdders() {
  /** @type {string[]} */
  const kinds = design.forms?.kinds ?? [];
  redraw(
    adders,
    kinds.map((kind) =>
      tool(kind, `Add ${KIND_NAMES[kind] ?? kind}`, () => add("Add a layer", { kind })),
    ),
  );
  const chips = design.outline.columns.map(({ name, label }) => {
    const ondragstart = (/** @type {DragEvent} */ event) =>
      event.dataTransfer?.setData(COLUMN_TYPE, name);
    const attributes = {
      class: "chip",
      draggable: "true",
      ondragstart,
      title: `Drag ${label} onto the card`,
    };
    return button(label, () => add(`Add ${label}`, { field: name }), attributes);
  });
  fill(
    columns,
    design.view?.side && [
      html("h4", {}, "Columns: drag one onto the card"),
      html("div", {}, chips),
    ],
  );
}

function drawTools() {
  const count = selection().length;
  /** @type {(name: string, title: string, least: number, act: () => unknown) => any} */
  const needing = (name, title, least, act) =>
    tool(name, title, act, { disabled: count < least ? "" : null });
  const aligners = [
    ["left", "center", "right"],
    ["top", "middle", "bottom"],
  ].map((names, axis) =>
    names.map((name, index) => needing(name, `Align ${name}`, 1, () => align(axis, index / 2))),
  );
  const sets = [
    aligners,
    [
      needing("across", "Spread across", 3, () => spread(0)),
      needing("along", "Spread down", 3, () => spread(1)),
    ],
    [
      needing("group", "Group (Ctrl+G)", 1, group),
      needing("stack", "Stack (Ctrl+Shift+G)", 2, stack),
    ],
    [
      needing("up", "Draw earlier (Ctrl+[)", 1, () => reorder(-1)),
      needing("down", "Draw later (Ctrl+])", 1, () => reorder(1)),
    ],
    [
      needing("duplicate", "Duplicate (Ctrl+D)", 1, duplicate),
      needing("delete", "Delete", 1, remove),
    ],
    [
      tool("minus", "Zoom out", () => zoomBy(0.8)),
      zoom,
      tool("plus", "Zoom in", () => zoomBy(1.25)),
    ],
  ];
  redraw(
    tools,
    sets.map((set) => html("span", {}, set)),
  );
}

function drawTurner() {
  const { view } = design;
  if (view?.card == null) return fill(turner);
  const turn = (/** @type {number} */ way) => () => show(view.target, view.neighbours[way]);
  const name = html(
    "span",
    {},
    html("b", {}, view.card_name),
    html("small", {}, view.card_number.join(" of ")),
  );
  redraw(
    turner,
    tool("previous", "Previous card", turn(0)),
    name,
    tool("next", "Next card", turn(1)),
  );
}

const drawStrip = inTurn(async () => {
  const { view } = design;
  const tiles = [];
  for (const [card, name, why] of view?.side === "front" ? view.hardest : []) {
    const { face } = await ask("face", { target: view?.target, card });
    if (view !== design.view || design.isDragging) return;
    if (!face) continue;
    const image = html("img", { src: pictureUrl(face, STRIP_PIXELS / face.size[1]), alt: "" });
    await image.decode().catch(() => {});
    const attributes = {
      title: name,
      class: face.flaws.length ? "misfit" : null,
      "aria-pressed": card === view?.card,
      "data-focus": `card/${card}`,
    };
    tiles.push(
      button([image, html("small", {}, why)], () => show(view?.target ?? null, card), attributes),
    );
  }
  redraw(strip, tiles);
});

function drawNotice() {
  const [first] = design.failed;
  $("view-design").classList.toggle("empty", Boolean(first) && !design.view);
  if (first?.code !== "no-template") return fill(notice, findingList(design.failed));
  const start = design.outline.in_project
    ? button("Make a design from the playtest layout", () => addFace("front"), { class: "primary" })
    : button("Choose a design for them", () => tell("start"), { class: "primary" });
  fill(notice, html("h2", {}, "These cards have no design yet"), start);
}

/** @type {(file: File, event: DragEvent) => Promise<void>} */
async function dropFile(file, event) {
  const at = pointOf(event);
  const { picture, font } = (await upload(file)) ?? {};
  if (picture)
    add("Add a picture", { kind: "image", at, settings: { src: picture, fit: "contain" } });
  if (!font) return;
  const words = [...layersAt(at), ...selection()].find(({ kind }) => kind === "text");
  if (!words)
    return complain(
      `${font} is now in the list of fonts. Drop a font on some text to use it there.`,
    );
  choose([words.id]);
  changeSelected("Change font", { do: "set", key: "font", value: font });
}

/** @param {Finding} finding */
async function goTo({ file, line, cards }) {
  const own = design.outline.targets.filter(({ files }) => files.includes(file ?? ""));
  const target = own.find(({ id }) => id === design.view?.target) ?? own[0];
  const reach = () => {
    const layers = [...design.layers.values()].flatMap((layer) => {
      const lines = layer.lines.filter(([name, at]) => name === file && at <= (line ?? 0));
      return lines.map(([, at]) => ({ at, id: layer.id }));
    });
    choose(
      layers
        .sort((a, b) => b.at - a.at)
        .slice(0, 1)
        .map(({ id }) => id),
    );
  };
  await new Promise((resolve) => setTimeout(resolve)); // the view changes first
  await show(target?.id ?? null, cards?.[0] ?? null);
  if (design.view?.files.includes(file ?? "")) reach();
  else setTimeout(reach, 300);
}

export function buildDesignView() {
  const note = editionNote(
    (edition, original) =>
      `Design shows and changes the original, in ${original}. See the ${edition} cards in Cards.`,
  );
  const order = html("h4", {}, "Layers, the last on top");
  const side = html("aside", { id: "design-side" }, chooser, adders, order, layerList, columns);
  const foot = html("div", { class: "design-foot" }, html("div", {}, turner, misfits), strip);
  fill(
    $("view-design"),
    side,
    html("div", { id: "design-stage" }, note, tools, notice, canvas, foot),
    inspector,
  );
  acceptFiles(canvas, dropFile);
  canvas.addEventListener("drop", (/** @type {DragEvent} */ event) => {
    const field = event.dataTransfer?.getData(COLUMN_TYPE);
    if (field) add("Add a column", { field, at: pointOf(event) });
  });
  drawTools();
}

on("design outline", () => {
  drawChooser();
  drawAdders();
  drawTurner();
  drawNotice();
});
on("design selection", drawTools);
on("design drawn", () => {
  clearTimeout(stripTimer);
  stripTimer = setTimeout(drawStrip, STRIP_DELAY);
});
on("zoom", (factor) => fill(zoom, factor === 1 ? "Fit" : `${Math.round(factor * 100)}%`));
on("news", ({ misfits: count, checked, progress }) => {
  const isCounted = checked || (progress && progress[0] === progress[1]);
  const open = () => $("report").hidden && $("tally").click();
  const words = count === 1 ? "1 card doesn't fit" : `${plural(count, "card")} don't fit`;
  fill(
    misfits,
    count
      ? button(words, open, { class: "quiet error" })
      : isCounted
        ? "Every card fits"
        : "Checking the cards…",
  );
});
on("go-design", goTo);
