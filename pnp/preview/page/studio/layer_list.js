// @ts-check
// The list of a template's layers, in the order of drawing.

import { canvas } from "./canvas.js";
import { reorder } from "./commands.js";
import { change, choose, design, liesIn, nameOf, parentOf, siblingsOf } from "./design_state.js";
import { html, on, redraw, symbol, tool } from "./page.js";

/** @typedef {import("./types.js").Layer} Layer */

export const layerList = html("div", {
  id: "layers",
  role: "tree",
  "aria-label": "Layers",
  "aria-multiselectable": "true",
});

/** @type {Map<string, boolean>} */
const opened = new Map(); // by the template and the layer's id
/** @type {Layer | null} */
let dragged = null;

/** @param {Layer} layer */
const keyOf = (layer) => `${design.view?.target} ${layer.id}`;
/** @param {Layer} layer */
const isOpen = (layer) => opened.get(keyOf(layer)) ?? layer.kind === "stack";
/** @type {(layers: Layer[]) => Layer[]} */
const visible = (layers) =>
  layers.flatMap((layer) => [layer, ...(isOpen(layer) ? visible(layer.children) : [])]);

/** @type {(layer: Layer, open: boolean) => void} */
function setOpen(layer, open) {
  opened.set(keyOf(layer), open);
  draw();
}

/** @param {string} id */
const rowOf = (id) => layerList.querySelector(`[data-id="${id}"]`);

/** @param {Layer} layer */
function rename(layer) {
  const row = rowOf(layer.id);
  const box = html("input", {
    type: "text",
    "aria-label": "Layer name",
    "data-focus": `layer/${layer.id}`,
  });
  box.value = layer.settings.name?.value ?? "";
  let isDone = false;
  const finish = (/** @type {boolean} */ keep) => {
    if (isDone) return;
    isDone = true;
    if (keep) change("Rename", [{ do: "rename", layers: [layer.id], value: box.value }]);
    setTimeout(draw);
  };
  box.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    event.stopPropagation();
    if (event.key === "Enter" || event.key === "Escape") finish(event.key === "Enter");
  });
  box.addEventListener("blur", () => finish(true));
  row?.querySelector(".name").replaceWith(box);
  box.select();
}

/** @type {(layer: Layer, event: MouseEvent | KeyboardEvent) => void} */
function pick({ id }, event) {
  const others = design.selected.filter((each) => each !== id);
  const adds = event.shiftKey || event.ctrlKey || event.metaKey;
  choose(
    adds
      ? design.selected.includes(id) && event.type === "click"
        ? others
        : [...others, id]
      : [id],
  );
}

/** @param {Layer} layer */
const toggleHidden = (layer) =>
  change(layer.hidden ? "Show" : "Hide", [
    { do: "hide", layers: [layer.id], value: !layer.hidden },
  ]);

/** @type {(layer: Layer, event: KeyboardEvent) => void} */
function pressKey(layer, event) {
  const rows = visible(design.view?.layers ?? []);
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const next = step && rows[rows.indexOf(layer) + step];
  if (step && event.altKey) reorder(step);
  else if (next) {
    pick(next, event);
    rowOf(next.id)?.focus();
  } else if (event.key === "ArrowRight" || event.key === "ArrowLeft")
    setOpen(layer, event.key === "ArrowRight");
  else if (event.key === " ") pick(layer, event);
  else if (event.key === "h") toggleHidden(layer);
  else if (event.key === "Enter") {
    if (!design.selected.includes(layer.id)) choose([layer.id]);
    canvas.focus();
  } else return;
  event.preventDefault();
}

/**
 * Say where a dragged layer would go: before this row, after it or into it.
 * @type {(layer: Layer, event: DragEvent) => string}
 */
function dropPlace(layer, event) {
  const { top, height } = rowOf(layer.id).getBoundingClientRect();
  const share = (event.clientY - top) / height;
  if (["group", "stack"].includes(layer.kind) && share > 0.3 && share < 0.7) return "into";
  return share < 0.5 ? "before" : "after";
}

