// @ts-check
// Asking the studio's server, and sending it edits one after the other.

import {
  address,
  button,
  fill,
  findingList,
  game,
  html,
  inLanguage,
  showDialog,
  tell,
} from "./page.js";

/** @typedef {import("./types.js").Finding} Finding */

const MAX_UPLOAD = 40 * 2 ** 20;
const TOAST_TIME = 9000;
/** @type {Record<number, string>} */
const REFUSALS = {
  400: "That can't be read; check the numbers.",
  403: "Another project has been opened, or pnp was started again; reload this page.",
  404: "There is no such game any more; reload this page.",
  413: "That is too large; the most is 40 MB for a file.",
};

const toast = html("div", { id: "toast", role: "alert", popover: "manual" });
let toastTimer = 0;
let queue = Promise.resolve();
let unsaved = 0;

/** @param {string} message */
const failure = (message) => ({ failed: [{ severity: "error", place: "", message }] });

/**
 * @param {string} url
 * @param {BodyInit} body
 * @returns {Promise<any>} The answer, which has findings under `failed` if there is none.
 */
export async function post(url, body) {
  try {
    const response = await fetch(url, {
      method: "POST",
      body,
      headers: { "X-Studio-Key": game.key },
    });
    return response.ok
      ? await response.json()
      : failure(REFUSALS[response.status] ?? "pnp failed.");
  } catch {
    return failure("pnp has stopped; start the studio again.");
  }
}

/**
 * @param {string} question
 * @param {object} [details]
 */
export async function ask(question, details = {}) {
  const url = inLanguage(address("studio", question), details);
  const answer = await post(url, JSON.stringify(details));
  if (answer.history) tell("history", answer.history);
  return answer;
}

/**
 * Say for a while what went wrong, above any dialog.
 * @param {string} heading
 * @param {Finding[]} [findings]
 */
export function complain(heading, findings = []) {
  document.body.append(toast);
  fill(toast, html("b", {}, heading), findingList(findings.slice(0, 3)));
  toast.showPopover();
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.hidePopover(), TOAST_TIME);
}

/** @param {Finding[]} findings */
function askAboutConflict(findings) {
  return showDialog("Which change should stand?", (close) => [
    findingList(findings),
    html("p", { class: "hint" }, "If you keep yours, the file as it is now stays in the history."),
    html(
      "p",
      { class: "pair answers" },
      button("Leave the file as it is", () => close(false)),
      button("Keep my change", () => close(true), { class: "primary" }),
    ),
  ]);
}

/**
 * Send an edit when those before it are done. `details` is called then, to say what was seen.
 * @param {string} question
 * @param {() => object | null} details
 * @param {(answer: any) => void} [take] Called with a good answer, before the next edit goes.
 * @returns {Promise<any>} The answer, or null if nothing was changed.
 */
export function edit(question, details, take = () => {}) {
  const send = async () => {
    const asked = details();
    if (!asked) return null;
    let answer = await ask(question, asked);
    if (answer.failed?.[0]?.code === "edit-conflict") {
      if (!(await askAboutConflict(answer.failed))) return null;
      answer = await ask(question, { ...asked, force: true });
    }
    if (answer.failed) {
      complain("Nothing was changed.", answer.failed);
      return null;
    }
    if (toast.isConnected) toast.hidePopover();
    take(answer);
    return answer;
  };
  document.body.dataset.unsaved = String(++unsaved);
  const sent = queue.then(send).finally(() => {
    document.body.dataset.unsaved = String(--unsaved);
  });
  queue = sent.catch(() => {});
  return sent;
}

/** Wait until the edits so far have been saved or refused. */
export const whenSaved = () => queue;

/**
 * Send a file, and give the answer, or null if it was refused.
 * @param {File} file
 * @param {string} [url]
 */
export async function upload(file, url = address("studio", "upload")) {
  const named = `${url}${url.includes("?") ? "&" : "?"}${new URLSearchParams({ name: file.name })}`;
  const answer = file.size > MAX_UPLOAD ? failure(REFUSALS[413]) : await post(named, file);
  if (answer.failed) complain(`${file.name} wasn't added.`, answer.failed);
  else if (!answer.sheet) tell("uploaded");
  return answer.failed ? null : answer;
}

addEventListener("beforeunload", (event) => {
  if (unsaved) event.preventDefault();
});
