// @ts-check
// The control for each kind of setting. Each calls `commit` with a new value, or null for none.

import { button, chooseFile, html, redrawing, select, tool } from "./page.js";
import { assets, pickIcon } from "./pickers.js";
import { upload } from "./server.js";
import { isExpression, labelOf, readList, readScalar, textBox, written } from "./text_box.js";

/** @typedef {import("./types.js").Entry} Entry */
/** @typedef {(value: any) => void} Commit */
/** @typedef {{entry: Entry, value: any, commit: Commit, id: string}} Subject */

const PLAIN_COLOR = /^#[0-9a-f]{6}$/i;
const pen = document.createElement("canvas").getContext("2d");

/** @param {Subject} subject */
function colorControl(subject) {
  const { value, commit, id, entry } = subject;
  const well = html("input", {
    type: "color",
    "aria-label": `Pick ${labelOf(entry)}`,
    "data-focus": `${id}/well`,
  });
  if (pen) {
    pen.fillStyle = "transparent";
    pen.fillStyle = /^#[0-9a-f]{8}$/i.test(value) ? value.slice(0, 7) : String(value);
    const isPlain = PLAIN_COLOR.test(String(pen.fillStyle));
    well.value = isPlain ? pen.fillStyle : "#808080";
    well.classList.toggle("unset", !isPlain);
  }
  const alpha = /^#[0-9a-f]{8}$/i.test(value) ? value.slice(7) : "";
  well.addEventListener("change", () => redrawing.now || commit(well.value + alpha));
  return [well, textBox(subject, (text) => text.trim() || null)];
}

/** @param {Subject} subject */
function fillControl(subject) {
  const { value, commit, id } = subject;
  if (typeof value !== "object" || !value) {
    const start = () => commit([value ?? "#ffffff", "#8a97a3"]);
    return [
      colorControl(subject),
      button("", start, {
        class: "tool gradient",
        title: "Make it a gradient",
        "aria-label": "Make it a gradient",
      }),
    ];
  }
  const gradient = Array.isArray(value) ? { colors: value } : value;
  /** @param {Record<string, any>} parts */
  const change = (parts) => {
    const kept = Object.entries({ ...gradient, ...parts }).filter(([, part]) => part !== null);
    const { colors } = Object.fromEntries(kept);
    commit(colors.length === 1 ? colors[0] : kept.length === 1 ? colors : Object.fromEntries(kept));
  };
  /** @type {any[]} */
  const colors = gradient.colors;
  const stops = colors.map((color, index) => {
    const entry = { key: "color", control: "color", label: `Colour ${index + 1}` };
    /** @param {any} next */
    const set = (next) => change({ colors: colors.with(index, next ?? "none") });
    const remove = () => change({ colors: colors.toSpliced(index, 1), at: null });
    const own = colorControl({ entry, value: color, commit: set, id: `${id}/${index}` });
    return html(
      "div",
      { class: "inputs" },
      own,
      tool("minus", `Remove colour ${index + 1}`, remove),
    );
  });
  const parts = [
    { key: "radial", control: "switch" },
    ...(gradient.radial
      ? [
          { key: "center", control: "list" },
          { key: "reach", control: "number", usual: 1 },
        ]
      : [{ key: "angle", control: "number", usual: 90 }]),
    { key: "at", control: "list", label: "Places" },
  ];
  const add = button("Add a colour", () => change({ colors: [...colors, "#ffffff"], at: null }), {
    class: "link",
  });
  const rows = parts.map((entry) =>
    row({
      entry,
      value: gradient[entry.key],
      commit: (v) => change({ [entry.key]: v }),
      id: `${id}/${entry.key}`,
    }),
  );
  return html("div", { class: "nested" }, stops, add, rows);
}

/** @param {Subject} subject */
function boxControl(subject) {
  const { value, commit, id } = subject;
  if (!Array.isArray(value)) {
    return textBox(
      { ...subject, entry: { ...subject.entry, options: ["trim", "full"] } },
      readList,
    );
  }
  const boxes = ["X", "Y", "Width", "Height"].map((label, index) => {
    const part = {
      entry: { key: label, control: "length" },
      value: value[index],
      id: `${id}/${index}`,
    };
    const box = textBox(
      { ...part, commit: (next) => commit(value.with(index, next ?? 0)) },
      readScalar,
    );
    return html("label", {}, html("small", {}, label[0]), box);
  });
  return html("div", { class: "four" }, boxes);
}

/** @param {Subject} subject */
function partControl({ entry, value, commit, id }) {
  const entries = (entry.entries ?? []).toSorted((a, b) => Number(b.required) - Number(a.required));
  const label = labelOf(entry).toLowerCase();
  if (value == null || value === false) {
    /** @type {Record<string, any>} */
    const starts = {
      texture: "paper",
      bevel: 0.8,
      shadow: true,
      repeat: 2,
      paragraphs: "Text",
      grid: { columns: 4, rows: 4, stroke: "black" },
    };
    return button(`Add ${label}`, () => commit(starts[entry.key] ?? {}), {
      class: "link",
      "data-focus": id,
    });
  }
  const short = entry.short ?? entries[0].key;
  const own =
    value === true
      ? {}
      : typeof value === "object" && !Array.isArray(value)
        ? value
        : { [short]: value };
  /** @type {(key: string) => Commit} */
  const setter = (key) => (next) => {
    commit(
      Object.fromEntries(Object.entries({ ...own, [key]: next }).filter(([, v]) => v !== null)),
    );
  };
  const rows = entries.map((inner) => {
    const plain = inner.control === "condition" ? { ...inner, control: "expression" } : inner;
    return row({
      entry: plain,
      value: own[inner.key],
      commit: setter(inner.key),
      id: `${id}/${inner.key}`,
    });
  });
  const isSet = (/** @type {any} */ _, /** @type {number} */ index) =>
    entries.length < 8 || entries[index].key in own || entries[index].required;
  const rest = rows.filter((each, index) => !isSet(each, index));
  return html(
    "div",
    { class: "nested" },
    rows.filter(isSet),
    rest.length > 0 && fold(`${id}/more`, "More", rest),
  );
}

