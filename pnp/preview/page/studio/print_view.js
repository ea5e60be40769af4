// @ts-check
// The Print view: each command with its options, its progress, its pages and its files.

import { wayTo } from "../places.js";
import { row } from "./controls.js";
import { editionNote } from "./edition_notes.js";
import {
  $,
  acceptFiles,
  address,
  button,
  chooseFile,
  fill,
  findingList,
  game,
  html,
  inTurn,
  on,
  plural,
  redraw,
} from "./page.js";
import { ask, upload } from "./server.js";

/** @typedef {{name: string, about: string, entries: import("./types.js").Entry[]}} Job */
/** @typedef {{name: string, bytes: number, pages: number, shown: number}} MadeFile */

/** @type {Record<string, [string, string]>} */
const WORDS = {
  build: ["The whole game", "Make everything"],
  sheets: ["Card sheets", "Make the sheets"],
  reprints: ["Reprints", "Make the reprints"],
  printed: ["Mark as printed", "Mark them as printed"],
  proof: ["Proof", "Run the proof"],
  pdf: ["Proof a PDF", "Check the PDF"],
  rulebook: ["Rulebook", "Make the rulebook"],
  box: ["Box", "Make the box"],
  calibration: ["Calibration", "Make the sheet, or save the numbers"],
  export: ["Export", "Export"],
};
const MOST_FILES = 12; // that are listed one by one

const list = html("div", { class: "jobs", role: "group", "aria-label": "What to make" });
const form = html("div", { class: "job" });
const note = editionNote((edition) => `This is for the ${edition} edition.`);
const result = html("div", { id: "made", "aria-live": "polite" });
/** @type {Job[]} */
let jobs = [];
let chosen = "";
/** @type {Record<string, Record<string, any>>} */
const options = {};
let isRunning = false;
/** @type {string[]} */
let pdfs = [];

/** @param {number} bytes */
const sizeOf = (bytes) =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;

/** @type {(run: string, file: MadeFile, index: number) => any} */
function fileCard(run, { name, bytes, pages, shown }, index) {
  const link = html(
    "a",
    { class: "download", href: address("made", run, index), download: name },
    `Download ${name}`,
  );
  const facts = [
    sizeOf(bytes),
    name.endsWith(".pdf") && plural(pages, "page"),
    shown < pages && `the first ${shown} shown`,
  ];
  const pictures = Array.from({ length: shown }, (_, page) =>
    html("img", {
      src: address("made", run, index, page),
      alt: `Page ${page + 1} of ${name}`,
      loading: "lazy",
    }),
  );
  return html(
    "section",
    { class: "file" },
    html(
      "p",
      { class: "pair" },
      link,
      html("span", { class: "hint" }, facts.filter(Boolean).join(" · ")),
    ),
    html("div", { class: "pages" }, pictures),
  );
}

/** @param {any} answer */
function showResult({ failed, run, summary, findings, files, folder }) {
  if (failed) return fill(result, html("h2", {}, "Nothing was made"), findingList(failed, wayTo));
  /** @type {MadeFile[]} */
  const made = files;
  const all =
    made.length > 1 &&
    html(
      "a",
      { class: "download", href: address("made", run, "all"), download: `${game.name}.zip` },
      `Download all ${made.length} files`,
    );
  fill(
    result,
    html(
      "div",
      { class: "summary" },
      summary.map((/** @type {string} */ line) => html("p", {}, line)),
    ),
    findingList(findings, wayTo),
    folder &&
      html("p", { class: "pair" }, all, html("span", { class: "place" }, `Also in ${folder}`)),
    made.slice(0, MOST_FILES).map((file, index) => fileCard(run, file, index)),
  );
}

async function run() {
  if (isRunning) return;
  isRunning = true;
  const deck = $("list").value.trim()
    ? { text: $("list").value, format: $("format").value || null }
    : null;
  const [bar, task] = [html("progress", { "aria-label": "Progress" }), html("p", {}, "Starting…")];
  fill(result, task, bar);
  let answer = await ask("start-job", { job: chosen, options: options[chosen], deck });
  while (answer.progress) {
    const [words, done, total] = answer.progress;
    fill(task, total ? `${words}: ${done} of ${total}` : "Working…");
    if (total) Object.assign(bar, { max: total, value: done });
    answer = await ask("job");
  }
  isRunning = false;
  showResult(answer);
}

/** @param {File} file */
async function proofFile(file) {
  const answer = await upload(file, address("studio", "upload-pdf"));
  if (!answer) return;
  pdfs = answer.pdfs;
  chosen = "pdf";
  draw();
  run();
}

function draw() {
  const job = jobs.find(({ name }) => name === chosen) ?? jobs[0];
  if (!job) return;
  chosen = job.name;
  options[chosen] ??= {};
  const own = options[chosen];
  const pick = (/** @type {string} */ name) => () => {
    chosen = name;
    draw();
  };
  redraw(
    list,
    jobs.map(({ name }) =>
      button(WORDS[name]?.[0] ?? name, pick(name), {
        "aria-pressed": name === chosen,
        "data-focus": name,
      }),
    ),
  );
  const rows = job.entries.map((entry) => {
    const commit = (/** @type {any} */ value) => {
      if (value === null) delete own[entry.key];
      else own[entry.key] = value;
    };
    return row({ entry, value: own[entry.key], commit, id: entry.key });
  });
  redraw(
    form,
    note,
    html("p", { class: "hint" }, job.about),
    chosen === "pdf" &&
      html(
        "p",
        { class: "pair" },
        button("Choose a PDF", () => chooseFile(".pdf", proofFile)),
        html("span", { class: "hint" }, pdfs.join(", after ")),
      ),
    rows,
    button(WORDS[chosen]?.[1] ?? "Run", run, { class: "primary", "data-focus": "run" }),
  );
}

const read = inTurn(async () => {
  if (game.view !== "print" || !game.name) return;
  const answer = await ask("jobs");
  if (answer.failed) return fill(form, findingList(answer.failed));
  if (JSON.stringify(answer.jobs) === JSON.stringify(jobs)) return;
  jobs = answer.jobs;
  draw();
});

function showHint() {
  fill(
    result,
    html(
      "p",
      { class: "hint" },
      "The pages will show here. Print them at actual size, not “fit to page”.",
    ),
  );
}

export function buildPrintView() {
  acceptFiles($("view-print"), proofFile);
  showHint();
  fill(
    $("view-print"),
    html("aside", { id: "print-side" }, list, form),
    html("div", { class: "scroller", tabindex: 0 }, result),
  );
}

on("view catalogue", read);
on("language", () => isRunning || showHint());
