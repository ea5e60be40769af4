// @ts-check
// The template that is being designed, what is selected in it, and the edits to it.

import { keep, kept } from "../kept.js";
import { unturn } from "./geometry.js";
import { game, inTurn, on, tell } from "./page.js";
import { ask, complain, edit } from "./server.js";

/** @typedef {import("./types.js").Layer} Layer */
/** @typedef {import("./types.js").DesignView} DesignView */

export const design = {
  /** @type {DesignView | null} */
  view: null,
  /** @type {import("./types.js").Finding[]} */
  failed: [],
  /** @type {Map<string, Layer>} */
  layers: new Map(),
  /** @type {string[]} */
  selected: [],
  /** @type {{target: string | null, card: number | null}} */
  wanted: { target: null, card: null },
  /** @type {{in_project: boolean, targets: {id: string, title: string, files: string[]}[], columns: import("./types.js").Column[]}} */
  outline: { in_project: true, targets: [], columns: [] },
  /** @type {any} */
  forms: null,
  isDragging: false,
};

let arrangements = 0; // after each, a layer's id may be another layer's
let edits = 0; // an answer that was asked for before the last edit is out of date

/** @type {(layers: Layer[]) => Layer[]} */
const flatten = (layers) => layers.flatMap((layer) => [layer, ...flatten(layer.children)]);

/** @param {Layer} layer */
export const parentOf = (layer) => design.layers.get(layer.id.split(".").slice(0, -1).join("."));

/** @param {Layer} layer */
export const siblingsOf = (layer) => parentOf(layer)?.children ?? design.view?.layers ?? [];

/** @type {(inner: Layer, outer: Layer) => boolean} */
export const liesIn = (inner, outer) => inner.id.startsWith(`${outer.id}.`);

/** Give the selected layers, but for any that lies in another of them. */
export function selection() {
  const layers = design.selected.flatMap((id) => design.layers.get(id) ?? []);
  return layers.filter((layer) => !layers.some((other) => liesIn(layer, other)));
}

/** @param {Layer} layer */
export function nameOf({ settings, kind }) {
  const words = String(settings.text?.value ?? settings.src?.value ?? "")
    .replace(/\{\{|\}\}/g, "")
    .trim();
  const own = { qr: "QR code" }[kind] ?? kind[0].toUpperCase() + kind.slice(1);
  return String(settings.name?.value ?? (words.length && words.length < 26 ? words : own));
}

/** @param {string[]} ids */
export function choose(ids) {
  design.selected = ids;
  tell("selection");
}

/** @param {Map<string, Layer>} layers */
const idsOf = (layers) => [...layers.values()].map(({ id, kind }) => id + kind).join();

/**
 * Find the selected layers by their kinds and names, after an undo or a change made outside.
 * @param {Map<string, Layer>} old
 */
function foundAgain(old) {
  return design.selected.flatMap((id) => {
    const was = old.get(id);
    const alike = [...design.layers.values()].filter(
      (layer) => was && layer.kind === was.kind && nameOf(layer) === nameOf(was),
    );
    return alike.length === 1 ? [alike[0].id] : [];
  });
}

/** @param {DesignView} view */
function take(view) {
  const isSame =
    JSON.stringify({ ...view, history: 0 }) === JSON.stringify({ ...design.view, history: 0 });
  if (isSame && !design.failed.length) return;
  const isOther = view.target !== design.view?.target;
  const old = design.layers;
  Object.assign(design, { view, failed: [], wanted: { target: view.target, card: view.card } });
  design.layers = new Map(flatten(view.layers).map((layer) => [layer.id, layer]));
  const isRearranged = isOther || idsOf(old) !== idsOf(design.layers);
  if (isRearranged || view.selected) arrangements += 1;
  design.selected =
    view.selected ?? (isOther ? [] : isRearranged ? foundAgain(old) : design.selected);
  delete view.selected;
  keep("design", design.wanted);
  tell("design");
}

export const refresh = inTurn(async () => {
  if (game.view !== "design" || design.isDragging) return;
  const [before, wanted] = [edits, design.wanted];
  const answer = await ask("design", wanted);
  if (before !== edits || wanted !== design.wanted || design.isDragging) return;
  if (!answer.failed) return take(answer);
  design.failed = answer.failed;
  tell("design");
});

export const readOutline = inTurn(async () => {
  if (!design.forms?.layers) design.forms = await ask("forms");
  const { failed, in_project, targets, columns } = await ask("outline");
  const outline = { in_project, targets, columns };
  if (failed || JSON.stringify(outline) === JSON.stringify(design.outline)) return;
  design.outline = outline;
  tell("outline");
});

/**
 * @param {string | null} target
 * @param {number | null} card
 */
export function show(target, card) {
  design.wanted = { target, card };
  return refresh();
}

/**
 * Make changes that name layers lapse, if those are rearranged before their turn comes.
 * @param {() => object[]} changes
 */
function whileArranged(changes) {
  const before = arrangements;
  return () => {
    if (before === arrangements) return changes();
    complain("The layers were still being rearranged; please do that again.");
    return [];
  };
}

/**
 * Change the template. `changes` may be a function, to work them out when their turn comes.
 * @param {string} title What undo will call it.
 * @param {object[] | (() => object[])} changes
 * @param {string} [run] Edits with the same run, close together, are undone as one.
 */
export async function change(title, changes, run) {
  edits += 1;
  const isAimed = Array.isArray(changes) && changes.some((each) => "layers" in each);
  const list = Array.isArray(changes) ? () => changes : changes;
  const listNow = isAimed ? whileArranged(list) : list;
  const details = () => {
    const listed = listNow();
    const { target, card, seen } = design.view ?? {};
    return listed.length ? { title, run, target, card, seen, changes: listed } : null;
  };
  const answer = await edit("change-design", details, (view) => {
    edits += 1;
    take(view);
  });
  if (!answer) {
    tell("design"); // puts back what was dragged or typed
    refresh();
  }
  return answer;
}

/**
 * Change layers as they are arranged now, in a way that is worked out when its turn comes.
 * @type {(title: string, changes: () => object[], run?: string) => Promise<any>}
 */
export const changeLayers = (title, changes, run) => change(title, whileArranged(changes), run);

/**
 * Do one thing to the selected layers.
 * @param {string} title
 * @param {Record<string, any>} what
 */
export function changeSelected(title, what) {
  const [chosen, before] = [selection(), arrangements];
  return change(title, () => {
    const layers = (before === arrangements ? chosen : selection()).map(({ id }) => id);
    return layers.length ? [{ layers, ...what }] : [];
  });
}

/**
 * Describe a move of a layer across the face.
 * @param {Layer} layer
 * @param {import("./types.js").Point} by
 */
export function moveOf(layer, by) {
  const [x, y] = unturn(layer.copies[0].container, by);
  const drag = [layer.locked.includes("x") ? 0 : x, layer.locked.includes("y") ? 0 : y, 0, 0, 0];
  return { do: "drag", layers: [layer.id], drag };
}

on("game", () => {
  design.wanted = kept("design") ?? design.wanted;
});
on("catalogue", readOutline);
on("catalogue view undone", refresh);
on("news", ({ errors }) => (errors.length || design.failed.length) && refresh());
