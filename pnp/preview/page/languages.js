// @ts-check
// The language switch. The page says which language it would like, and the server which it gets.

import { keep, kept } from "./kept.js";
import { $, fill, game, html, on, tell } from "./studio/page.js";

/** @typedef {import("./studio/types.js").Language} Language */

const switches = [$("language"), $("close-up-language")];
let wanted = "";
let change = new AbortController();

/** Give the language to ask for, and a signal for when another is chosen. */
export const languageWanted = () => ({ language: wanted, signal: change.signal });

/** Give the edition on show, or nothing in the game's own language. */
export const currentEdition = () =>
  game.languages.find(({ code }) => code && code === game.language);

/** @param {string} code */
export function chooseLanguage(code) {
  wanted = code;
  keep("language", code);
  for (const select of switches) select.value = code;
  document.body.classList.toggle("other-language", code !== game.catalogue?.language);
  change.abort();
  change = new AbortController();
}

/** @param {string | null} preset The language that pnp was started with. */
export function startLanguage(preset) {
  wanted = kept("language") ?? preset ?? "";
}

/** @param {{language: string, languages: Language[], lacking: string | null}} news */
export function takeLanguage({ language, languages, lacking }) {
  const isNew = language !== game.language;
  const isListNew = JSON.stringify(languages) !== JSON.stringify(game.languages);
  Object.assign(game, { language, languages });
  for (const select of switches) {
    if (isListNew) fill(select, languages.map(optionOf));
    select.value = language;
  }
  document.body.classList.toggle("translated", languages.length > 0);
  fill($("lacking"), lacking && `No ${lacking} edition`).hidden = !lacking;
  markOtherLanguage();
  if (isNew || isListNew) tell("language");
}

/** @param {Language} language */
const optionOf = ({ code, tag, name, english }) =>
  html("option", { value: code, lang: tag, title: english }, name);

/** One language's cards must not stand under another's name, while that loads or is broken. */
function markOtherLanguage() {
  const isOther = Boolean(game.catalogue) && game.catalogue.language !== game.language;
  document.body.classList.toggle("other-language", isOther);
}

for (const select of switches)
  select.addEventListener("change", () => chooseLanguage(select.value));
$("lacking").addEventListener("click", () => chooseLanguage(""));
on("catalogue", markOtherLanguage);
