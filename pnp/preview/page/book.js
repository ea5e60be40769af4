// The rulebook as spreads, and the pieces that aren't cards. Both outlast a broken save.

import { $, fill, findingList, html } from "./elements.js";
import { Face } from "./face.js";
import { ask, inTurn, keepFresh } from "./game.js";
import { wayTo } from "./places.js";

const PIECE_SCALE = 1.5; // pixels to a point
const pages = [];
const pieces = [];
let looks = [];

async function showBook() {
  if (!pages.length) fill($("book-findings"), html("p", { class: "hint" }, "Setting the book…"));
  const book = await ask("rulebook");
  fill($("book-findings"), findingList(book.failed ?? book.findings, wayTo));
  $("book-findings").classList.toggle("broken", Boolean(book.failed));
  if (book.failed) return;
  pages.length = book.pages.length;
  const spreads = [];
  book.pages.forEach((look, index) => {
    const face = (pages[index] ??= new Face());
    const folio = html("figcaption", {}, index + 1);
    const page = html("figure", { class: index % 2 ? "verso" : "recto" }, face.element, folio);
    (spreads[Math.ceil(index / 2)] ??= []).push(page);
  });
  const [width, height] = book.pages[0].size;
  $("spreads").dir = book.rtl ? "rtl" : "ltr";
  $("spreads").style.setProperty("--aspect", width / height);
  fill($("spreads"), spreads.map((spread) => html("div", { class: "spread" }, spread)));
  looks = book.pages;
  sharpen();
}

function sharpen() {
  const pixels = pages[0]?.element.clientWidth;
  if (pixels) looks.forEach((look, index) => pages[index].show(look, pixels, `Page ${index + 1}`));
}

async function showPieces() {
  const found = await ask("pieces");
  fill($("piece-findings"), findingList(found.failed ?? found.findings));
  $("piece-findings").classList.toggle("broken", Boolean(found.failed));
  if (found.failed) return;
  pieces.length = found.pieces.length;
  const figures = found.pieces.map(({ name, count, back, face: look }, index) => {
    const face = (pieces[index] ??= new Face());
    const width = Math.min(look.size[0] * PIECE_SCALE, 1000);
    const copies = html("span", { class: "count" }, back ? "back" : `×${count}`);
    face.show(look, width, name);
    const caption = html("figcaption", {}, name, " ", copies);
    return html("figure", { "--width": `${width}px` }, face.element, caption);
  });
  fill($("piece-faces"), figures);
}

$("book-zoom").addEventListener("input", ({ target }) => {
  $("spreads").style.setProperty("--zoom", target.value / 100);
});
new ResizeObserver(sharpen).observe($("spreads"));
keepFresh("rulebook", inTurn(showBook));
keepFresh("pieces", inTurn(showPieces));