/** @param {Subject} subject */
function partsControl({ entry, value, commit, id }) {
  /** @type {any[]} */
  const items = Array.isArray(value) ? value : value == null ? [] : [value];
  const parts = items.map((item, index) => {
    const own = { entry: { ...entry, short: "text" }, value: item, id: `${id}/${index}` };
    const rest = items.toSpliced(index, 1);
    const remove = tool("delete", `Remove number ${index + 1}`, () =>
      commit(rest.length ? rest : null),
    );
    return html(
      "div",
      { class: "item" },
      partControl({ ...own, commit: (next) => commit(items.with(index, next)) }),
      remove,
    );
  });
  const add =
    entry.key === "paragraphs" &&
    button("Add a paragraph", () => commit([...items, { text: "Text" }]), { class: "link" });
  return html("div", { class: "items" }, parts, add);
}

/**
 * @param {Subject} subject
 * @param {string} accept
 * @param {"picture" | "font"} kind
 */
function addFile({ commit }, accept, kind) {
  const take = async (/** @type {File} */ file) => {
    const answer = await upload(file);
    if (answer?.[kind]) commit(answer[kind]);
  };
  return tool("plus", `Add a ${kind} file`, () => chooseFile(accept, take));
}

/**
 * @param {Subject} subject
 * @param {string[]} options
 */
function choice({ entry, value, commit, id }, options) {
  const now = written(value);
  const usual = entry.usual == null ? "–" : String(entry.usual);
  const listed = [...new Set([...options, now])].filter(
    (option) => option && (option !== usual || option === now),
  );
  const named = { "aria-label": labelOf(entry), "data-focus": id };
  return select(
    [["", usual], ...listed.map((option) => [option])],
    now,
    (next) => commit(next || null),
    named,
  );
}

/** @type {Record<string, (subject: Subject) => any>} */
const CONTROLS = {
  color: colorControl,
  fill: fillControl,
  box: boxControl,
  part: partControl,
  parts: partsControl,
  number: (subject) => textBox(subject, readScalar, { inputmode: "decimal" }),
  length: (subject) => textBox(subject, readScalar),
  list: (subject) => textBox(subject, readList),
  size: (subject) =>
    textBox(subject, (text) =>
      /^[\d.\s]+,[\d.\s]+$/.test(text) ? readList(text) : readScalar(text),
    ),
  words: (subject) => textBox(subject, (text) => text || null, { tag: "textarea", rows: 1 }),
  choice: (subject) => choice(subject, subject.entry.options ?? []),
  font: (subject) => [choice(subject, assets.fonts), addFile(subject, ".ttf,.otf,.ttc", "font")],
  picture: (subject) => [
    choice(subject, assets.pictures),
    addFile(subject, "image/*,.pdf,.ai", "picture"),
  ],
  icon: (subject) => [
    textBox(subject, (text) => text.trim() || null),
    tool("icon", "Choose an icon", async () => {
      const name = await pickIcon();
      if (name) subject.commit(name);
    }),
  ],
  switch: ({ entry, value, commit, id }) => {
    const box = html("input", { type: "checkbox", "aria-label": labelOf(entry), "data-focus": id });
    box.checked = value ?? entry.usual === true;
    box.indeterminate = value == null && entry.key === "mirror"; // the language decides
    box.addEventListener("change", () => commit(box.checked));
    return box;
  },
};

/** @param {Subject} subject */
export function control(subject) {
  const { entry, value } = subject;
  const isTyped = isExpression(value) && ["box", "switch", "choice"].includes(entry.control);
  const make = !isTyped && CONTROLS[entry.control];
  return make
    ? make(subject)
    : textBox(subject, (text) => (Array.isArray(value) ? readList(text) : text.trim() || null));
}

/**
 * Make a labelled row of a form.
 * @param {Subject} subject
 * @param {{inner?: any, tools?: any, note?: any}} [extras]
 */
export function row(subject, { inner = control(subject), tools = null, note = null } = {}) {
  const parts = [inner].flat(Infinity);
  const isWide = parts.some((part) => part?.matches?.(".nested, .items:has(.item), .four, .cases"));
  const label = html("span", { class: "label", title: subject.entry.key }, labelOf(subject.entry));
  const classes = `row${isWide ? " wide" : ""}${subject.value == null ? "" : " set"}`;
  return html(
    "div",
    { class: classes, role: "group", "data-key": subject.entry.key },
    label,
    html("div", { class: "inputs" }, parts),
    tools && html("span", { class: "row-tools" }, tools),
    note && html("small", { class: "from" }, note),
  );
}

/** @type {Map<string, boolean>} */
const folds = new Map();

/**
 * Make a section that stays open or shut as the user left it.
 * @param {string} id
 * @param {any} title
 * @param {any} content
 */
export function fold(id, title, content, isOpen = false) {
  const summary = html("summary", { "data-focus": `fold/${id}` }, title);
  const section = html(
    "details",
    { open: (folds.get(id) ?? isOpen) ? "" : null },
    summary,
    content,
  );
  summary.addEventListener("click", () => folds.set(id, !section.open));
  return section;
}
