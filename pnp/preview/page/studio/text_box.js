// @ts-check
// The box that a setting is typed in, with its label, and how what is typed there is read.

import { html, redrawing } from "./page.js";

/** @typedef {import("./types.js").Entry} Entry */
/** @typedef {import("./controls.js").Subject} Subject */

/** @type {Record<string, string>} */
const LABELS = {
  src: "Source",
  valign: "Up and down",
  align: "Across",
  color: "Colour",
  min_size: "Shrink to",
  leading: "Line spacing",
  tracking: "Letter spacing",
  spacing: "Space above",
  when: "Show on",
  of: "Choices",
  as: "Call each",
  keep: "Fields left as they are",
  dpi: "Pixels per inch",
  as_one: "Fade as one",
  avoid: "Flow round",
  base_url: "Web address",
  only: "Only this card",
  deck: "Only the deck list",
  draft: "Draft: mark faults",
  flip: "Flip",
  reading: "Its three numbers",
  to: "To",
};

/** @param {Entry} entry */
export function labelOf({ key, label }) {
  return label ?? LABELS[key] ?? key[0].toUpperCase() + key.slice(1).replaceAll("_", " ");
}

/** @param {unknown} value */
export const isExpression = (value) => typeof value === "string" && /\{[{%]/.test(value);

/** @param {string} text */
export function readScalar(text) {
  const number = text.trim().replace(/^(-?\d+),(\d+)$/, "$1.$2");
  return /^-?(\d+\.?\d*|\.\d+)$/.test(number) ? Number(number) : text.trim() || null;
}

/** @param {string} text */
export function readList(text) {
  const items = (text.match(/(?:\{\{.*?\}\}|[^,])+/g) ?? [])
    .map(readScalar)
    .filter((v) => v !== null);
  return items.length > 1 ? items : (items[0] ?? null);
}

/** @param {unknown} value */
export function written(value) {
  if (Array.isArray(value) && value.every((item) => typeof item !== "object"))
    return value.join(", ");
  return typeof value === "object" && value ? JSON.stringify(value) : String(value ?? "");
}

/**
 * Make a box to type in. What is typed counts on Enter, or on leaving the box.
 * @param {Subject} subject
 * @param {(text: string) => any} read
 * @param {Record<string, any>} [more]
 */
export function textBox({ entry, value, commit, id }, read, more = {}) {
  const { tag = "input", ...rest } = more;
  const box = html(tag, {
    type: tag === "input" ? "text" : null,
    class: isExpression(value) || entry.control === "expression" ? "expression" : null,
    placeholder: written(entry.usual),
    autocomplete: "off",
    spellcheck: tag === "input" ? "false" : null,
    "aria-label": labelOf(entry),
    "data-focus": id,
    ...rest,
  });
  box.value = written(value);
  const finish = () => {
    if (redrawing.now || !box.dataset.typed) return;
    delete box.dataset.typed;
    commit(readJson(box.value, value) ?? read(box.value));
  };
  box.addEventListener("input", () => {
    box.dataset.typed = "yes";
  });
  box.addEventListener("blur", finish);
  box.addEventListener("change", finish);
  box.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (
      step &&
      tag === "input" &&
      read === readScalar &&
      typeof readScalar(box.value) === "number"
    ) {
      event.preventDefault();
      const size = event.shiftKey ? 10 : event.altKey || Math.abs(Number(value)) % 1 ? 0.1 : 1;
      box.value = String(Math.round((Number(readScalar(box.value)) + step * size) * 100) / 100);
      box.dataset.typed = "yes";
      finish();
    } else if (event.key === "Enter" && (tag === "input" || event.ctrlKey || event.metaKey))
      finish();
  });
  if (!entry.options?.length || tag !== "input") return box;
  const list = html(
    "datalist",
    { id: `options-${id}` },
    entry.options.map((value) => html("option", { value })),
  );
  box.setAttribute("list", list.id);
  return [box, list];
}

/**
 * Read a value that had to be shown as JSON.
 * @param {string} text
 * @param {unknown} old
 */
function readJson(text, old) {
  try {
    return typeof old === "object" && old && /^[[{]/.test(written(old)) ? JSON.parse(text) : null;
  } catch {
    return null;
  }
}
