// @ts-check
// The inspector: every setting of the selected layers, or else those of the template.

import { askForBinding, bindingControl, conditionControl } from "./binding_controls.js";
import { takeOut } from "./commands.js";
import { control, fold, row } from "./controls.js";
import { change, changeLayers, design, nameOf, parentOf, selection } from "./design_state.js";
import { mergeValues } from "./merging.js";
import { button, findingList, html, on, plural, redraw, symbol, tell, tool } from "./page.js";
import { isExpression, labelOf } from "./text_box.js";

/** @typedef {import("./types.js").Entry} Entry */
/** @typedef {import("./types.js").Layer} Layer */

export const inspector = html("aside", { id: "inspector", "aria-label": "Inspector" });

// Where each key is shown. A key that isn't named here goes under More.
const SECTIONS = {
  Content: "text paragraphs src fit focus zoom path sides star",
  Stack: "direction gap",
  Type: "font size min_size bold italic color align valign leading tracking",
  Look: "fill stroke stroke_width dash border border_width radius texture bevel outline outline_width shadow opacity",
  Place: "box from to width height inset padding rotate when",
};
const STACK_KEYS = ["width", "height", "min_width", "min_height"];
/** @type {Record<string, any>} */
const PLAIN_VALUES = {
  color: "#333333",
  fill: "#8a97a3",
  words: "Text",
  icon: "mdi:star",
  picture: "",
};

/** @type {(layer: Layer, key: string) => string} */
function sectionOf({ kind }, key) {
  const named =
    Object.entries(SECTIONS).find(([, keys]) => keys.split(" ").includes(key))?.[0] ?? "More";
  if (named === "Type" && kind !== "text") return kind === "stack" ? "Stack" : "Look";
  const isMain =
    { path: kind === "path", sides: kind === "polygon", star: kind === "polygon" }[key] ?? true;
  return isMain && !(key === "src" && kind === "frame") ? named : "More";
}

/**
 * Give a change to a setting, keeping what was saved since its row was drawn from `shown`.
 * @type {(shown: Layer, key: string, what: Record<string, any>) => object}
 */
function onLatest(shown, key, { value, binding, condition }) {
  const latest = design.layers.get(shown.id) ?? shown;
  const [was, now] = [shown, latest].map(({ settings }) => settings[key]);
  if (condition) return { condition: mergeValues(shown.condition, condition, latest.condition) };
  if (!binding) return { value: mergeValues(was?.value, value, now?.value) };
  const forms = [was?.binding, binding, now?.binding];
  if (!forms.every((each) => each?.cases && each.field === binding.field)) return { binding };
  const [base, typed, saved] = forms.map((each) => ({
    otherwise: each.otherwise,
    cases: Object.fromEntries(each.cases),
  }));
  const { cases, otherwise } = mergeValues(base, typed, saved);
  return { binding: { field: binding.field, cases: Object.entries(cases), otherwise } };
}

/** @type {(layers: Layer[], entry: Entry) => any} */
function settingRow(layers, entry) {
  const [first] = layers;
  const { key } = entry;
  const isMixed = layers.some(
    (layer) =>
      JSON.stringify(layer.settings[key]?.value) !== JSON.stringify(first.settings[key]?.value),
  );
  const setting = isMixed ? undefined : first.settings[key];
  const ids = layers.map(({ id }) => id);
  const send = (/** @type {Record<string, any>} */ what) =>
    changeLayers(
      `Change ${labelOf(entry).toLowerCase()}`,
      () => [{ do: "set", layers: ids, key, ...(isMixed ? what : onLatest(first, key, what)) }],
      `${ids} ${key}`,
    );
  /** @param {any} value */
  const commit = (value) => {
    const text = first.settings.text?.value;
    const [only, ...others] = key === "paragraphs" && !text && value ? value : [];
    const isShortened = only && !others.length && setting?.value.length > 1;
    if (isShortened && Object.keys(only).join() === "text")
      changeLayers("Remove a paragraph", () => [
        { do: "set", layers: ids, key: "text", value: only.text },
      ]);
    else send({ value: key === "paragraphs" && value && text ? [{ text }, ...value] : value });
  };
  const shown = {
    ...entry,
    ...(isMixed && { usual: "Mixed" }),
    ...(key === "style" && { options: design.view?.styles }),
  };
  const subject = { entry: shown, value: setting?.value, commit, id: key };
  const binding = setting?.binding ?? null;
  let inner = binding ? bindingControl(subject, binding, send) : control(subject);
  if (entry.control === "condition")
    inner = conditionControl(subject, isMixed ? null : first.condition, send);
  const isPlain =
    subject.value != null && !isExpression(subject.value) && typeof subject.value !== "object";
  const fixed = isPlain
    ? subject.value
    : (binding?.otherwise ?? PLAIN_VALUES[entry.control] ?? null);
  const label = labelOf(entry).toLowerCase();
  const tools = [
    entry.bindable &&
      tool("link", `Tie ${label} to a column`, () => askForBinding(subject, binding, send, fixed)),
    setting?.own && !entry.required && tool("clear", `Clear ${label}`, () => send({ value: null })),
  ];
  return row(subject, { inner, tools, note: setting?.from && `From ${setting.from}` });
}

