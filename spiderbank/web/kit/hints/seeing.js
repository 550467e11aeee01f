/** What each mode may look at. @import {Position} from "../types.js" */

import { UNKNOWN } from "../notation.js";

/** @param {string[]} cards */
const masked = (cards) => cards.map(() => UNKNOWN);

/** Peeking is at the table only, never at the stock. @param {Position} position @param {"fair" | "peek"} mode */
export function asSeen(position, mode) {
  const columns = position.columns.map(({ down, up }) => ({
    down: mode === "peek" ? down : masked(down),
    up,
  }));
  return { ...position, columns, stock: masked(position.stock) };
}
