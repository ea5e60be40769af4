// @ts-check
// The way from a finding to the place that it is about.

import { game, tell } from "./game.js";

/** @typedef {import("./studio/types.js").Finding} Finding */

/**
 * Give the view that shows a file.
 * @param {string} file
 */
function viewOf(file) {
  if (/rulebook(\.[\w-]+)?\.md$/i.test(file)) return "rulebook";
  if (/reference(\.[\w-]+)?\.md$/i.test(file)) return game.key ? "rulebook" : "pieces";
  if (!game.key) return null;
  if (/ruleset\.yaml$/i.test(file)) return "game";
  return /\.ya?ml$/i.test(file) ? "design" : null;
}

/**
 * Give the function that leads to a finding's place, if the page has that place.
 * @param {Finding} finding
 */
export function wayTo(finding) {
  const view = viewOf(finding.file ?? "");
  const catalogue = /** @type {any} */ (game.catalogue);
  const card = catalogue?.cards[finding.cards?.[0] ?? -1];
  if (!view) return card ? () => tell("open", card) : null;
  return () => {
    document.querySelector("dialog")?.close();
    location.hash = view;
    tell(`go-${view}`, finding);
  };
}
