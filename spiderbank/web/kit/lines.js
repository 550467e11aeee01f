/** Remembers the last win, so that following solve hints cannot circle. @import {HintReply, Position} from "./types.js" */

import { splitMoves } from "./notation.js";
import { positionKey, positionsAlong, replay } from "./rules.js";

export class LastLine {
  /** The rest of the line, by the key of each position on it. @type {Map<string, string[]>} */
  #rests = new Map();

  /** @param {Position} position */
  from(position) {
    return this.#rests.get(positionKey(position));
  }

  /** @param {Position} start @param {readonly string[]} moves @param {HintReply} reply */
  keep(start, moves, { line, undo = 0, undo_line }) {
    const win = line || undo_line;
    if (!win) return;
    const [from, ahead] = [replay(start, moves.slice(0, moves.length - undo)), splitMoves(win)];
    const keys = positionsAlong(from, ahead).map(positionKey);
    this.#rests = new Map(keys.map((key, index) => [key, ahead.slice(index)]));
  }
}
