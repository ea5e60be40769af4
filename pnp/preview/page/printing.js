// The sheets of the cards now shown, as a download.

import { shown } from "./choosing.js";
import { $, fill, findingList, html } from "./elements.js";
import { address, ask, game, on } from "./game.js";

let busy = false;

$("print").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (busy) return;
  busy = true;
  fill($("printed"), html("p", { class: "hint" }, "Making the sheets…"));
  const { file, findings, failed } = await ask("sheets", {
    copies: Object.fromEntries(shown.map(({ card, count }) => [card.recipe, count])),
    paper: $("paper").value || null,
    layout: $("layout").value,
    draft: $("draft").checked,
  });
  busy = false;
  if (file) html("a", { href: address("sheets", file), download: `${game.name}-sheets.pdf` }).click();
  fill($("printed"), !file && html("p", {}, "Nothing was printed."), findingList(failed ?? findings));
});
on("catalogue", () => busy || fill($("printed")));
