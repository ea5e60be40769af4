// @ts-check
// What can be done to the selected layers, by a button or by a key.

import { zoomBy } from "./canvas.js";
import {
  change,
  changeSelected,
  choose,
  design,
  moveOf,
  parentOf,
  selection,
  siblingsOf,
} from "./design_state.js";
import { bounds, MM, outlineOf } from "./geometry.js";
import { game, isTyping, tell } from "./page.js";
import { ask, complain } from "./server.js";

/** @typedef {import("./types.js").Point} Point */
/** @typedef {import("./types.js").Layer} Layer */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CLIPBOARD = "copied layers";

/** @type {Point} */
let nudged = [0, 0]; // by keys that were pressed while an edit was on its way

const placed = () => selection().filter((layer) => layer.copies.length);

/** @type {(layer: Layer, axis: number, by: number) => object} */
const shift = (layer, axis, by) => moveOf(layer, axis ? [0, by] : [by, 0]);

/**
 * Line the layers up with each other or, if there is just one, with the safe zone.
 * @param {number} axis
 * @param {number} share
 */
export function align(axis, share) {
  change("Align", () => {
    const { safe = 0, face } = design.view ?? {};
    const layers = placed();
    const [width, height] = face?.size ?? [0, 0];
    const whole =
      layers.length > 1
        ? bounds(layers.flatMap(outlineOf))
        : [safe, safe, width - 2 * safe, height - 2 * safe];
    return layers.map((layer) => {
      const box = bounds(outlineOf(layer));
      return shift(
        layer,
        axis,
        whole[axis] - box[axis] + (whole[axis + 2] - box[axis + 2]) * share,
      );
    });
  });
}

/**
 * Make the gaps between the layers equal.
 * @param {number} axis
 */
export function spread(axis) {
  change("Spread", () => {
    const items = placed().map((layer) => ({ layer, box: bounds(outlineOf(layer)) }));
    items.sort((a, b) => a.box[axis] - b.box[axis]);
    const whole = bounds(placed().flatMap(outlineOf));
    const taken = items.reduce((sum, { box }) => sum + box[axis + 2], 0);
    let at = whole[axis];
    return items.map(({ layer, box }) => {
      const move = shift(layer, axis, at - box[axis]);
      at += box[axis + 2] + (whole[axis + 2] - taken) / (items.length - 1);
      return move;
    });
  });
}

/**
 * Move the selected layer one place later or earlier in the order of drawing.
 * @param {number} step
 */
export function reorder(step) {
  change("Reorder", () => {
    const [layer] = selection();
    const row = layer ? siblingsOf(layer).filter(({ panel }) => panel === layer.panel) : [];
    const other = row[row.indexOf(layer) + step];
    if (!other) return [];
    const below = step < 0 ? other : row[row.indexOf(other) + 1];
    if (layer.panel && !below)
      return [{ do: "place", layers: [other.id], parent: parentOf(layer)?.id, below: layer.id }];
    return [{ do: "place", layers: [layer.id], parent: parentOf(layer)?.id, below: below?.id }];
  });
}

export function takeOut() {
  changeSelected("Take out", { do: "place" });
}

export const duplicate = () => changeSelected("Duplicate", { do: "duplicate" });
export const remove = () => changeSelected("Delete", { do: "delete" });
export const group = () => changeSelected("Group", { do: "group" });
export const stack = () => changeSelected("Stack", { do: "stack" });

async function copy() {
  const { layers, failed } = await ask("copy", { ...design.wanted, layers: design.selected });
  if (failed) complain("Nothing was copied.", failed);
  else if (layers.length) sessionStorage.setItem(CLIPBOARD, JSON.stringify(layers));
  return !failed;
}

let copying = Promise.resolve(true);

async function paste() {
  await copying;
  const pasted = JSON.parse(sessionStorage.getItem(CLIPBOARD) ?? "[]");
  if (pasted.length) change("Paste", [{ do: "paste", pasted }]);
}

/** @param {KeyboardEvent} event */
function nudge({ key, shiftKey, altKey }) {
  const step = (shiftKey ? 5 : altKey ? 0.1 : 0.5) * MM;
  nudged = [nudged[0] + ARROWS[key][0] * step, nudged[1] + ARROWS[key][1] * step];
  const changes = () => {
    const by = nudged;
    nudged = [0, 0];
    return by.some(Boolean) ? placed().map((layer) => moveOf(layer, by)) : [];
  };
  change("Nudge", changes, `nudge ${design.selected}`);
}

/** @type {Record<string, (event: KeyboardEvent) => unknown>} */
const WITH_CONTROL = {
  c: () => {
    copying = copy();
  },
  x: async () => (await copy()) && remove(),
  v: paste,
  d: duplicate,
  g: (event) => (event.shiftKey ? stack() : group()),
  a: () => choose(design.view?.layers.map(({ id }) => id) ?? []),
  "]": () => reorder(1),
  "[": () => reorder(-1),
};
/** @type {Record<string, (event: KeyboardEvent) => unknown>} */
const ALONE = {
  delete: remove,
  backspace: remove,
  escape: () =>
    choose(
      selection()
        .flatMap((layer) => parentOf(layer)?.id ?? [])
        .slice(0, 1),
    ),
  f2: () => tell("rename"),
  "+": () => zoomBy(1.25),
  "=": () => zoomBy(1.25),
  "-": () => zoomBy(0.8),
  0: () => zoomBy(0),
};

document.addEventListener("keydown", (event) => {
  const isBusy =
    design.isDragging || isTyping(event.target) || document.querySelector("dialog[open]");
  if (game.view !== "design" || isBusy || event.defaultPrevented) return;
  const isControl = event.ctrlKey || event.metaKey;
  const isNudge =
    event.key in ARROWS &&
    !isControl &&
    /** @type {Element} */ (event.target).matches("#canvas, body");
  const command = isNudge ? nudge : (isControl ? WITH_CONTROL : ALONE)[event.key.toLowerCase()];
  if (!command) return;
  event.preventDefault();
  command(event);
});
