// Opens a game and follows it.

import "./all_languages.js";
import "./balance.js";
import "./book.js";
import "./closeup.js";
import "./controls.js";
import "./deck.js";
import "./printing.js";
import { $, fill, offer } from "./elements.js";
import { showFindings, showTrouble } from "./findings.js";
import { ask, game, tell } from "./game.js";
import { languageWanted, startLanguage, takeLanguage } from "./languages.js";

const RETRY = 1500;
const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));

function say(state, words) {
  $("status").className = state;
  if ($("status").textContent !== words) fill($("status"), words);
}

async function readCatalogue() {
  const catalogue = await ask("catalogue");
  if (catalogue.failed) return catalogue;
  catalogue.cards.forEach((card, index) => (card.index = index));
  game.catalogue = catalogue;
  document.title = `${catalogue.title} · pnp ${game.key ? "studio" : "preview"}`;
  fill($("title"), catalogue.title);
  tell("catalogue");
  return catalogue;
}

/** A browser gives a server few connections, so a tab that is out of sight holds none. */
async function inSight() {
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
}

async function follow() {
  for (let revision = "", last; ; await inSight()) {
    const { language, signal } = languageWanted();
    if (signal !== last) [revision, last] = ["", signal];
    signal.onabort = () => say("", "Reading…");
    const news = await ask("news", { revision, language }, signal);
    if (signal.aborted) continue;
    if (!news.failed) takeLanguage(news);
    const stale = news.edition && news.edition !== game.catalogue?.edition;
    const failed = news.failed ?? (stale ? (await readCatalogue()).failed : null);
    showTrouble(failed ?? news.errors);
    if (failed) {
      revision = "";
      say("broken", "Stopped");
      await pause(RETRY);
    } else if (!news.edition || news.edition === game.catalogue.edition) {
      revision = news.revision;
      showFindings(news.findings, news.checked);
      const [done, all] = news.progress ?? [];
      const checking = done < all ? `Checking ${done} of ${all}` : "Checking";
      if (news.errors.length) say("broken", "Waiting for a good save");
      else say(...(news.checked ? ["live", "Live"] : ["", checking]));
      tell("news", news);
    }
  }
}

const { games, failed, key, first, language } = await (await fetch("/games")).json();
game.key = key ?? "";
if (key) (await import("./studio/studio.js")).startStudio(games?.length === 0);
if (failed) showTrouble(failed);
else if (games.length) {
  const wanted = new URLSearchParams(location.search).get("game") ?? first;
  const [name, title] = games.find(([name]) => name === wanted) ?? games[0];
  game.name = name;
  startLanguage(language);
  tell("game");
  fill($("title"), title);
  offer($("games"), games);
  $("games").value = name;
  $("games").hidden = games.length < 2;
  $("games").addEventListener("change", ({ target }) => {
    location.search = new URLSearchParams({ game: target.value });
  });
  follow();
}
