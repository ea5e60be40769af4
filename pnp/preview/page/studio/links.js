// @ts-check
// Shared spreadsheets: pasting a link, fetching and following it, and the way to its own page.

import { keep, kept } from "../kept.js";
import {
  $,
  button,
  fill,
  findingList,
  game,
  html,
  inTurn,
  on,
  redraw,
  showDialog,
  symbol,
} from "./page.js";
import { ask, post } from "./server.js";

/** @typedef {import("./types.js").Finding} Finding */
/** @typedef {{file: string, where: string, sheet: string | null, page: string | null, tab_page: string | null, can_fetch: boolean}} Shared */
/** @typedef {{name: string, fields: Record<string, any>, count: number, old_count?: number}} Row */
/** @typedef {{file: string, outcome: string, added: Row[], removed: Row[], changed: Row[]}} Fetched */

const INTERVAL = 60_000;
const LONGEST_INTERVAL = 10 * INTERVAL;
const MOST_NAMED = 12;

const fetcher = button(null, press, { id: "fetch", hidden: "" });
const panel = html("div", { class: "fetching" });
/** @type {Shared[]} */
let links = [];
/** @type {Finding[]} */
let findings = [];
/** @type {{time: string, files: Fetched[]} | null} The last fetch that saved anything. */
let news = null;
let checked = ""; // the time of the last fetch
let isBusy = false;
let interval = INTERVAL;
let timer = 0;

// The key is new for each project and each start, so following never carries over to another.
const isFollowing = () => kept("following") === game.key;
const hasFailed = () => findings.some(({ severity }) => severity === "error");

/** @type {(href: string, words: string, more?: object) => any} */
const outLink = (href, words, more = {}) =>
  html("a", { href, target: "_blank", rel: "noreferrer", ...more }, words);

/** @type {(shared: Shared, cell: string) => any} */
export const cellLink = ({ tab_page, where }, cell) =>
  tab_page
    ? outLink(`${tab_page}&range=${cell}`, cell, { class: "place", title: `Edit it ${where}` })
    : html("span", { class: "place" }, cell);

/**
 * Say, above cells that can't be edited here, where they can.
 * @param {Shared} shared
 */
export function sharedNote({ where, sheet, page, can_fetch }) {
  const then = can_fetch ? "then fetch it" : "then start the studio again";
  const words = `Change ${sheet ? `the sheet “${sheet}”` : "the spreadsheet"} ${where}, ${then}.`;
  return html(
    "p",
    { class: "shared-note" },
    html("span", {}, words),
    page && outLink(page, `Edit ${where}`),
  );
}

/**
 * If any of these cards is in a shared spreadsheet, show the way there, and give true.
 * @type {(title: string, cards: {place: string}[]) => boolean}
 */
export function sendToShared(title, cards) {
  const shared = links.find(({ file }) => cards.some(({ place }) => place.startsWith(`${file}, `)));
  if (shared) showDialog(title, () => sharedNote(shared));
  return Boolean(shared);
}

/**
 * Make the start screen's box for a link.
 * @param {(name: string) => void} take Called with the name of what was downloaded.
 */
export function linkForm(take) {
  const box = html("input", {
    type: "text",
    required: "",
    spellcheck: "false",
    placeholder: "Or paste its link: Google Sheets, Dropbox…",
    "aria-label": "A link to your spreadsheet",
  });
  const submit = html("button", {}, "Use link");
  const trouble = html("div", { role: "alert" });
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    fill(trouble);
    fill(submit, "Fetching…").disabled = true;
    const { failed, sheet } = await post("/start/link", JSON.stringify({ url: box.value }));
    fill(submit, "Use link").disabled = false;
    if (failed) fill(trouble, findingList(failed.map(withoutPlace)));
    else if (box.isConnected) take(sheet);
  };
  return html("form", { class: "link-form", onsubmit }, box, submit, trouble);
}

/** @param {Finding} finding */
const withoutPlace = (finding) => ({ ...finding, place: "" });

/** @param {Row} row */
function describeChange({ name, fields, count, old_count }) {
  const parts = [...Object.keys(fields), ...(count === old_count ? [] : ["quantity"])];
  return parts.length ? `${name || "A card"} (${parts.join(", ")})` : name;
}

