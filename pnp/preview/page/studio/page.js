// @ts-check
// The preview's own tools, with the types that the studio uses them by, and a few more.

import * as elements from "../elements.js";
import * as shared from "../game.js";

/** @typedef {(tag: string, attributes?: Record<string, any>, ...children: any[]) => any} Maker */

/** @type {(id: string) => any} */
export const $ = elements.$;
/** @type {Maker} */
export const html = elements.html;
/** @type {Maker} */
export const svg = elements.svg;
/** @type {(element: Element, ...children: any[]) => any} */
export const fill = elements.fill;
/** @type {(findings: import("./types.js").Finding[], action?: any) => any} */
export const findingList = elements.findingList;
/** @type {(count: number, noun: string, nouns?: string) => string} */
export const plural = elements.plural;
/** @type {{name: string, key: string, language: string, languages: import("./types.js").Language[], view: string, catalogue: any, deck: any, findings: any[]}} */
export const game = shared.game;
/** @type {(names: string, listener: (detail: any) => void) => void} */
export const on = shared.on;
/** @type {(name: string, detail?: any) => void} */
export const tell = shared.tell;
/** @type {(...parts: (string | number)[]) => string} */
export const address = shared.address;
/** @type {(url: string, details: object) => string} */
export const inLanguage = shared.inLanguage;
/** @type {(job: () => Promise<void>) => () => Promise<void>} */
export const inTurn = shared.inTurn;

/** @type {Record<string, string>} */
const SYMBOLS = {
  undo: "M7 4 3 8l4 4M3 8h9a4.5 4.5 0 0 1 0 9H8",
  redo: "m13 4 4 4-4 4m4-4H8a4.5 4.5 0 0 0 0 9h4",
  history: "M10 6v4l3 2m4-2a7 7 0 1 1-14 0 7 7 0 0 1 14 0",
  shown: "M2 10s3-5 8-5 8 5 8 5-3 5-8 5-8-5-8-5m10 0a2 2 0 1 1-4 0 2 2 0 0 1 4 0",
  hidden: "M2 9s3 4 8 4 8-4 8-4M5 12l-1.5 2.5M10 13v3m5-4 1.5 2.5",
  link: "m8 12 4-4M9 6l1-1a3.5 3.5 0 0 1 5 5l-1 1m-3 3-1 1a3.5 3.5 0 0 1-5-5l1-1",
  clear: "m6 6 8 8m0-8-8 8",
  up: "m5 12 5-5 5 5",
  down: "m5 8 5 5 5-5",
  previous: "m12 5-5 5 5 5",
  next: "m8 5 5 5-5 5",
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  duplicate: "M7 7h10v10H7zM4 13H3V3h10v1",
  delete: "M4 6h12M8 6V4h4v2M6 6l.5 11h7L14 6",
  left: "M3 3v14M6 5h10v4H6zm0 7h6v4H6z",
  center: "M10 2v16M4 5h12v4H4zm3 7h6v4H7z",
  right: "M17 3v14M4 5h10v4H4zm4 7h6v4H8z",
  top: "M3 3h14M5 6h4v10H5zm7 0h4v6h-4z",
  middle: "M2 10h16M5 4h4v12H5zm7 3h4v6h-4z",
  bottom: "M3 17h14M5 4h4v10H5zm7 4h4v6h-4z",
  across: "M3 3v14M17 3v14M8 6h4v8H8z",
  along: "M3 3h14M3 17h14M6 8h8v4H6z",
  text: "M4 6V4h12v2m-6-2v12m-2 0h4",
  image: "M3 4h14v12H3zm0 10 4-4 4 4 2-2 4 3M13 8h.01",
  icon: "m10 3 2.1 4.6 4.9.6-3.6 3.4 1 4.9L10 14l-4.4 2.5 1-4.9L3 8.2l4.9-.6z",
  frame: "M3 4h14v12H3zm3 3h8v6H6z",
  rectangle: "M3 5h14v10H3z",
  ellipse: "M17 10a7 7 0 1 1-14 0 7 7 0 0 1 14 0",
  polygon: "m10 3 6 3.5v7L10 17l-6-3.5v-7z",
  path: "M3 15C5 2 10 4 10 10s5 8 7-5",
  line: "M4 16 16 4",
  qr: "M3 3h5v5H3zm9 0h5v5h-5zm-9 9h5v5H3zm9 0h2v2h3v3h-5z",
  group: "M3 5h5l2 2h7v9H3z",
  stack: "M4 3h12v4H4zm0 6.5h12M4 13h12v4H4z",
};

/** @param {string} name */
export function symbol(name) {
  const attributes = { class: "symbol", viewBox: "0 0 20 20", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: SYMBOLS[name] ?? SYMBOLS.rectangle }));
}

