/** Remembers the last win, so that following solve hints cannot circle. @import {HintReply, Position} from "./types.js" */

import { splitMoves } from "./notation.js";
import { positionKey, positionsAlong, replay } from "./rules.js";

/**
 * The rest of a line, by the key of each position on it.
 * @param {Position} start
 * @param {readonly string[]} line
 */
export function restsOf(start, line) {
  const keys = positionsAlong(start, line).map(positionKey);
  return new Map(keys.map((key, index) => [key, line.slice(index)]));
}

export class LastLine {
  /** @type {Map<string, string[]>} */
  #rests = new Map();

  /** @param {Position} position */
  from(position) {
    return this.#rests.get(positionKey(position));
  }

  /** @param {Position} start @param {readonly string[]} moves @param {HintReply} reply */
  keep(start, moves, { line, undo = 0, undo_line }) {
    const win = line || undo_line;
    if (!win) return;
    this.#rests = restsOf(replay(start, moves.slice(0, moves.length - undo)), splitMoves(win));
  }
}
