// How each card looks, asked of the server for just the cards in sight.

import { ask, game, inTurn, on, tell } from "./game.js";

const BATCH = 24;
const wanted = new Map(); // recipes, by who wants them
let known = new Map();

export const lookOf = (card) => known.get(card.recipe);

/** "looks" is told as they arrive. A later call by the same asker replaces this one. */
export function want(asker, cards) {
  wanted.set(asker, cards.map((card) => card.recipe));
  fetchLooks();
}

const fetchLooks = inTurn(async () => {
  const recipes = [...wanted.values()].flat().filter((r) => !known.has(r)).slice(0, BATCH);
  if (!recipes.length) return;
  const looks = await ask("looks", { recipes });
  if (looks.failed || !Object.keys(looks).length) return; // a new reading is on its way
  for (const [recipe, look] of Object.entries(looks)) known.set(recipe, look);
  tell("looks");
  fetchLooks();
});

on("catalogue", () => {
  const kept = game.catalogue.cards.filter(lookOf);
  known = new Map(kept.map((card) => [card.recipe, lookOf(card)]));
});
