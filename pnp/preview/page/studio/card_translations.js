// @ts-check
// The rows of the card form in which an edition's translations are typed.

import { row } from "./controls.js";
import { button, game, html, showDialog } from "./page.js";
import { edit } from "./server.js";
import { textBox } from "./text_box.js";
import { updateTable } from "./translator_tables.js";

/** @typedef {{original: string, text: string, place: string | null, cell: string | null, fixed: string | null, usual: string, is_word: boolean, can_confirm: boolean}} Translation */

/** A picture that is dropped on an edition's card replaces the original's, so that is asked. */
export async function mayChangeArt() {
  if (!game.language) return true;
  return showDialog("Use this picture in every language?", (close) => [
    html(
      "p",
      { class: "hint" },
      `A picture for this language alone is a twin in the art folder: wolf.${game.language}.png beside wolf.png.`,
    ),
    html(
      "p",
      { class: "pair answers" },
      button("Leave it", () => close(false)),
      button("Use it in all", () => close(true), { class: "primary" }),
    ),
  ]);
}

/**
 * Make the rows that stand under one of the card's cells.
 * @param {{language?: string, translations?: Record<string, Translation[]>}} form
 * @param {{column: string, cell: string}} source
 * @param {() => object} nameCard Says which card it is, by the time that an edit is sent.
 * @param {() => void} redraw
 */
export function translationRows(form, { column, cell }, nameCard, redraw) {
  const language = game.languages.find(({ code }) => code === form.language);
  if (!language) return [];
  return (form.translations?.[cell] ?? []).map((own, index) => {
    const { original, fixed, place, usual } = own;
    const entry = { key: `${column} ${index}`, label: language.name, control: "words", usual };
    /** @param {string} value */
    const save = async (value) => {
      const title = `Translate ${column}`;
      const about = { title, language: language.code, cell, original, value };
      const details = () => ({ ...about, ...nameCard(), was: own.text });
      const saved = await edit("change-translation", details, () => {
        own.text = value.trim();
      });
      if (!saved) redraw();
    };
    const commit = (/** @type {string} */ value) => value !== own.text && save(value);
    const subject = { entry, value: own.text || null, commit, id: `translation/${entry.key}` };
    const box = textBox(subject, (text) => text, {
      tag: "textarea",
      rows: 1,
      lang: language.tag,
      dir: language.rtl ? "rtl" : null,
      "aria-label": `${own.is_word ? original : column} in ${language.english}`,
    });
    const offer = button("Update the table", () => updateTable(language.code), { class: "link" });
    const confirm = button("It is still right", () => save(own.text), { class: "link" });
    const notes = [
      fixed,
      !place && ["There is no cell for this yet. ", offer],
      own.can_confirm && ["The original has changed. ", confirm],
      own.is_word && `“${original}”, on every card that has it`,
    ];
    const element = row(subject, {
      inner: place && !fixed ? box : html("span", { dir: "auto" }, own.text || usual),
      tools: html("span", { class: "place", title: place }, own.cell),
      note: notes.find(Boolean),
    });
    element.classList.add("translation");
    return element;
  });
}