/**
 * Make a button that shows only a symbol.
 * @param {string} name
 * @param {string} title
 * @param {(event: Event) => void} onclick
 * @param {Record<string, any>} [more]
 */
export function tool(name, title, onclick, more = {}) {
  const attributes = { type: "button", class: "tool", title, "aria-label": title, onclick };
  return html("button", { ...attributes, "data-focus": title, ...more }, symbol(name));
}

/**
 * @param {any} words
 * @param {(event: Event) => void} onclick
 * @param {Record<string, any>} [more]
 */
export function button(words, onclick, more = {}) {
  return html("button", { type: "button", onclick, ...more }, words);
}

/**
 * Make a select of [value, label] options.
 * @param {string[][]} options
 * @param {string} chosen
 * @param {(value: string) => void} choose
 * @param {Record<string, any>} [more]
 */
export function select(options, chosen, choose, more = {}) {
  const listed = options.map(([value, label]) => html("option", { value }, label ?? value));
  const element = html("select", { onchange: () => choose(element.value), ...more }, listed);
  element.value = chosen;
  return element;
}

/** Whether the page is replacing a control. A browser reports that as a change of its value. */
export const redrawing = { now: false };

/**
 * Put the focus in a form's row, whose control that had it has gone.
 * @type {(container: Element, key: string) => void}
 */
function focusRow(container, key) {
  const row = container.querySelector(`.row:not(.row *)[data-key="${CSS.escape(key)}"]`);
  /** @type {HTMLElement | null | undefined} */
  const control = row?.querySelector("input, textarea, select, button");
  control?.focus({ preventScroll: true });
}

/**
 * Fill an element afresh. The control with the focus keeps it, and what was being typed there.
 * @param {Element} container
 * @param {any[]} children
 */
export function redraw(container, ...children) {
  const old = /** @type {any} */ (document.activeElement);
  const name = container.contains(old) ? old.dataset.focus : null;
  const key = container.contains(old) && old.closest(".row:not(.row *)")?.dataset.key;
  redrawing.now = true;
  fill(container, children);
  redrawing.now = false;
  const found = /** @type {any} */ (
    name && container.querySelector(`[data-focus="${CSS.escape(name)}"]`)
  );
  if (!found) return key ? focusRow(container, key) : undefined;
  found.focus({ preventScroll: true });
  if (old.dataset.typed) {
    found.value = old.value;
    found.dataset.typed = "yes";
  }
  if (old.selectionStart != null && found.selectionStart != null) {
    found.setSelectionRange(old.selectionStart, old.selectionEnd);
  }
}

/** @param {EventTarget | null} target */
export function isTyping(target) {
  const typed = "textarea, select, input:not([type=range], [type=checkbox], [type=color])";
  return target instanceof Element && target.matches(typed);
}

/**
 * Show a dialog until `close` is called with an answer, or it is dismissed, which gives null.
 * @template T
 * @param {string} title
 * @param {(close: (answer: T | null) => void) => any} build
 * @returns {Promise<T | null>}
 */
export function showDialog(title, build) {
  return new Promise((resolve) => {
    /** @param {T | null} answer */
    const close = (answer) => {
      resolve(answer);
      dialog.close();
    };
    const head = html("div", { class: "pair" }, html("h2", {}, title));
    const dialog = html("dialog", { class: "asking", "aria-label": title }, head, build(close));
    dialog.append(tool("clear", "Close", () => close(null), { class: "tool dismiss" }));
    dialog.addEventListener("close", () => {
      resolve(null);
      dialog.remove();
    });
    document.body.append(dialog);
    dialog.showModal();
  });
}

/** @type {(title: string) => Promise<string | null>} */
export const askName = (title) =>
  showDialog(title, (close) => {
    const label = { "aria-label": "Its name", placeholder: "Its name" };
    const box = html("input", { type: "text", required: "", ...label });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      close(box.value);
    };
    return html(
      "form",
      { class: "pair", onsubmit },
      box,
      html("button", { class: "primary" }, "Add"),
    );
  });

/**
 * Let files be dropped on an element.
 * @param {HTMLElement} element
 * @param {(file: File, event: DragEvent) => void} take
 */
export function acceptFiles(element, take) {
  element.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) element.classList.add("dropping");
  });
  element.addEventListener("dragleave", () => element.classList.remove("dropping"));
  element.addEventListener("drop", (event) => {
    element.classList.remove("dropping");
    for (const file of event.dataTransfer?.files ?? []) take(file, event);
  });
}

/**
 * Ask for a file from the computer.
 * @param {string} accept
 * @param {(file: File) => void} take
 */
export function chooseFile(accept, take) {
  const input = html("input", { type: "file", accept, onchange: () => take(input.files[0]) });
  input.click();
}
