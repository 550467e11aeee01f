/** Seeds to deals, exactly as in Python. @import {GameName, Position, StatedRules} from "./types.js" */

import { InputError } from "./errors.js";
import { RANKS } from "./notation.js";
import { keysOf, rulesOf } from "./record.js";
import { settled } from "./rules.js";

/** @param {number} state */
function mulberry32(state) {
  return () => {
    state = (state + 0x6d2b79f5) >>> 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return (mixed ^ (mixed >>> 14)) >>> 0;
  };
}

/**
 * The opening position of a numbered deal.
 * @param {GameName | null} game With `suits`, it may be null where `rules` says it all.
 * @param {number | null} suits
 * @param {number} seed
 * @param {{relaxed?: boolean, rules?: StatedRules}} [options]
 * @returns {Position}
 */
export function deal(game, suits, seed, { relaxed, rules } = {}) {
  const record = rulesOf({ game, suits, relaxed: Boolean(relaxed), rules });
  if (!Number.isInteger(seed) || seed < 0 || seed >= 2 ** 32) {
    throw new InputError("seed must be a whole number from 0 to 4294967295");
  }
  const { heights, face_down, pack, runs } = record;
  const cards = [...pack].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  const next = mulberry32(seed);
  for (let index = cards.length - 1; index > 0; index--) {
    const partner = Math.floor((next() * (index + 1)) / 2 ** 32);
    [cards[index], cards[partner]] = [cards[partner], cards[index]];
  }
  /** @type {string[][]} */
  const piles = heights.map(() => []);
  let dealt = 0;
  for (let row = 0; row < Math.max(...heights); row++) {
    piles.forEach((pile, column) => row < heights[column] && pile.push(cards[dealt++]));
  }
  const columns = piles.map((pile, n) =>
    settled(pile.slice(0, face_down[n]), pile.slice(face_down[n]), runs === "stay"),
  );
  return { ...keysOf(record), columns, stock: cards.slice(dealt) };
}
