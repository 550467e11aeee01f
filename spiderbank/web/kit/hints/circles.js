/**
 * Keeping a winning line from circling, for a caller who will not pass it back.
 * @import {Run} from "../engine/jobs.js"
 * @import {Position} from "../types.js"
 */

import { findVerdict } from "../engine/solve.js";
import { breaksGround, play, positionKey } from "../rules.js";

const MOST_SEARCHES = 12;
const NODES_PER_SEARCH = 60_000;

/**
 * Solves the positions that later requests would, and takes the shortest way through all the lines.
 * @param {Run} run
 * @param {Position} start
 * @param {string[]} line
 * @param {number} budget
 */
export async function withoutCircles(run, start, line, budget) {
  const limits = { budget: Math.min(budget, NODES_PER_SEARCH), shorten: 1 };
  const [lines, asked] = [new Lines(), new Set([positionKey(start)])];
  lines.add(start, line);
  for (let search = 0; search < MOST_SEARCHES; search++) {
    const position = steps(start, line).find((step) => !asked.has(positionKey(step)));
    if (!position) break;
    asked.add(positionKey(position));
    const { line: win } = await findVerdict(run, position, limits);
    if (win) {
      lines.add(position, win);
      line = lines.shortest(start);
    }
  }
  return line;
}

/** Each position on the line, until a card turns, a run leaves or a deal. @param {Position} start @param {string[]} line */
function steps(start, line) {
  const passed = [start];
  for (const move of line) {
    const next = play(passed[passed.length - 1], move);
    if (breaksGround(start, next)) break;
    passed.push(next);
  }
  return passed;
}

/** The shortest win known from each position seen. */
class Lines {
  /** @type {Record<string, string[]>} */
  #wins = {};
  /** @type {Record<string, [earlier: string, move: string][]>} */
  #waysIn = {};

  /** @param {Position} position */
  shortest(position) {
    return this.#wins[positionKey(position)];
  }

  /** @param {Position} start @param {string[]} line */
  add(start, line) {
    const keys = steps(start, line).map(positionKey);
    keys.slice(1).forEach((key, n) => (this.#waysIn[key] ??= []).push([keys[n], line[n]]));
    const offers = keys.map((key, n) => ({ key, win: line.slice(n) }));
    for (const { key, win } of offers) {
      if (this.#wins[key]?.length <= win.length) continue;
      this.#wins[key] = win;
      for (const [earlier, move] of this.#waysIn[key] ?? []) {
        offers.push({ key: earlier, win: [move, ...win] });
      }
    }
  }
}
