/** Hints at once, with no engine: Python's at budget 0. @import {PositionData} from "../types.js" */

import { InputError } from "../errors.js";
import { checkPosition } from "../positions.js";
import { cannotDealAgain, isWon, legalMoves } from "../rules.js";
import { rank } from "./ranking.js";
import { reply } from "./result.js";
import { asSeen } from "./seeing.js";

/**
 * Every legal move, best first. `fair` ignores face-down cards; `peek` rates the one a move turns.
 * @param {PositionData} data
 * @param {{mode?: "fair" | "peek"}} [options]
 */
export function hint(data, { mode = "fair" } = {}) {
  if (mode !== "fair" && mode !== "peek") {
    throw new InputError("mode must be fair or peek: to solve, use loadEngine");
  }
  const position = asSeen(checkPosition(data), mode);
  if (isWon(position)) return reply("won", mode, []);
  const moves = legalMoves(position);
  const isLost = moves.length === 0 || cannotDealAgain(position);
  const hints = rank(position, { peek: mode === "peek", plan: null, losing: isLost ? moves : [] });
  return reply(isLost ? "lost" : "playing", mode, hints);
}
