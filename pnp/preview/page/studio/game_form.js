// @ts-check
// The Game view: the ruleset as forms.

import { addColumn } from "./card_form.js";
import { fold, row } from "./controls.js";
import { design, readOutline } from "./design_state.js";
import { editionNote } from "./edition_notes.js";
import { mergeValues } from "./merging.js";
import {
  $,
  askName,
  button,
  fill,
  findingList,
  game,
  html,
  inTurn,
  on,
  redraw,
  tool,
} from "./page.js";
import { showSheet } from "./piece_sheet.js";
import { ask, edit } from "./server.js";
import { languageForms } from "./translator_tables.js";

/** @typedef {import("./types.js").Entry} Entry */
/** @typedef {(string | number)[]} Path */

const sheet = html("div", { class: "sheet forms" });
const note = editionNote((_, original) => `These are the game's own settings, in ${original}.`);
/** @type {{data: any, seen: Record<string, string>}} */
let ruleset = { data: null, seen: {} };

/** @param {any} answer */
function take(answer) {
  ruleset = answer;
  draw();
}

/**
 * Set a value. `typed` may be a function, which makes it of the value that is there by then.
 * @type {(path: Path, typed: any) => Promise<void>}
 */
async function set(path, typed) {
  const shown = valueAt(path);
  const isPiece = path[0] === "components";
  const count = ruleset.data.components?.length;
  const details = () => {
    if (isPiece && count !== ruleset.data.components?.length) return null; // it is another's place now
    const now = valueAt(path);
    const value = typeof typed === "function" ? typed(now) : mergeValues(shown, typed, now);
    return { title: `Change ${path.at(-1)}`, seen: ruleset.seen, path, value };
  };
  if (!(await edit("change-ruleset", details, take))) draw();
}

/** @type {(path: Path) => any} */
const valueAt = (path) => path.reduce((data, step) => data?.[step], ruleset.data);

/** @type {(entry: Entry, path: Path) => any} */
const rowAt = (entry, path) =>
  row({ entry, value: valueAt(path), commit: (value) => set(path, value), id: path.join("/") });

/** @type {(key: string) => Entry} */
const entryOf = (key) =>
  design.forms.ruleset.find((/** @type {Entry} */ entry) => entry.key === key);

/** @type {(title: string, hint: string, ...content: any[]) => any} */
const panel = (title, hint, ...content) =>
  html(
    "section",
    { class: "panel" },
    html("h3", {}, title),
    html("p", { class: "hint" }, hint),
    content,
  );

/**
 * Make rows for the values of a look-up table, with the control that each seems to need.
 * @type {(path: Path) => any[]}
 */
function tableRows(path) {
  return Object.entries(valueAt(path) ?? {}).flatMap(([key, value]) => {
    if (value && typeof value === "object" && !Array.isArray(value))
      return [fold([...path, key].join("/"), key, tableRows([...path, key]))];
    const isColor = /^#[0-9a-f]{3,8}$/i.test(String(value));
    const control = isColor
      ? "color"
      : /font$/.test(key)
        ? "font"
        : /emblem|icon/.test(key)
          ? "icon"
          : typeof value === "string"
            ? "text"
            : "list";
    return [rowAt({ key, control }, [...path, key])];
  });
}

/** @type {(map: object, key: string, value: any) => object} */
const withKey = (map, key, value) =>
  Object.fromEntries(Object.entries({ ...map, [key]: value }).filter(([, part]) => part !== null));

/** @param {any} written */
const readField = (written) => (typeof written === "string" ? { type: written } : (written ?? {}));

/** @param {any} written */
function readSection(written) {
  const { size, ...rest } = typeof written === "number" ? { size: written } : (written ?? {});
  return { size: typeof size === "number" ? { min: size, max: size } : (size ?? {}), rest };
}

/** @type {(home: Path) => any[]} */
const fieldForms = (home) => Object.keys(valueAt(home) ?? {}).map((name) => fieldForm(home, name));

/** @type {(home: Path, name: string) => any} */
function fieldForm(home, name) {
  const path = [...home, name];
  const field = readField(valueAt(path));
  /** @type {Entry[]} */
  const entries = design.forms.field;
  const rows = entries.map((entry) => {
    const own = entry.key === "of" ? { ...entry, control: "list" } : entry;
    const commit = (/** @type {any} */ value) =>
      set(path, (/** @type {any} */ now) => withKey(readField(now), entry.key, value));
    return row({ entry: own, value: field[entry.key], commit, id: [...path, entry.key].join("/") });
  });
  return fold(path.join("/"), [name, html("small", {}, field.type)], rows);
}

