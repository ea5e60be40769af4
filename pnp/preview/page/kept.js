// @ts-check
// What the page keeps for each game over a reload: the search, the deck list, the open card.

import { game } from "./game.js";

/**
 * @param {string} name
 * @param {unknown} value
 */
export function keep(name, value) {
  try {
    sessionStorage.setItem(`${game.name}/${name}`, JSON.stringify(value));
  } catch {
    // The store is full or switched off; the page works without it.
  }
}

/**
 * @param {string} name
 * @returns {any}
 */
export function kept(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`${game.name}/${name}`) ?? "null");
  } catch {
    return null;
  }
}
