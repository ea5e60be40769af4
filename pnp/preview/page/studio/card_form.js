// @ts-check
// One card's cells as a form beside its picture, its art, and new cards and columns.

import { mayChangeArt, translationRows } from "./card_translations.js";
import { row } from "./controls.js";
import { cellLink, sendToShared, sharedNote } from "./links.js";
import {
  $,
  acceptFiles,
  button,
  fill,
  findingList,
  game,
  html,
  inTurn,
  on,
  redraw,
  select,
  showDialog,
  tell,
} from "./page.js";
import { ask, complain, edit, upload, whenSaved } from "./server.js";

/** @typedef {{index: number, key: string, place: string}} Card */
/** @typedef {{column: string, text: string, cell: string, fixed: string | null, control: string, options: string[]}} Cell */
/** @typedef {{box: import("./types.js").Box, crop: import("./types.js").Box, zoom: number}} Art */

const TYPES = [
  ["text", "Text"],
  ["integer", "Whole number"],
  ["number", "Number"],
  ["boolean", "Yes or no"],
  ["color", "Colour"],
  ["image", "Picture"],
];

const form = html("div", { id: "card-form" });
const artFrame = html("div", {
  id: "art-frame",
  tabindex: 0,
  role: "application",
  title: "Drag to move the picture",
  "aria-label": "The card's picture. Arrow keys move it.",
});
/** @type {Card | null} */
let card = null;
/** @type {Art | null} */
let art = null;

/** @param {Card} which */
const named = (which) => ({ card: which.index, key: which.key });

/**
 * Open the card that an edit made, once the page knows of it.
 * @param {{card: number | null, edition: string} | null} answer
 */
function openWhenRead(answer) {
  let isWaiting = answer?.card != null;
  const open = () => {
    const found = isWaiting && game.catalogue.cards[answer?.card ?? -1];
    if (!found) return;
    isWaiting = false;
    tell("open", found);
  };
  if (game.catalogue.edition === answer?.edition) open();
  else on("catalogue", open);
}

/** @type {(like: Card | undefined, isCopy: boolean) => Promise<void>} */
async function addCard(like, isCopy) {
  if (!like)
    return complain("Type the first card in your spreadsheet; the studio follows its pattern.");
  const title = isCopy ? "Duplicate a card" : "Add a card";
  if (sendToShared(title, [like])) return;
  openWhenRead(await edit("add-card", () => ({ title, ...named(like), is_copy: isCopy })));
}

export function addColumn() {
  if (sendToShared("A new column", game.catalogue?.cards ?? [])) return;
  showDialog("A new column", (close) => {
    const header = html("input", {
      type: "text",
      "aria-label": "Its header",
      placeholder: "Its header",
      required: "",
    });
    const type = select(TYPES, "text", () => {}, { "aria-label": "What it holds" });
    const onsubmit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      if (
        await edit("add-column", () => ({
          title: "Add a column",
          header: header.value,
          type: type.value,
        }))
      )
        close(true);
    };
    return html(
      "form",
      { class: "pair", onsubmit },
      header,
      type,
      html("button", { class: "primary" }, "Add"),
    );
  });
}

/** @type {(which: Card, title: string, what: object) => Promise<unknown>} */
const changeArt = (which, title, what) =>
  edit("change-art", () => ({ title, run: `${title} ${which.key}`, ...named(which), ...what }));

/** @type {(which: Card, file: File) => Promise<void>} */
async function dropArt(which, file) {
  if (!(await mayChangeArt())) return;
  const picture = (await upload(file))?.picture;
  if (picture) await changeArt(which, "Change the picture", { picture });
}

/** @type {(which: Card, cell: Cell) => any} */
function cellRow(which, cell) {
  const { column, text, fixed, control, options } = cell;
  const entry = {
    key: column,
    label: column,
    control: control === "number" ? "text" : control,
    options,
  };
  /** @param {any} next */
  const commit = async (next) => {
    const value = String(next ?? "");
    const details = () =>
      value === cell.text
        ? null
        : { title: `Change ${column}`, ...named(which), column, value, was: cell.text };
    const answer = await edit("change-cell", details, ({ card: index, key, is_left_out }) => {
      cell.text = value;
      if (key !== null) Object.assign(which, { index, key });
      if (!is_left_out) return;
      $("close-up").close();
      complain(`${which.key} has no copies now, so it isn't shown. Undo brings it back.`);
    });
    if (!answer) draw();
  };
  const subject = { entry, value: text || null, commit, id: `cell/${column}` };
  const tools = html("span", { class: "place" }, cell.cell);
  return row(subject, fixed ? { inner: html("span", {}, text), tools, note: fixed } : { tools });
}

/** @type {(shared: import("./links.js").Shared, cell: Cell) => any} */
function sharedRow(shared, { column, text, cell }) {
  const entry = { key: column, label: column, control: "" };
  const subject = { entry, value: text || null, commit() {}, id: "" };
  const inner = html("span", { class: "shared-cell" }, text);
  return row(subject, { inner, tools: cellLink(shared, cell) });
}