/** @param {string} name */
function deckForm(name) {
  const [path, format] = [["decks", name], valueAt(["decks", name]) ?? {}];
  /** @type {(label: string, value: any, commit: (next: any) => void) => any} */
  const number = (label, value, commit) =>
    row({ entry: { key: label, label, control: "number" }, value, commit, id: `${name}/${label}` });
  const sizes = Object.entries(format.sections ?? { main: {} }).map(([section, written]) => {
    /** @type {(end: string) => (next: any) => void} */
    const setter = (end) => (next) =>
      set([...path, "sections", section], (/** @type {any} */ now) => {
        const { size, rest } = readSection(now);
        const limits = withKey(size, end, next);
        return Object.keys(limits).length ? { ...rest, size: limits } : rest;
      });
    const { size } = readSection(written);
    return [
      number(`Cards in ${section}, at least`, size.min, setter("min")),
      number(`Cards in ${section}, at most`, size.max, setter("max")),
    ];
  });
  const isDetailed = typeof format.copies === "object" && format.copies;
  const copies = number(
    "Copies of a card, at most",
    isDetailed ? format.copies.max : format.copies,
    (next) => set([...path, "copies", ...(isDetailed ? ["max"] : [])], next),
  );
  return html("div", {}, html("h4", {}, name), sizes, copies);
}

/** @param {string} key */
function partRows(key) {
  return (entryOf(key).entries ?? []).map((entry) => rowAt(entry, [key, entry.key]));
}

function pieceForms() {
  /** @type {{name: string}[]} */
  const pieces = ruleset.data.components ?? [];
  return pieces.map(({ name }, index) => {
    const path = ["components", index];
    const rows = (entryOf("components").entries ?? []).flatMap((entry) => {
      const own = [...path, entry.key];
      if (entry.key === "values") return tableRows(own);
      if (entry.key === "fields") return fieldForms(own);
      if (!["rows", "cells"].includes(entry.key)) return rowAt(entry, own);
      if (valueAt(own) == null) return rowAt({ key: entry.key, control: "text" }, own);
      return [rowAt(entry, own), button(`Edit its ${entry.key}`, () => showSheet(name, entry.key))];
    });
    const remove = tool("delete", `Remove ${name}`, () => set(["components", index], null));
    return fold(`components/${index}`, name, [rows, remove]);
  });
}

/** Make a form for each entry of `cards`, and for each pile that isn't the whole of one. */
function pileForms() {
  const { cards } = ruleset.data;
  /** @type {(written: any) => any} */
  const asMap = (written) => (typeof written === "string" ? { file: written } : written);
  const entries = [cards ?? []].flat().map(asMap);
  const keys = ["file", "url", "sheet", "pile", "pile_column", "front", "back", "size"];
  /** @type {(entry: Entry) => Entry} */
  const plain = (entry) =>
    entry.key === "size"
      ? entry
      : { ...entry, control: "text", ...(entry.key === "url" && { label: "Shared link" }) };
  /** @type {(entry: Entry, value: any, commit: (next: any) => void, id: string) => any} */
  const simpleRow = (entry, value, commit, id) =>
    (entry.key === "size" || typeof value !== "object") &&
    row({ entry: plain(entry), value, commit, id });
  const sources = entries.map((own, index) => {
    const path = Array.isArray(cards) ? ["cards", index] : ["cards"];
    const rows = (entryOf("cards").entries ?? [])
      .filter(({ key }) => keys.includes(key))
      .map((entry) => {
        const commit = (/** @type {any} */ next) =>
          set(path, (/** @type {any} */ now) => withKey(asMap(now), entry.key, next));
        return simpleRow(entry, own[entry.key], commit, `cards/${index}/${entry.key}`);
      });
    const title = [own.pile ?? own.sheet ?? own.file].flat().join(", ");
    return fold(`cards/${index}`, title, [rows, fieldForms([...path, "fields"])]);
  });
  /** @type {string[]} */
  const names = Object(design.outline).piles ?? [];
  const others = names
    .filter((name) => !entries.some(({ pile }) => pile === name))
    .map((name) => {
      const rows = keys.slice(5).map((key) => {
        const commit = (/** @type {any} */ next) =>
          set(["piles", name], (/** @type {any} */ now) => withKey(now ?? {}, key, next));
        return simpleRow(
          entryOf(key),
          valueAt(["piles", name, key]),
          commit,
          `piles/${name}/${key}`,
        );
      });
      return fold(`piles/${name}`, name, [rows, fieldForms(["piles", name, "fields"])]);
    });
  return [sources, others, rowAt(entryOf("back_from"), ["back_from"])];
}

