// @ts-check
// The controls for a setting that follows a column, and for the cards that a layer shows on.

import { control, row } from "./controls.js";
import { design } from "./design_state.js";
import { button, html, select, showDialog } from "./page.js";
import { textBox } from "./text_box.js";

/** @typedef {import("./controls.js").Subject} Subject */
/** @typedef {import("./types.js").Binding} Binding */
/** @typedef {import("./types.js").Condition} Condition */
/** @typedef {(what: Record<string, any>) => void} Send */

const TESTS = ["is", "is not", "is filled", "is blank"];

const columnOptions = () => design.outline.columns.map(({ name, label }) => [name, label]);
/** @param {string} field */
const valuesOf = (field) => design.outline.columns.find(({ name }) => name === field)?.values ?? [];

/** Guess the column that sorts the cards into kinds: the one with the fewest values, but for one. */
function sortingColumn() {
  const { columns } = design.outline;
  const wordy = columns.filter(
    ({ values }) => values.length > 1 && values.some((value) => Number.isNaN(Number(value))),
  );
  return (wordy.toSorted((a, b) => a.values.length - b.values.length)[0] ?? columns[0]).name;
}

/**
 * Ask how a setting should get its value, and send the answer.
 * @param {Subject} subject
 * @param {Binding | null} binding
 * @param {Send} send
 * @param {any} fixed A plain value to start from.
 */
export async function askForBinding({ value }, binding, send, fixed) {
  const hasColumns = Boolean(design.view?.side) && design.outline.columns.length > 0;
  const answer = await showDialog("Where does this value come from?", (close) => {
    const column = select(
      columnOptions(),
      binding?.field ?? design.outline.columns[0]?.name,
      () => {},
      { "aria-label": "Column that holds it" },
    );
    const sorter = select(columnOptions(), hasColumns ? sortingColumn() : "", () => {}, {
      "aria-label": "Column that decides it",
    });
    const typed = html("input", { type: "text", class: "expression", "aria-label": "Expression" });
    typed.value = typeof value === "string" && value.includes("{{") ? value : "{{  }}";
    /** @type {(words: string, hint: string, inner: any, what: () => object) => any} */
    const way = (words, hint, inner, what) =>
      html(
        "div",
        { class: "way" },
        button(words, () => close(what())),
        inner,
        html("small", { class: "hint" }, hint),
      );
    return [
      way("The same on all", "One value, which you choose.", html("span"), () => ({
        value: fixed,
      })),
      hasColumns &&
        way("From a column", "Each card's own cell holds it.", column, () => ({
          binding: { field: column.value },
        })),
      hasColumns &&
        way("Differs by a column", "Spells are blue, Units are red.", sorter, () => {
          const cases = valuesOf(sorter.value)
            .slice(0, 1)
            .map((each) => [each, fixed]);
          return { binding: { field: sorter.value, cases, otherwise: fixed } };
        }),
      way("An expression", "For anything else.", typed, () => ({ value: typed.value })),
    ];
  });
  if (answer) send(answer);
}

/**
 * @param {Subject} subject
 * @param {Binding} binding
 * @param {Send} send
 */
export function bindingControl({ entry, id }, binding, send) {
  const { field, cases, otherwise } = binding;
  const named = { class: "bound", "aria-label": "Column", "data-focus": `${id}/column` };
  if (!cases)
    return select(columnOptions(), field, (name) => send({ binding: { field: name } }), named);
  const plain = { ...entry, control: entry.control === "fill" ? "color" : entry.control };
  const given = new Map(cases.map(([value, then]) => [String(value), then]));
  /** @type {(value: string) => (next: any) => void} */
  const setCase = (value) => (next) => {
    const kept = [...new Map(given).set(value, next)].filter(([, then]) => then !== null);
    send(kept.length ? { binding: { field, cases: kept, otherwise } } : { value: otherwise });
  };
  const rows = [...new Set([...valuesOf(field), ...given.keys()])].map((value) =>
    row({
      entry: { ...plain, label: value },
      value: given.get(value),
      commit: setCase(value),
      id: `${id}/${value}`,
    }),
  );
  const commit = (/** @type {any} */ next) => send({ binding: { field, cases, otherwise: next } });
  const rest = row({
    entry: { ...plain, label: "Any other" },
    value: otherwise,
    commit,
    id: `${id}/rest`,
  });
  const label = design.outline.columns.find(({ name }) => name === field)?.label;
  return html(
    "div",
    { class: "nested cases" },
    html("small", { class: "bound" }, `By ${label}`),
    rows,
    rest,
  );
}

/**
 * @param {Subject} subject
 * @param {Condition | null} condition
 * @param {Send} send
 */
export function conditionControl(subject, condition, send) {
  const { value, id } = subject;
  const typed = { ...subject, entry: { ...subject.entry, control: "expression" } };
  if (!design.view?.side || (value != null && !condition)) return control(typed);
  const choose = (/** @type {string} */ field) =>
    send(
      field
        ? {
            condition: {
              field,
              test: valuesOf(field).length > 12 ? "is filled" : "is",
              value: valuesOf(field)[0] ?? "",
            },
          }
        : { value: null },
    );
  const options = [
    ["", "Every card"],
    ...columnOptions().map(([name, label]) => [name, `Cards whose ${label}…`]),
  ];
  const column = select(options, condition?.field ?? "", choose, {
    "aria-label": "Show on",
    "data-focus": id,
  });
  if (!condition) return column;
  const now = condition.test === "has" ? "is" : condition.test;
  const change = (/** @type {object} */ parts) =>
    send({ condition: { ...condition, test: now, ...parts } });
  const first = condition.value || (valuesOf(condition.field)[0] ?? "");
  const test = select(
    TESTS.map((each) => [each]),
    now,
    (next) => change({ test: next, value: first }),
    { "aria-label": "Test", "data-focus": `${id}/test` },
  );
  const entry = { key: "value", control: "text", options: valuesOf(condition.field) };
  const valued = {
    entry,
    value: condition.value,
    commit: (/** @type {any} */ next) => change({ value: next ?? "" }),
    id: `${id}/value`,
  };
  const which =
    entry.options.length <= 12
      ? control({ ...valued, entry: { ...entry, control: "choice" } })
      : textBox(valued, String);
  return html(
    "div",
    { class: "nested" },
    column,
    html("div", { class: "inputs" }, test, TESTS.indexOf(now) < 2 && which),
  );
}
