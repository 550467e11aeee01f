/**
 * How far back a game could still be won.
 * @import {Run} from "../engine/jobs.js"
 * @import {Request} from "../requests.js"
 */

import { findVerdict } from "../engine/solve.js";
import { restsOf } from "../lines.js";
import { hasUnknownCards } from "../positions.js";
import { positionKey, positionsAlong, wins } from "../rules.js";

/** The rest of the request's `solution`, from each position on it. @param {Request} request */
export const knownWins = ({ start, solution }) =>
  solution && wins(start, solution) ? restsOf(start, solution) : new Map();

/**
 * A game that is lost stays lost, so bisect its history. That spends the budget once more.
 * @param {Run} run
 * @param {Request} request
 * @param {Map<string, string[]>} known
 * @param {number} budget
 */
export async function lastWinnable(run, { start, moves }, known, budget) {
  if (moves.length === 0 || hasUnknownCards(start)) return null;
  const history = positionsAlong(start, moves).slice(0, -1);
  const lastKnown = history.map((position) => known.has(positionKey(position))).lastIndexOf(true);
  let [winnable, doubtful] = [lastKnown, history.length];
  let share = Math.floor(budget / Math.max((doubtful - winnable - 1).toString(2).length, 1));
  while (doubtful - winnable > 1) {
    const middle = (winnable + doubtful) >> 1;
    const { line } = await findVerdict(run, history[middle], { budget: share, shorten: 0 });
    if (line) winnable = middle;
    else doubtful = middle;
  }
  // With nothing else to offer, the opening is worth the whole budget.
  if (winnable < 0) [winnable, share] = [0, budget];
  const line =
    known.get(positionKey(history[winnable])) ??
    (await findVerdict(run, history[winnable], { budget: share, shorten: 1 })).line;
  return line && { undo: history.length - winnable, line };
}
