// @ts-check
// The start screen: a new game from a design or a spreadsheet, a bundled game, or a recent project.

import { linkForm } from "./links.js";
import {
  acceptFiles,
  button,
  chooseFile,
  fill,
  findingList,
  html,
  inTurn,
  redraw,
  select,
} from "./page.js";
import { complain, post, upload } from "./server.js";

/** @typedef {{designs: string[][], games: string[][], sizes: string[][], recent: string[][], home: string, sheet: string | null}} Choices */

const READING = [
  ["sheet", "Sheet"],
  ["header", "Header row"],
  ["name_column", "Name column"],
  ["quantity_column", "Quantity column"],
];

const screen = html("div", { id: "start" });
const gallery = html("div", { class: "gallery", role: "group", "aria-label": "Designs" });
const sheetBox = html("div", { class: "sheet-box" });
const matching = html("div", { class: "matching", "aria-live": "polite" });
/** @type {{title: string, design: string, size: string | null, use_sheet: boolean, reading: Record<string, string>}} */
const choice = { title: "", design: "fantasy", size: null, use_sheet: false, reading: {} };
/** @type {Choices} */
let choices;

/** @type {(question: string, details?: object) => Promise<any>} */
const ask = (question, details = {}) => post(`/start/${question}`, JSON.stringify(details));

/** @type {(question: string, details: object) => Promise<void>} */
async function enter(question, details) {
  screen.inert = true;
  const { failed } = await ask(question, details);
  screen.inert = false;
  if (failed) return complain("No project was opened.", failed);
  sessionStorage.clear();
  history.replaceState(null, "", "/");
  location.reload();
}

const tryOut = inTurn(async () => {
  if (!choice.use_sheet) return fill(matching);
  fill(matching, html("p", { class: "hint" }, "Matching your columns…"));
  const { failed, findings, placed = [], works } = await ask("try", choice);
  const pairs = placed.map((/** @type {string[]} */ [column, part]) => [
    html("dt", {}, column),
    html("dd", {}, part),
  ]);
  const picture =
    works &&
    html("img", {
      src: `/start/pictures/trial?${Date.now()}`,
      alt: "Your first card in this design",
    });
  fill(
    matching,
    picture,
    html("div", {}, works && html("dl", {}, pairs), findingList(failed ?? findings)),
  );
});

/** @param {string | null} name */
function useSheet(name) {
  choice.use_sheet = Boolean(name);
  const browse = () => chooseFile(".xlsx,.xlsm,.xls,.ods,.csv,.tsv", takeSheet);
  const boxes = READING.map(([key, label]) => {
    const onchange = (/** @type {any} */ { target }) => {
      choice.reading[key] = target.value;
      tryOut();
    };
    return html(
      "label",
      {},
      label,
      html("input", { type: "text", placeholder: "Found by itself", onchange }),
    );
  });
  choice.reading = {};
  fill(
    sheetBox,
    name
      ? [
          html(
            "p",
            {},
            html("b", {}, name),
            button("Use sample cards instead", () => useSheet(null), { class: "link" }),
          ),
          html("details", {}, html("summary", {}, "How it is read"), boxes),
        ]
      : [
          html(
            "p",
            {},
            "Drop your spreadsheet here, or",
            button("choose one", browse, { class: "link" }),
            html("span", { class: "hint" }, "Without one, you start with six sample cards."),
          ),
          linkForm(useSheet),
        ],
  );
  tryOut();
}

/** @param {File} file */
async function takeSheet(file) {
  const answer = await upload(file, "/start/upload");
  if (answer) useSheet(answer.sheet);
}

/** @type {(name: string, title: string, act: () => void, more?: object) => any} */
function tile(name, title, act, more = {}) {
  const picture = html("img", { src: `/start/pictures/${name}`, alt: "" });
  return button([html("span", {}, picture), title], act, { "data-focus": name, ...more });
}

function drawGallery() {
  const tiles = choices.designs.map(([name, about]) => {
    const pick = () => {
      choice.design = name;
      for (const each of gallery.children) each.ariaPressed = String(each.dataset.focus === name);
      tryOut();
    };
    return tile(name, name[0].toUpperCase() + name.slice(1), pick, {
      title: about,
      "aria-pressed": name === choice.design,
    });
  });
  redraw(gallery, tiles);
}

/** @param {boolean} canReturn Whether a project is open behind the screen. */
export async function showStart(canReturn) {
  choices = await ask("choices");
  const others = /** @type {HTMLElement[]} */ ([
    ...document.querySelectorAll("body > header, body > main"),
  ]);
  const setShown = (/** @type {boolean} */ shown) => {
    for (const other of others) other.inert = shown;
    if (shown) document.body.append(screen);
    else screen.remove();
  };
  const title = html("input", {
    type: "text",
    placeholder: "My game",
    maxlength: 80,
    oninput: () => Object.assign(choice, { title: title.value }),
  });
  const sizes = [
    ["", "The design's usual size"],
    ...choices.sizes.map(([name, size]) => [name, `${name}, ${size}`]),
  ];
  const size = select(sizes, "", (value) => {
    choice.size = value || null;
    tryOut();
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const pasted = sheetBox.querySelector("form:valid"); // a link that hasn't been fetched yet
    if (pasted instanceof HTMLFormElement) pasted.requestSubmit();
    else enter("create", choice);
  };
  const recent = choices.recent.map(([name, folder]) =>
    button(name, () => enter("open", { folder }), { title: folder }),
  );
  const games = choices.games.map(([name, words]) =>
    tile(name, words, () => enter("create", { game: name })),
  );
  fill(
    screen,
    html(
      "div",
      { class: "pair head" },
      html("img", { src: "/icon.svg", alt: "", width: 34, height: 34 }),
      html("h2", {}, "Make a game"),
      canReturn && button("Back to your game", () => setShown(false)),
    ),
    recent.length > 0 &&
      html(
        "section",
        {},
        html("h3", {}, "Carry on with"),
        html("div", { class: "recent" }, recent),
      ),
    html("section", {}, html("h3", {}, "Pick a design"), gallery, sheetBox, matching),
    html(
      "form",
      { class: "pair create", onsubmit },
      html("label", {}, "Title", title),
      html("label", {}, "Card size", size),
      html("button", { class: "primary" }, "Start designing"),
    ),
    html("p", { class: "place" }, `Your game gets a folder in ${choices.home}`),
    html(
      "section",
      {},
      html("h3", {}, "Or open a copy of a finished game"),
      html("div", { class: "gallery" }, games),
    ),
  );
  drawGallery();
  useSheet(choices.sheet);
  setShown(true);
}

acceptFiles(screen, takeSheet);