function placeArtFrame() {
  const face = $("close-up-faces").querySelector(".face");
  artFrame.hidden = !art?.box;
  if (!art?.box) return;
  face.append(artFrame);
  for (const [index, name] of ["--x", "--y", "--wide", "--high"].entries())
    artFrame.style.setProperty(name, art.box[index]);
}

/** @param {Card} which */
function artRow(which) {
  if (!art) return null;
  if (!art.box) return html("p", { class: "hint" }, "Drop a picture on the card to give it art.");
  const slider = html("input", {
    type: "range",
    min: 1,
    max: 4,
    step: 0.05,
    "aria-label": "Zoom the picture",
    "data-focus": "art zoom",
  });
  slider.value = art.zoom;
  slider.addEventListener("change", () =>
    changeArt(which, "Zoom the picture", { zoom: Number(slider.value) }),
  );
  const subject = { entry: { key: "picture_zoom", control: "" }, value: 1, commit() {}, id: "" };
  return row(subject, { inner: slider, note: "Drag the picture on the card to move it." });
}

const draw = inTurn(async () => {
  await whenSaved();
  const shown = card;
  if (!shown || !$("close-up").open) return;
  const which = { ...shown };
  const answer = await ask("card", named(which));
  if (shown !== card) return;
  if (answer.failed?.[0].code === "unknown-card") return; // renamed, as the next reading will say
  if (answer.failed) return fill(form, findingList(answer.failed));
  const { shared, cells } = answer;
  art = shared ? null : answer.art;
  placeArtFrame();
  const translated = (/** @type {Cell} */ cell) =>
    translationRows(answer, cell, () => named(which), draw);
  if (shared) {
    const rows = cells.map((/** @type {Cell} */ cell) => [
      sharedRow(shared, cell),
      translated(cell),
    ]);
    return redraw(form, sharedNote(shared), rows);
  }
  const actions = [
    button("Duplicate", () => addCard(which, true), { "data-focus": "duplicate" }),
    button("New card", () => addCard(which, false), { "data-focus": "new card" }),
    button("New column", addColumn, { "data-focus": "new column" }),
  ];
  redraw(
    form,
    cells.map((/** @type {Cell} */ cell) => [cellRow(which, cell), translated(cell)]),
    artRow(which),
    html("p", { class: "pair actions" }, actions),
  );
});

/**
 * Move the picture by a share of its window.
 * @param {number[]} shares
 */
function panArt(shares) {
  if (!card || !art) return;
  const { crop } = art;
  const focus = shares.map((share, axis) => crop[axis] + crop[axis + 2] * (0.5 - share));
  return changeArt(card, "Move the picture", { focus });
}

/** @param {PointerEvent} down */
function dragArt(down) {
  const { width, height } = artFrame.getBoundingClientRect();
  const listening = new AbortController();
  const picture = artFrame.parentNode.querySelector(".picture img");
  const ghost = picture?.cloneNode();
  const [whole, own] = [picture, artFrame].map((element) => element?.getBoundingClientRect());
  /** @param {PointerEvent} event */
  const move = (event) => {
    if (!ghost) return;
    const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
    const edges = [
      own.top - whole.top,
      whole.right - own.right,
      whole.bottom - own.bottom,
      own.left - whole.left,
    ];
    Object.assign(ghost.style, {
      width: `${whole.width}px`,
      translate: `${x - edges[3]}px ${y - edges[0]}px`,
      clipPath: `inset(${edges.join("px ")}px)`,
    });
    fill(artFrame, ghost);
  };
  /** @param {PointerEvent} event */
  const end = async (event) => {
    listening.abort();
    const shares = [
      (event.clientX - down.clientX) / width,
      (event.clientY - down.clientY) / height,
    ];
    if (Math.hypot(...shares) > 0.01) await panArt(shares);
    fill(artFrame);
  };
  artFrame.setPointerCapture(down.pointerId);
  artFrame.addEventListener("pointermove", move, { signal: listening.signal });
  artFrame.addEventListener("pointerup", end, { signal: listening.signal });
}

export function buildCardForm() {
  $("close-up-notes").after(form);
  const adders = [
    button("New card", () => addCard(game.catalogue.cards.at(-1), false)),
    button("New column", addColumn),
  ];
  $("switches").before(html("span", { class: "pair" }, adders));
  acceptFiles($("close-up-faces"), (file) => card && dropArt(card, file));
  acceptFiles($("table"), (file, { target }) => {
    const tile = /** @type {HTMLElement | null} */ (
      /** @type {Element} */ (target).closest("[data-card]")
    );
    if (tile) dropArt(game.catalogue.cards[Number(tile.dataset.card)], file);
    else complain("Drop the picture on one of the cards.");
  });
  artFrame.addEventListener("pointerdown", dragArt);
  artFrame.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    const move = {
      ArrowLeft: [-0.05, 0],
      ArrowRight: [0.05, 0],
      ArrowUp: [0, -0.05],
      ArrowDown: [0, 0.05],
    }[event.key];
    if (!move) return;
    event.stopPropagation();
    panArt(move);
  });
}

on("close-up", (shown) => {
  if (shown.place !== card?.place && shown.key !== card?.key) {
    art = null;
    placeArtFrame();
    fill(form);
  }
  card = shown;
  draw();
});
on("assets", draw);
