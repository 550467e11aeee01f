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

/** True only if no line of play can turn a card, clear a run or deal. @param {Position} start */
export function isStuck(start) {
  if (isWon(start)) return false;
  if (start.stock.length) return cannotDealAgain(start);
  /** With the stock gone, the order of the columns means nothing. @param {Position} position */
  const key = (position) => positionKey(position).split(" ").sort().join(" ");
  const [open, seen] = [[start], new Set([key(start)])];
  let tried = 0;
  for (const position of open) {
    for (const move of legalMoves(position)) {
      const next = play(position, move);
      if (breaksGround(position, next) || ++tried > MOST_MOVES_TRIED) return false;
      if (seen.size < seen.add(key(next)).size) open.push(next);
    }
  }
  return true;
}
