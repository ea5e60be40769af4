// @ts-check
// Switches editing on: adds the studio's views and tools to the preview's page.

import { buildBookEditor } from "./book_editor.js";
import { buildCardForm } from "./card_form.js";
import { buildDesignView } from "./design.js";
import { buildGameView } from "./game_form.js";
import { buildHistory } from "./history.js";
import { buildFetching } from "./links.js";
import { $, button, html, on } from "./page.js";
import { buildPrintView } from "./print_view.js";
import { showStart } from "./start.js";

/** @param {boolean} isEmpty Whether there is no project yet. */
export function startStudio(isEmpty) {
  document.title = "pnp studio";
  document.body.classList.add("studio");
  for (const name of ["forms", "views", "links", "translations"])
    document.head.append(html("link", { rel: "stylesheet", href: `/studio/${name}.css` }));
  // A file that is dropped beside its target must not replace the page.
  for (const name of ["dragover", "drop"])
    addEventListener(name, (event) => event.preventDefault());
  if (isEmpty) return showStart(false);
  for (const tab of $("tabs").querySelectorAll("[href='#design'], [href='#game'], [href='#print']"))
    tab.hidden = false;
  const logo = $("title").previousElementSibling;
  const home = button(null, () => showStart(true), {
    class: "quiet home",
    title: "Start or open another game",
    "aria-label": "Start or open another game",
  });
  logo.replaceWith(home);
  home.append(logo);
  on("start", () => showStart(true));
  for (const build of [
    buildHistory,
    buildFetching,
    buildDesignView,
    buildCardForm,
    buildGameView,
    buildBookEditor,
    buildPrintView,
  ])
    build();
}
