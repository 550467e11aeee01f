/**
 * Fair and peek hints. The position comes with all that the mode may not see already masked.
 * @import {Run} from "../engine/jobs.js"
 * @import {Position} from "../types.js"
 */

import { lookAhead } from "../engine/lookahead.js";
import { isProvedLost } from "../engine/proof.js";
import { cannotDealAgain, isWon, legalMoves } from "../rules.js";
import { rank } from "./ranking.js";
import { reply } from "./result.js";

const PROOF_NODES_PER_NODE = 4;
const MOST_PROOF_NODES = 400_000;
/** Tried even when there is a plan, since a dead game can still have cards to tidy. */
const BRIEF_PROOF_NODES = 2_000;

/** @param {Run} run @param {Position} position @param {"fair" | "peek"} mode @param {number} budget */
export async function fairOrPeekHints(run, position, mode, budget) {
  const hasChance = mode === "fair" && budget > 0;
  if (isWon(position)) return { ...reply("won", mode, []), ...(hasChance && { chance: 1 }) };
  const [peek, moves] = [mode === "peek", legalMoves(position)];
  let isLost = moves.length === 0 || cannotDealAgain(position);
  const { plan, chance } =
    budget && !isLost ? await lookAhead(run, position, peek, budget) : { plan: null, chance: 0 };
  if (plan && !(plan.length && position.stock.length)) {
    const most = plan.length ? BRIEF_PROOF_NODES : MOST_PROOF_NODES;
    isLost = await isProvedLost(run, position, Math.min(PROOF_NODES_PER_NODE * budget, most));
  }
  const hints = rank(position, { peek, plan, losing: isLost ? moves : [] });
  const result = reply(isLost ? "lost" : "playing", mode, hints);
  return hasChance ? { ...result, chance: isLost ? 0 : chance } : result;
}
