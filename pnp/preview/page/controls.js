// The tabs, the switches and the keys.

import { $ } from "./elements.js";
import { game, on, tell } from "./game.js";

const tabs = [...$("tabs").children];
const switches = [...$("switches").children];

function showView() {
  const current = tabs.find((tab) => tab.hash === location.hash && !tab.hidden) ?? tabs.find((tab) => !tab.hidden);
  const before = game.view;
  game.view = current.hash.slice(1);
  for (const tab of tabs) {
    tab.ariaCurrent = tab === current ? "page" : null;
    $(`view-${tab.hash.slice(1)}`).inert = tab !== current;
  }
  if (game.view === "rulebook" && before !== "rulebook") $("book-pages").focus();
  tell("view");
}

function flip(button) {
  const name = button.dataset.switch;
  if (!game.switches.delete(name)) game.switches.add(name);
  button.ariaPressed = document.body.classList.toggle(`show-${name}`, game.switches.has(name));
  tell("switches");
}

function zoom(steps) {
  const slider = $(game.view === "rulebook" ? "book-zoom" : "zoom");
  slider.stepUp(steps);
  slider.dispatchEvent(new Event("input"));
}

addEventListener("keydown", (event) => {
  const typing = event.target.matches("textarea, select, input:not([type=range], [type=checkbox])");
  if (typing || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const button = switches.find((s) => !s.hidden && s.getAttribute("aria-keyshortcuts") === key);
  const tab = tabs.filter(({ hidden }) => !hidden)[Number(key) - 1];
  const isOwn = !["design", "game", "print"].includes(game.view);
  if (tab && !document.querySelector("dialog[open]")) location.hash = tab.hash;
  else if (!isOwn) return;
  else if (button) flip(button);
  else if (key === "/" && game.view === "cards") $("search").select();
  else if (key === "+" || key === "=") zoom(2);
  else if (key === "-") zoom(-2);
  else return;
  event.preventDefault();
});
for (const button of switches) {
  button.ariaPressed = false;
  button.addEventListener("click", () => flip(button));
}
addEventListener("hashchange", showView);
on("game", showView);
on("catalogue", () => {
  const { backs, ...has } = game.catalogue;
  for (const tab of tabs.filter(({ hash }) => hash.slice(1) in has)) {
    tab.hidden = !has[tab.hash.slice(1)] && !(game.key && has.in_project && tab.hash === "#rulebook");
  }
  switches[0].hidden = !backs;
  if (!backs && game.switches.has("backs")) flip(switches[0]);
  showView();
});
showView();
