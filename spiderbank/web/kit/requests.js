/**
 * A request: a position with an optional history and optional winning lines.
 * @import {HintOptions, Position, PositionData} from "./types.js"
 */

import { InputError, naming } from "./errors.js";
import { UNKNOWN, checkMoves } from "./notation.js";
import { checkPosition } from "./positions.js";
import { play } from "./rules.js";

/** `present` is `position` after `moves`. @param {PositionData} data @param {HintOptions} options */
export function checkRequest(data, { moves, line = null, solution = null }) {
  const position = checkPosition(data);
  const played = checkMoves("moves", moves ?? []);
  return {
    position,
    moves: played,
    present: naming("moves", () => positionAfter(position, played)),
    line: line === null ? null : checkMoves("line", line),
    solution: solution === null ? null : checkMoves("solution", solution),
  };
}

/** @param {Position} position @param {string[]} moves */
function positionAfter(position, moves) {
  moves.forEach((move, index) => {
    position = naming(`move ${index + 1} (${move})`, () => play(position, move));
  });
  if (position.columns.some(({ up }) => up.includes(UNKNOWN))) {
    throw new InputError("they turn up a ?? card: give that card, or the position after them");
  }
  return position;
}