/** @type {(layer: Layer, event: DragEvent) => void} */
function drop(layer, event) {
  const [place, row] = [dropPlace(layer, event), siblingsOf(layer)];
  const below =
    place === "into" ? undefined : place === "before" ? layer : row[row.indexOf(layer) + 1];
  const parent = place === "into" ? layer : parentOf(layer);
  if (dragged && dragged !== layer && dragged !== below) {
    change("Reorder", [
      { do: "place", layers: [dragged.id], parent: parent?.id, below: below?.id },
    ]);
  }
  draw();
}

/** @type {(layer: Layer, isFocusable: boolean) => any} */
function layerRow(layer, isFocusable) {
  const { id, children, hidden } = layer;
  const name = nameOf(layer);
  const stopping = (/** @type {() => unknown} */ act) => (/** @type {Event} */ event) => {
    event.stopPropagation();
    act();
  };
  const inert = { tabindex: -1, "data-focus": null };
  const fold = children.length
    ? tool(
        isOpen(layer) ? "down" : "next",
        `Open or shut ${name}`,
        stopping(() => setOpen(layer, !isOpen(layer))),
        inert,
      )
    : html("span", { class: "tool" });
  const eye = tool(
    hidden ? "hidden" : "shown",
    `${hidden ? "Show" : "Hide"} ${name}`,
    stopping(() => toggleHidden(layer)),
    { ...inert, class: "tool eye" },
  );
  const isInherited = layer.file !== design.view?.files[0];
  const note = layer.panel ? "panel" : isInherited ? layer.file.split("/").pop() : "";
  const row = html(
    "div",
    {
      class: `layer-row${hidden ? " hidden" : ""}${layer.shown ? "" : " absent"}`,
      role: "treeitem",
      draggable: "true",
      tabindex: isFocusable ? 0 : -1,
      title: layer.shown || hidden ? null : "Nothing of it shows on this card",
      "aria-label": name,
      "aria-level": id.split(".").length,
      "aria-selected": design.selected.includes(id),
      "aria-expanded": children.length ? isOpen(layer) : null,
      "data-id": id,
      "data-focus": `layer/${id}`,
      "--depth": id.split(".").length - 1,
      onclick: (/** @type {MouseEvent} */ event) => {
        if (event.target instanceof HTMLInputElement) return;
        if (event.detail === 2) rename(layer);
        else pick(layer, event);
      },
      onkeydown: (/** @type {KeyboardEvent} */ event) => pressKey(layer, event),
      ondragstart: (/** @type {DragEvent} */ event) => {
        dragged = layer;
        event.dataTransfer?.setData("application/x-layer", id);
      },
      ondragend: () => {
        dragged = null;
      },
      ondragover: (/** @type {DragEvent} */ event) => {
        if (dragged) row.dataset.drop = dropPlace(layer, event);
      },
      ondragleave: () => delete row.dataset.drop,
      ondrop: (/** @type {DragEvent} */ event) => drop(layer, event),
    },
    [fold, symbol(layer.kind), html("span", { class: "name" }, name), html("small", {}, note), eye],
  );
  return row;
}

function draw() {
  const chosen = design.selected.flatMap((id) => design.layers.get(id) ?? []);
  const hadFocus = layerList.contains(document.activeElement);
  const rows = visible(design.view?.layers ?? []);
  const current = rows.find(({ id }) => id === chosen.at(-1)?.id) ?? rows[0];
  redraw(
    layerList,
    rows.map((layer) => layerRow(layer, layer === current)),
  );
  if (hadFocus && current && chosen.length) rowOf(current.id).focus();
}

function reveal() {
  const chosen = design.selected.flatMap((id) => design.layers.get(id) ?? []);
  for (const layer of design.layers.values()) {
    if (chosen.some((inner) => liesIn(inner, layer))) opened.set(keyOf(layer), true);
  }
  draw();
  rowOf(design.selected.at(-1) ?? "")?.scrollIntoView({ block: "nearest" });
}

on("design selection", reveal);
on("rename", () => {
  const layer = design.layers.get(design.selected[0]);
  if (layer) rename(layer);
});
