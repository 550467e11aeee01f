/** Seeds to deals, exactly as in Python. @import {GameName, Position} from "./types.js" */

import { InputError } from "./errors.js";
import { RANKS, SUITS } from "./notation.js";

export const LAYOUTS = {
  spider: { heights: [6, 6, 6, 6, 5, 5, 5, 5, 5, 5], runs: 8 },
  spiderette: { heights: [1, 2, 3, 4, 5, 6, 7], runs: 4 },
};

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
 * @param {GameName} game
 * @param {number} suits
 * @param {number} seed
 * @param {{relaxed?: boolean}} [options]
 * @returns {Position}
 */
export function deal(game, suits, seed, { relaxed = false } = {}) {
  if (!Object.hasOwn(LAYOUTS, game)) throw new InputError("game must be spider or spiderette");
  if (![1, 2, 4].includes(suits)) throw new InputError("suits must be the number 1, 2 or 4");
  if (!Number.isInteger(seed) || seed < 0 || seed >= 2 ** 32) {
    throw new InputError("seed must be a whole number from 0 to 4294967295");
  }
  const { heights, runs } = LAYOUTS[game];
  const cards = Array.from(
    { length: runs * RANKS.length },
    (_, index) => RANKS[index % RANKS.length] + SUITS[Math.floor(index / RANKS.length) % suits],
  );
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
  const columns = piles.map((pile) => ({ down: pile.slice(0, -1), up: pile.slice(-1) }));
  return { game, suits, columns, stock: cards.slice(dealt), ...(relaxed && { relaxed }) };
}
