// @ts-check
// The rulebook's Markdown, beside its pages.

import { $, button, fill, game, html, inTurn, on, select } from "./page.js";
import { ask, edit } from "./server.js";

const SAVE_DELAY = 400; // milliseconds after the last key
/** @type {[string, string, string][]} */
const INSERTS = [
  ["Heading", "\n# ", "\n"],
  ["Bold", "**", "**"],
  ["Italic", "*", "*"],
  ["List", "\n- ", "\n"],
  ["Example", "\n> **Example.** ", "\n"],
  ["A card", "\n[[card: ", "]]\n"],
];

const box = html("textarea", {
  id: "book-text",
  "aria-label": "The book's text, in Markdown",
  placeholder: "# The goal\n\nWrite your rules here.",
});
const note = html("p", { class: "edition-note", hidden: "" });
let book = "rulebook.md";
let language = ""; // of the text in the box, which is saved to that language's file alone
/** @type {Record<string, string>} */
let seen = {};
let saved = "";
let timer = 0;
let lineWanted = 0;

/**
 * Find a place of the old text in the new, by what stands before or after it.
 * @type {(old: string, text: string, caret: number) => number}
 */
function followCaret(old, text, caret) {
  if (text.startsWith(old.slice(0, caret))) return caret;
  for (let reach = 256; reach >= 4; reach /= 2) {
    const before = old.slice(Math.max(caret - reach, 0), caret);
    if (text.includes(before)) return text.indexOf(before) + before.length;
  }
  return text.endsWith(old.slice(caret)) ? text.length - old.length + caret : caret;
}

async function start() {
  await edit("start-text", () => ({ title: "Start a translated book", book, language }));
  read();
}

/** @param {{text: string, seen: Record<string, string>, file: string, can_start: boolean}} answer */
function take({ text, seen: version, file, can_start }) {
  [seen, saved] = [version, text];
  const edition = game.languages.find(({ code }) => code && code === language);
  note.hidden = !edition;
  fill(
    note,
    can_start ? `There is no ${edition?.english} text yet.` : `${edition?.english}: ${file}`,
    can_start && button("Start from the original", start, { class: "link" }),
  );
  Object.assign(box, { lang: edition?.tag ?? "", dir: edition?.rtl ? "auto" : "" });
  if (box.value === text) return;
  const { value: old, selectionStart, scrollTop } = box;
  const caret = followCaret(old, text, selectionStart);
  box.value = text;
  box.setSelectionRange(caret, caret);
  box.scrollTop = scrollTop;
}

async function save() {
  clearTimeout(timer);
  let text = "";
  const details = () => {
    text = box.value;
    return text === saved ? null : { title: "Typing", run: book, book, language, seen, text };
  };
  const answer = await edit("change-text", details, (result) => {
    if (box.value === text) take(result);
    else [seen, saved] = [result.typed, text]; // more was typed meanwhile, on top of this
  });
  box.classList.toggle("unsaved", !answer && box.value !== saved);
}

const read = inTurn(async () => {
  if (game.view !== "rulebook" || !game.catalogue?.in_project) return;
  if (language !== game.language && !box.classList.contains("unsaved")) await save();
  const [wanted, before, shown] = [book, saved, game.language];
  const answer = await ask("text", { book, language: shown });
  const isUntouched = box.value === saved && saved === before && wanted === book;
  if (!answer.failed && isUntouched && shown === game.language) {
    language = shown;
    take(answer);
  }
  if (!lineWanted) return;
  /** @type {string[]} */
  const lines = box.value.split("\n");
  const start = lines.slice(0, lineWanted - 1).join("\n").length + Number(lineWanted > 1);
  box.focus();
  box.setSelectionRange(start, start + (lines[lineWanted - 1] ?? "").length);
  box.scrollTop = (start / box.value.length) * box.scrollHeight - box.clientHeight / 2;
  lineWanted = 0;
});

/** @param {string} name */
async function open(name) {
  await save();
  if (box.value !== saved) return;
  book = chooser.value = name;
  read();
}

const chooser = select(
  [
    ["rulebook.md", "Rulebook"],
    ["reference.md", "Reference card"],
  ],
  book,
  open,
  { "aria-label": "Which text" },
);

/** @type {(before: string, after: string) => void} */
function surround(before, after) {
  const { selectionStart: start, selectionEnd: end } = box;
  box.focus();
  document.execCommand("insertText", false, before + box.value.slice(start, end) + after);
  box.setSelectionRange(start + before.length, end + before.length);
}

export function buildBookEditor() {
  const inserts = INSERTS.map(([words, before, after]) =>
    button(words, () => surround(before, after), { class: "quiet" }),
  );
  const reread = () => {
    saved = box.value;
    box.classList.remove("unsaved");
    read();
  };
  const warning = html(
    "p",
    { class: "unsaved-note" },
    "This text isn't saved.",
    button("Save it", save, { class: "link" }),
    button("Show the file instead", reread, { class: "link" }),
  );
  $("view-rulebook").prepend(
    html(
      "aside",
      { id: "book-editor" },
      html("div", { class: "bar" }, chooser, inserts),
      note,
      box,
      warning,
    ),
  );
  box.addEventListener("input", () => {
    clearTimeout(timer);
    if (!box.classList.contains("unsaved")) timer = setTimeout(save, SAVE_DELAY);
  });
  box.addEventListener("blur", () => box.classList.contains("unsaved") || save());
  addEventListener("beforeunload", (event) => box.value !== saved && event.preventDefault());
}

on("view catalogue language undone", read);
on("go-rulebook", ({ file, line }) => {
  lineWanted = line ?? 1;
  open(/reference(\.[\w-]+)?\.md$/i.test(file) ? "reference.md" : "rulebook.md");
});
