// @ts-check
// The line that says which language a view works in, while an edition is on show.

import { currentEdition } from "../languages.js";
import { fill, game, html, on } from "./page.js";

/** @param {(edition: string, original: string) => string} words Given the languages' names. */
export function editionNote(words) {
  const note = html("p", { class: "edition-note", hidden: "" });
  on("language", () => {
    const edition = currentEdition();
    note.hidden = !edition;
    fill(note, edition && words(edition.english, game.languages[0].english));
  });
  return note;
}
