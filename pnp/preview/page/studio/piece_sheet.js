// @ts-check
// The sheet of a component's rows or cells, as a table to type in.

import { editionNote } from "./edition_notes.js";
import { sharedNote } from "./links.js";
import { button, fill, findingList, html, showDialog } from "./page.js";
import { ask, edit } from "./server.js";

/** @typedef {{column: string, place: string, text: string, fixed: string | null}} Cell */

const note = editionNote(
  (edition) => `These are the originals. Their ${edition} is typed in your spreadsheet program.`,
);

/** @type {(component: string, sheet: string) => void} */
export function showSheet(component, sheet) {
  const body = html("div", { class: "piece-sheet" });

  /** @param {Cell} cell */
  function cellBox(cell) {
    const { column, place, fixed } = cell;
    const label = { "aria-label": `${column}, ${place}`, title: fixed ?? place };
    const box = html("input", { type: "text", ...label });
    Object.assign(box, { value: cell.text, readOnly: Boolean(fixed) });
    box.addEventListener("change", async () => {
      const { value } = box;
      const details = () => ({
        title: `Change ${column}`,
        component,
        sheet,
        place,
        value,
        was: cell.text,
      });
      if (await edit("change-sheet-cell", details)) cell.text = value.trim();
      else box.value = cell.text;
    });
    return html("td", {}, box);
  }

  /** @param {number} start */
  async function read(start) {
    const { failed, rows, total, page, shared } = await ask("sheet", { component, sheet, start });
    if (failed) return fill(body, findingList(failed));
    /** @type {Cell[][]} */
    const cells = rows;
    const headers = (cells[0] ?? []).map(({ column }) => html("th", {}, column));
    const add = async () => {
      if (await edit("add-sheet-row", () => ({ title: "Add a row", component, sheet })))
        read(total - (total % page));
    };
    fill(
      body,
      note,
      shared && sharedNote(shared),
      html(
        "table",
        {},
        html("tr", {}, headers),
        cells.map((own) =>
          html(
            "tr",
            {},
            own.map(shared ? ({ text }) => html("td", { class: "shared-cell" }, text) : cellBox),
          ),
        ),
      ),
      html(
        "p",
        { class: "pair" },
        !shared && button("Add a row", add),
        start > 0 && button("Earlier rows", () => read(start - page)),
        start + page < total && button("Later rows", () => read(start + page)),
      ),
    );
  }

  showDialog(`${component}: its ${sheet}`, () => body);
  read(0);
}