/** @param {string} code */
function languageSettings(code) {
  const path = ["translations", code];
  const asMap = (/** @type {any} */ own) => (typeof own === "string" ? { file: own } : (own ?? {}));
  /** @type {Entry[]} */
  const entries = design.forms.translation;
  const rows = entries
    .filter(({ key }) => ["file", "url", "keep", "font", "mirror"].includes(key))
    .map((entry) => {
      const commit = (/** @type {any} */ next) =>
        set(path, (/** @type {any} */ now) => withKey(asMap(now), entry.key, next));
      const own = entry.key === "url" ? { ...entry, label: "Shared link" } : entry;
      const id = [...path, entry.key].join("/");
      return row({ entry: own, value: asMap(valueAt(path))[entry.key], commit, id });
    });
  return fold(path.join("/"), "Settings", rows);
}

async function addExpansion() {
  const name = await askName("A new expansion");
  const made = name && (await edit("add-expansion", () => ({ title: "Add an expansion", name })));
  if (made) location.search = new URLSearchParams({ game: made.game }).toString();
}

function draw() {
  const { data } = ruleset;
  if (!data || !design.forms?.ruleset) return;
  const tables = Object.keys(data.tables ?? {}).filter((name) => !Array.isArray(data.tables[name]));
  const formats = Object.keys(data.decks ?? {});
  const titles = { theme: "Colours and fonts", kind_colors: "A colour for each kind of card" };
  const tableForm = (/** @type {string} */ name) =>
    fold(
      `tables/${name}`,
      Object(titles)[name] ?? name,
      tableRows(["tables", name]),
      name in titles,
    );
  const addLimits = button("Add deck limits", () =>
    set(["decks", "standard"], { sections: { main: { size: 30 } }, copies: 3 }),
  );
  redraw(
    sheet,
    note,
    findingList(game.findings.filter(({ file }) => /ruleset\.yaml$/.test(file ?? ""))),
    panel(
      "The game",
      "",
      ["title", "version", "size", "paper", "language"].map((key) => rowAt(entryOf(key), [key])),
      data.extends && rowAt(entryOf("extends"), ["extends"]),
      button("Add an expansion", addExpansion),
    ),
    panel(
      "Languages",
      "Each has a table to send to its translator, and to put back when it is filled in.",
      languageForms(languageSettings),
    ),
    panel("Sheets and piles", "Where the cards are. Add a pile in Design.", pileForms()),
    tables.length > 0 &&
      panel(
        "Look and tables",
        "The cards, the rulebook and the box all follow these.",
        tables.map(tableForm),
      ),
    panel(
      "Fields",
      "What each column may hold. A cell that doesn't fit is reported.",
      fieldForms(["fields"]),
      button("New column", addColumn),
    ),
    panel(
      "Deck limits",
      "What makes a deck legal.",
      formats.length ? formats.map(deckForm) : addLimits,
    ),
    panel(
      "Pieces, rulebook and box",
      "Add a token, tile, board, standee or die in Design.",
      pieceForms(),
      fold("rulebook", "Rulebook", partRows("rulebook")),
      fold("box", "Box", partRows("box")),
      fold("proof", "Proof", partRows("proof")),
    ),
  );
}

const read = inTurn(async () => {
  if (game.view !== "game" || !game.name) return;
  await readOutline();
  const answer = await ask("ruleset");
  if (answer.failed) fill(sheet, findingList(answer.failed));
  else if (Number(document.body.dataset.unsaved) > 0) return;
  else if (
    JSON.stringify(answer.seen) !== JSON.stringify(ruleset.seen) ||
    !sheet.querySelector(".panel")
  )
    take(answer);
});

export function buildGameView() {
  fill($("view-game"), html("div", { class: "scroller" }, sheet));
}

on("view news undone", read);
on("assets findings outline tables", draw);
