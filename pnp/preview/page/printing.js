// The sheets of the cards now shown, as a download.

import { currentChoice } from "./choosing.js";
import { $, fill, findingList, html, offer } from "./elements.js";
import { address, ask, game, on } from "./game.js";

let busy = false;
let printedFrom = null;

$("print-shown").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (busy) return;
  busy = true;
  const download = [game.name, game.language, "sheets.pdf"].filter(Boolean).join("-");
  fill($("printed"), html("p", { class: "hint" }, "Making the sheets…"));
  const { file, findings, failed, edition } = await ask("sheets", {
    choice: currentChoice(),
    paper: $("paper").value || null,
    layout: $("layout").value,
    draft: $("draft").checked,
  });
  busy = false;
  printedFrom = edition;
  if (file) html("a", { href: address("sheets", file), download }).click();
  fill($("printed"), !file && html("p", {}, "Nothing was printed."), findingList(failed ?? findings));
});
on("catalogue", () => {
  offer($("layout"), game.catalogue.layouts.map((name) => [name, name[0].toUpperCase() + name.slice(1)]));
  if (!busy && game.catalogue.edition !== printedFrom) fill($("printed"));
});
