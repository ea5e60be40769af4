// @ts-check
// The game's languages: adding one, and the table that goes to its translator and comes back.

import { chooseLanguage } from "../languages.js";
import { sharedNote } from "./links.js";
import {
  address,
  button,
  chooseFile,
  fill,
  findingList,
  game,
  html,
  inTurn,
  on,
  plural,
  showDialog,
  tell,
} from "./page.js";
import { ask, edit, upload } from "./server.js";

/** @typedef {import("./types.js").Language & {file: string | null, shared: import("./links.js").Shared | null}} Edition */

/** @type {{languages: Edition[], suggested: string[]}} */
let tables = { languages: [], suggested: [] };
/** @type {Map<string, {lines: string[], findings?: import("./types.js").Finding[]}>} */
const outcomes = new Map();

/** @type {(code: string, lines: string[], findings?: any[]) => void} */
function say(code, lines, findings = []) {
  outcomes.set(code, { lines, findings });
  tell("tables");
}

const read = inTurn(async () => {
  if (game.view !== "game" || !game.name) return;
  const answer = await ask("tables");
  if (answer.failed || JSON.stringify(answer) === JSON.stringify(tables)) return;
  tables = answer;
  tell("tables");
});

/** @param {string} language */
export async function updateTable(language) {
  say(language, ["Listing all that the game prints…"]);
  const answer = await edit("update-table", () => ({ title: "Update the table", language }));
  say(language, answer?.summary ?? [], answer?.findings);
  read();
}

function addLanguage() {
  showDialog("A new language", (close) => {
    const label = { "aria-label": "Its name or code", placeholder: "French, or a code: pt-BR" };
    const box = html("input", { type: "text", required: "", list: "language-names", ...label });
    const names = tables.suggested.map((value) => html("option", { value }));
    const submit = html("button", { class: "primary" }, "Add");
    const onsubmit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      fill(submit, "Adding…").disabled = true;
      const made = await edit("add-language", () => ({ title: "Add a language", name: box.value }));
      fill(submit, "Add").disabled = false;
      if (!made) return;
      close(true);
      say(made.translation.language, made.summary, made.findings);
      chooseLanguage(made.translation.language);
      read();
    };
    const list = html("datalist", { id: "language-names" }, names);
    return html("form", { class: "pair", onsubmit }, box, list, submit);
  });
}

/** @type {(edition: Edition, file: File) => Promise<void>} */
async function takeBack({ code: language, english, file: name }, file) {
  const url = `${address("studio", "upload-table")}?${new URLSearchParams({ language })}`;
  const checked = await upload(file, url);
  if (!checked) return;
  const { added, changed, lost, findings, seen } = checked;
  const counts = `${plural(added, "new translation")}, ${changed} changed and ${lost} gone`;
  const isWanted = await showDialog(`Use this as the ${english} table?`, (close) => [
    html("p", {}, `${file.name} has ${counts}.`),
    findingList(findings),
    html("p", { class: "hint" }, `${name} as it is now stays among the earlier versions.`),
    html(
      "p",
      { class: "pair answers" },
      button("Leave it", () => close(false)),
      button("Use this table", () => close(true), { class: "primary" }),
    ),
  ]);
  const details = () => ({ title: "Put back a table", language, seen, upload: checked.upload });
  if (isWanted && (await edit("take-table", details))) say(language, [`${name}: ${counts}`]);
}

/** @param {Edition} edition */
function tableButtons(edition) {
  const { code: language, file } = edition;
  const href = `${address("studio", "table")}?${new URLSearchParams({ language })}`;
  const choose = () => chooseFile(".xlsx,.xlsm,.ods,.csv,.tsv", (own) => takeBack(edition, own));
  return html(
    "p",
    { class: "pair" },
    button(file ? "Update the table" : "Write the table", () => updateTable(language), {
      "data-focus": `update ${language}`,
    }),
    file && [
      html("a", { class: "download", href, download: file, "data-focus": href }, "Download"),
      button("Put one back…", choose, { "data-focus": `return ${language}` }),
    ],
  );
}

/**
 * Make a part of the Game view for each language.
 * @param {(code: string) => any} settingsOf Makes the form of a language's settings.
 */
export function languageForms(settingsOf) {
  const parts = tables.languages.map((edition) => {
    const { code, tag, name, english, file, shared } = edition;
    const { lines = [], findings = [] } = outcomes.get(code) ?? {};
    return html(
      "div",
      { class: "edition", role: "group", "aria-label": english },
      html(
        "p",
        { class: "pair" },
        html("b", { lang: tag }, name),
        english !== name && html("span", { class: "hint" }, english),
        html("span", { class: "place" }, file),
      ),
      shared ? sharedNote(shared) : tableButtons(edition),
      html(
        "div",
        { role: "status" },
        lines.map((line) => html("p", {}, line)),
        findingList(findings),
      ),
      settingsOf(code),
    );
  });
  return [parts, button("Add a language", addLanguage, { "data-focus": "add language" })];
}

on("view news undone", read);
on("undone", () => {
  outcomes.clear();
  tell("tables");
});
