/** Where a double-tapped card or run should go. @import {Position, PositionData} from "../types.js" */

import { InputError, quote } from "../errors.js";
import { parseMove, runLength } from "../notation.js";
import { checkPosition } from "../positions.js";
import { cannotDealAgain, legalMoves, play } from "../rules.js";

/**
 * The best move for the top `count` cards of a column, or for its top run; null if it has none.
 * It looks at no hidden card: out or its own suit first, unless that loses; then the shortest run of another, then a gap.
 * @param {PositionData} data
 * @param {number} column From 1.
 * @param {number} [count]
 * @returns {string | null}
 */
export function bestDestination(data, column, count) {
  const position = checkPosition(data, { inPlay: true });
  const source = typeof column === "number" && position.columns[column - 1]?.up;
  if (!source) throw new InputError(`there is no column ${quote(column)}`);
  /** @type {{move: string | null, merit: number}} */
  let best = { move: null, merit: -Infinity };
  for (const move of legalMoves(position)) {
    const parsed = parseMove(move);
    if (parsed.from !== column || parsed.count !== (count ?? runLength(source))) continue;
    const merit = meritOf(position, move);
    if (merit > best.merit) best = { move, merit };
  }
  return best.move;
}

/** @param {Position} position @param {string} move */
function meritOf(position, move) {
  const { from, to } = parseMove(move);
  const isLost = cannotDealAgain(play(position, move));
  if (isLost && !cannotDealAgain(position)) return -1000;
  if (!to) return 100;
  const [source, onto] = [position.columns[from - 1].up, position.columns[to - 1].up];
  if (!onto.length) return -100;
  if (onto.at(-1)?.[1] !== source.at(-1)?.[1]) return -runLength(onto);
  return runLength(onto) - (isLost ? 1000 : 0);
}