/** @param {Fetched} file */
function changeList({ added, removed, changed }) {
  /** @type {(rows: Row[]) => string[]} */
  const names = (rows) => rows.map(({ name }) => name || "A card with no name");
  const groups = {
    Added: names(added),
    Removed: names(removed),
    Changed: changed.map(describeChange),
  };
  const lines = Object.entries(groups)
    .filter(([, all]) => all.length)
    .map(([title, all]) => {
      const more = all.length > MOST_NAMED ? ` and ${all.length - MOST_NAMED} more` : "";
      return [html("dt", {}, title), html("dd", {}, all.slice(0, MOST_NAMED).join(", "), more)];
    });
  return lines.length ? html("dl", {}, lines) : html("p", {}, "No card changed.");
}

/** @param {Shared} shared */
function fileSection({ file, where, page }) {
  const own = findings.filter((finding) => finding.file === file);
  const isEdited = own.some(({ code }) => code === "edited-copy");
  const saved = !hasFailed() && news?.files.find((each) => each.file === file);
  const origin = page
    ? outLink(page, `Open ${where}`)
    : html("span", { class: "hint" }, `Kept ${where}`);
  const replace = { "data-focus": `replace ${file}`, disabled: isBusy ? "" : null };
  return html(
    "section",
    {},
    html("p", { class: "pair" }, html("b", {}, file), origin),
    saved && [html("h4", {}, `Fetched at ${news?.time}`), changeList(saved)],
    isEdited &&
      html(
        "div",
        { class: "edited" },
        html(
          "p",
          {},
          "The copy on this computer has edits of its own, so it wasn't replaced. ",
          "If you replace it, it stays among the earlier versions.",
        ),
        button("Replace my copy", () => fetchNow([file]), replace),
      ),
  );
}

function describeState() {
  if (isBusy) return "Fetching…";
  if (hasFailed()) return `Not fetched at ${checked}`;
  return checked && `Up to date at ${checked}`;
}

function draw() {
  const canFetch = links.some(({ can_fetch }) => can_fetch);
  const state = hasFailed() ? "Not fetched" : isFollowing() ? "Following" : "Fetch";
  fill(fetcher, symbol("link"), state);
  fetcher.hidden = !canFetch;
  fetcher.title = links.map(({ file, where }) => `${file} is kept ${where}`).join("\n");
  fetcher.classList.toggle("error", hasFailed());
  fetcher.classList.toggle("following", isFollowing());
  const follow = html("input", { type: "checkbox", "data-focus": "follow" });
  follow.checked = isFollowing();
  follow.addEventListener("change", () => {
    keep("following", follow.checked && game.key);
    schedule();
    draw();
  });
  redraw(
    panel,
    links.map(fileSection),
    findingList(findings.filter(({ code }) => code !== "edited-copy")),
    html(
      "label",
      { class: "check" },
      follow,
      "Keep following: fetch every minute while this page is open",
    ),
    html(
      "p",
      { class: "pair" },
      html("span", { class: "hint", role: "status" }, describeState()),
      button("Fetch now", () => fetchNow(), { class: "primary", "data-focus": "fetch" }),
    ),
  );
}

function schedule() {
  clearTimeout(timer);
  if (!isFollowing() || !links.length) return;
  timer = setTimeout(() => fetchNow(), interval);
}

/** @param {string[]} [overwrite] The edited copies to replace. */
async function fetchNow(overwrite = []) {
  if (isBusy) return;
  isBusy = true;
  draw();
  const answer = await ask("fetch", { overwrite });
  isBusy = false;
  findings = answer.failed ?? answer.findings;
  checked = new Date().toLocaleTimeString(undefined, { timeStyle: "short" });
  const files = (answer.fetched ?? []).filter((/** @type {Fetched} */ f) => f.outcome === "saved");
  if (files.length) news = { time: checked, files };
  interval = hasFailed() ? Math.min(interval * 2, LONGEST_INTERVAL) : INTERVAL;
  schedule();
  draw();
}

function press() {
  if (!isFollowing() && !hasFailed()) fetchNow();
  showDialog("Shared spreadsheet", () => panel);
}

const readLinks = inTurn(async () => {
  const { links: now = links } = await ask("links");
  if (JSON.stringify(now) === JSON.stringify(links)) return;
  links = now;
  findings = [];
  schedule();
  draw();
});

export function buildFetching() {
  $("lacking").after(fetcher);
  let seen = "";
  on("news", ({ edition, errors }) => {
    const state = JSON.stringify([edition, errors]);
    if (state !== seen) readLinks();
    seen = state;
  });
}
