// What the page knows about the game, and how it asks the server.

export const game = {
  name: "",
  key: "", // with which the page may edit; none in the preview
  language: "", // the code of the edition on show; none in the game's own language
  languages: [],
  view: "cards",
  catalogue: null, // the last good reading
  findings: [],
  byCard: new Map(), // findings, by a card's position in the catalogue
  deck: null, // the deck box's list and format, and the verdict on it
  switches: new Set(),
};

const events = new EventTarget();

export function on(names, listener) {
  for (const name of names.split(" ")) events.addEventListener(name, (e) => listener(e.detail));
}

export function tell(name, detail) {
  events.dispatchEvent(new CustomEvent(name, { detail }));
}

export function address(...parts) {
  return `/games/${[game.name, ...parts].map(encodeURIComponent).join("/")}`;
}

/** A question is about the language on show, unless its details name another. */
export function inLanguage(url, { language = game.language }) {
  return language ? `${url}?${new URLSearchParams({ language })}` : url;
}

/** The answer. If there is none, `failed` has findings; `lost` says that the server has gone. */
export async function ask(question, details = {}, signal) {
  let message = `The preview has stopped; run pnp ${game.key ? "studio" : "preview"} again.`;
  try {
    const body = JSON.stringify(details);
    const response = await fetch(inLanguage(address(question), details), { method: "POST", body, signal });
    if (response.ok) return await response.json();
    if (response.status === 413) message = "That is too long to read.";
    if (response.status === 404) message = "There is no such game any more; reload the page.";
    if (response.status === 400) message = "That can't be read; check the numbers.";
  } catch {
    // The message above says it.
  }
  return { lost: true, failed: [{ severity: "error", place: "", message }] };
}

/** A function that runs `job`, never twice at once, and again if it was called meanwhile. */
export function inTurn(job) {
  let running = false;
  let again = false;
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        again = false;
        await job();
      }
    } finally {
      running = false;
    }
  };
}

/** Run `refresh` whenever this view is on show and hasn't seen the latest reading. */
export function keepFresh(view, refresh) {
  let seen;
  on("view catalogue", () => {
    if (game.view !== view || !game.catalogue || seen === game.catalogue) return;
    seen = game.catalogue;
    refresh();
  });
}
