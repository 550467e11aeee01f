/** Telling that a game is stuck, from face-up cards alone. @import {Position} from "../kit/types.js" */

import {
  breaksGround,
  cannotDealAgain,
  isWon,
  legalMoves,
  play,
  positionKey,
} from "../kit/rules.js";

const MOST_MOVES_TRIED = 4000;
/** The page gets its turn this often. */
const SLICE_MS = 6;

/**
 * Why no line of play can turn a card, clear a run or deal; null if one may.
 * @param {Position} start
 * @param {() => boolean} isWanted
 */
export async function whyStuck(start, isWanted) {
  if (isWon(start)) return null;
  if (start.stock.length) return cannotDealAgain(start) ? "too few cards are left to deal" : null;
  /** With the stock gone, the order of the columns means nothing. @param {Position} position */
  const key = (position) => positionKey(position).split(" ").sort().join(" ");
  const [open, seen] = [[start], new Set([key(start)])];
  let [tried, pauseAt] = [0, performance.now() + SLICE_MS];
  for (const position of open) {
    for (const move of legalMoves(position)) {
      const next = play(position, move);
      if (breaksGround(position, next) || ++tried > MOST_MOVES_TRIED) return null;
      if (seen.size < seen.add(key(next)).size) open.push(next);
      if (performance.now() < pauseAt) continue;
      await new Promise((resolve) => setTimeout(resolve));
      if (!isWanted()) return null;
      pauseAt = performance.now() + SLICE_MS;
    }
  }
  return "no move leads anywhere";
}