/** @param {Layer[]} layers */
function layerSettings(layers) {
  const [first] = layers;
  /** @type {Entry[][]} */
  const forms = layers.map(({ kind }) => design.forms.layers[kind]);
  const applies = (/** @type {Entry} */ { key }) => {
    if (key === "name" || !forms.every((form) => form.some((entry) => entry.key === key)))
      return false;
    if (key === "text" && "paragraphs" in first.settings) return false;
    return key in first.settings || (first.stacked ? key !== "box" : !STACK_KEYS.includes(key));
  };
  const order = Object.values(SECTIONS).join(" ").split(" ");
  const entries = forms[0]
    .filter(applies)
    .toSorted((a, b) => order.indexOf(a.key) - order.indexOf(b.key));
  return [...Object.keys(SECTIONS), "More"].map((title) => {
    const rows = entries
      .filter(({ key }) => sectionOf(first, key) === title)
      .map((entry) => settingRow(layers, entry));
    return rows.length > 0 && fold(title, title, rows, title !== "More");
  });
}

function templateSettings() {
  const written = design.view?.template ?? {};
  /** @type {(key: string) => (value: any) => void} */
  const setter = (key) => (value) =>
    change("Change the template", () => [
      { do: "template", key, value: mergeValues(written[key], value, design.view?.template[key]) },
    ]);
  /** @type {Entry[]} */
  const entries = design.forms.template.filter(
    (/** @type {Entry} */ { key }) => key in written && key !== "let",
  );
  const rows = entries.map((entry) => {
    const label = entry.key === "min_size" ? "Smallest type" : undefined;
    return row({
      entry: { ...entry, label },
      value: written[entry.key],
      commit: setter(entry.key),
      id: entry.key,
    });
  });
  const names = Object.entries(written.let ?? {}).map(([key, value]) => {
    const commit = (/** @type {any} */ next) =>
      setter("let")({ ...written.let, [key]: next ?? "none" });
    const options = design.outline.columns.map(({ name }) => name);
    return row({
      entry: { key, label: key, control: "expression", options },
      value,
      commit,
      id: `let/${key}`,
    });
  });
  return [
    html(
      "p",
      { class: "hint" },
      "Click anything on the card to change it. The colours and fonts of the whole game are under ",
      html("a", { href: "#game" }, "Game"),
      ".",
    ),
    fold("Template", "Template", rows, true),
    names.length > 0 && fold("Named values", "Named values", names),
  ];
}

function draw() {
  if (!design.view || !design.forms?.layers) return;
  const layers = selection();
  const [first] = layers;
  const title =
    layers.length > 1 ? plural(layers.length, "layer") : first ? nameOf(first) : "Nothing selected";
  const parent = layers.length === 1 && parentOf(first);
  const isShared = layers.length === 1 && first.file !== design.view.files[0];
  const where =
    parent &&
    html(
      "p",
      { class: "hint" },
      `In the ${parent.kind} “${nameOf(parent)}”.`,
      button("Take it out", takeOut, { class: "link" }),
    );
  redraw(
    inspector,
    html(
      "h3",
      {},
      layers.length === 1 && symbol(first.kind),
      html("span", {}, title),
      layers.length === 1 && button("Rename", () => tell("rename"), { class: "link" }),
    ),
    findingList(design.view.findings.slice(0, 3), () => null),
    where,
    isShared &&
      html(
        "p",
        { class: "hint" },
        `This layer is in ${first.file.split("/").pop()}, so a change shows wherever that is used.`,
      ),
    first ? layerSettings(layers) : templateSettings(),
  );
}

on("design selection outline assets", draw);
