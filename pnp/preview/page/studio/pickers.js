// @ts-check
// The pictures, fonts and icons that there are to choose from.

import { button, fill, html, inTurn, on, showDialog, svg, tell } from "./page.js";
import { ask } from "./server.js";

/** @type {{pictures: string[], fonts: string[]}} */
export const assets = { pictures: [], fonts: [] };

const readAssets = inTurn(async () => {
  const { pictures, fonts, failed } = await ask("assets");
  if (failed || JSON.stringify({ pictures, fonts }) === JSON.stringify(assets)) return;
  Object.assign(assets, { pictures, fonts });
  tell("assets");
});

/** @returns {Promise<string | null>} */
export function pickIcon() {
  return showDialog("Choose an icon", (close) => {
    const grid = html("div", { class: "icons" });
    const note = html("p", { class: "hint" });
    /** @param {{name: string, size: number[], paths: string[]}} icon */
    const choice = ({ name, size, paths }) => {
      const shapes = paths.map((d) => svg("path", { d }));
      const drawing = svg("svg", { viewBox: `0 0 ${size.join(" ")}` }, shapes);
      return button([drawing, html("small", {}, name)], () => close(name), { title: name });
    };
    const search = inTurn(async () => {
      const { icons = [], more } = await ask("icons", { words: words.value });
      fill(grid, icons.map(choice));
      fill(
        note,
        icons.length
          ? more > 0 && `${more} more; type a word to narrow them.`
          : "No icon has that name.",
      );
    });
    const labels = { placeholder: "Search: sword, heart, tree…", "aria-label": "Search icons" };
    const words = html("input", { type: "search", ...labels, oninput: search });
    search();
    return [words, grid, note];
  });
}

on("uploaded outline", readAssets);
