// @ts-check
// Undo and redo, and the earlier versions of each file.

import {
  $,
  button,
  fill,
  findingList,
  html,
  isTyping,
  on,
  showDialog,
  tell,
  tool,
} from "./page.js";
import { ask, edit } from "./server.js";

/** @typedef {{file: string, replaced: number}} Version */

/** @param {"undo" | "redo"} way */
const step = (way) =>
  edit(
    "undo",
    () => ({ way }),
    () => tell("undone"),
  );

const buttons = {
  undo: tool("undo", "Undo", () => step("undo")),
  redo: tool("redo", "Redo", () => step("redo")),
};

async function showVersions() {
  const { versions = [], failed = [] } = await ask("versions");
  showDialog("Earlier versions", (close) => {
    const files = Map.groupBy(/** @type {Version[]} */ (versions), ({ file }) => file);
    const restore = (/** @type {Version} */ version) => async () => {
      if (
        await edit(
          "restore",
          () => version,
          () => tell("undone"),
        )
      )
        close(true);
    };
    const rowOf = (/** @type {Version} */ version) => {
      const until = new Date(version.replaced / 1000).toLocaleString(undefined, {
        dateStyle: "medium",
        timeStyle: "medium",
      });
      return html(
        "li",
        { class: "pair" },
        html("span", {}, `As it was until ${until}`),
        button("Restore", restore(version), { class: "link" }),
      );
    };
    const lists = [...files].map(([file, own]) =>
      html(
        "details",
        { open: files.size === 1 ? "" : null },
        html("summary", {}, file),
        html("ul", {}, own.map(rowOf)),
      ),
    );
    const hint = files.size
      ? "Restoring keeps the present version too, and can be undone."
      : "The studio hasn't changed any file yet.";
    return [
      findingList(failed),
      html("p", { class: "hint" }, hint),
      html("div", { class: "versions" }, lists),
    ];
  });
}

export function buildHistory() {
  fill($("history"), buttons.undo, buttons.redo, tool("history", "Earlier versions", showVersions));
  on("history", (/** @type {Record<string, string | null>} */ titles) => {
    for (const [way, element] of Object.entries(buttons)) {
      element.disabled = !titles[way];
      element.title = `${element.ariaLabel}: ${titles[way] ?? "nothing"}`;
    }
  });
  on("uploaded", () => ask("outline"));
  addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const isOwn =
      isTyping(target) &&
      (target.dataset.typed || !target.dataset.focus) &&
      !target.matches("select");
    const way = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
    if (!way || !(event.ctrlKey || event.metaKey) || isOwn) return;
    event.preventDefault();
    step(way === "undo" ? "undo" : "redo");
  });
}
