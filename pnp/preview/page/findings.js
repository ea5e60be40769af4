// What is wrong: a broken save over the cards, a tally in the header, and the full list.

import { $, fill, findingList, html, plural } from "./elements.js";
import { game, tell } from "./game.js";
import { currentEdition } from "./languages.js";
import { wayTo } from "./places.js";

const RANK = { error: 0, warning: 1, note: 2 };
let told = "";

export function showTrouble(errors) {
  const edition = currentEdition();
  const unread = `The ${edition ? `${edition.english} edition` : "game"} can't be read yet`;
  const heading = game.catalogue?.language === game.language ? "Showing the last good cards" : unread;
  for (const box of [$("trouble"), $("close-up-trouble")]) {
    box.hidden = !errors.length;
    fill(box, errors.length > 0 && [html("h2", {}, heading), findingList(errors, wayTo)]);
  }
}

export function showFindings(findings, checked) {
  const count = (severity) => findings.filter((f) => f.severity === severity).length;
  const kinds = Object.keys(RANK).filter(count);
  const clean = checked ? "No findings" : "Checking…";
  for (const tally of [$("tally"), $("close-up-tally")]) {
    tally.hidden = false;
    tally.className = `quiet ${kinds[0] ?? ""}`;
    fill(tally, kinds.map((kind) => plural(count(kind), kind)).join(", ") || clean);
  }
  if (told === (told = JSON.stringify(findings))) return;
  game.findings = findings.toSorted((a, b) => RANK[a.severity] - RANK[b.severity]);
  game.byCard = new Map();
  for (const finding of game.findings) {
    for (const index of finding.cards) {
      if (!game.byCard.has(index)) game.byCard.set(index, []);
      game.byCard.get(index).push(finding);
    }
  }
  const nothing = html("p", { class: "hint" }, "Nothing is wrong with the game.");
  fill($("report"), html("h2", {}, "Findings"), findingList(game.findings, wayTo) ?? nothing);
  tell("findings");
}

function showReport(shown) {
  $("report").hidden = !shown;
  $("tally").ariaExpanded = shown;
  if (shown) $("report").focus();
}

$("tally").addEventListener("click", () => showReport($("report").hidden));
$("close-up-tally").addEventListener("click", () => {
  $("close-up").close();
  showReport(true);
});
