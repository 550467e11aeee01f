/**
 * Hints backed by the solver.
 * @import {Run} from "../engine/jobs.js"
 * @import {Request} from "../requests.js"
 * @import {HintReply, Position} from "../types.js"
 */

import { LIMITS } from "../engine/built/limits.js";
import { lookAhead } from "../engine/lookahead.js";
import { isProvedLost } from "../engine/proof.js";
import { findVerdict, requireWin } from "../engine/solve.js";
import { cannotDealAgain, isWon, legalMoves, play, positionKey, wins } from "../rules.js";
import { withoutCircles } from "./circles.js";
import { dropLoops } from "./loops.js";
import { rank } from "./ranking.js";
import { reply } from "./result.js";
import { knownWins, lastWinnable } from "./undo.js";

/** Shared among a position's moves. */
const LOSS_PROOF_NODES = 60_000;

/** @param {Run} run @param {Request} request @param {number} budget @returns {Promise<HintReply>} */
export async function solveModeHints(run, request, budget) {
  const { position } = request;
  if (isWon(position)) return { ...reply("won", "solve", []), verdict: "won", line: "" };
  if (request.line && wins(position, request.line)) {
    return winningHints(run, position, request.line, budget);
  }
  const known = knownWins(request);
  const rest = known.get(positionKey(position));
  if (rest) return winningHints(run, position, rest, budget);
  const found = await findVerdict(run, position, { budget, shorten: 1 });
  if (found.line) {
    const line = await withoutCircles(run, position, found.line, budget);
    return winningHints(run, position, line, budget);
  }
  const result = await hintsWithoutWin(run, position, found.verdict === "lost", budget);
  const way = await lastWinnable(run, request, known, budget);
  if (!way) return result;
  const moves = `${way.undo} move${way.undo > 1 ? "s" : ""}`;
  const message = `${result.message} Undo ${moves} to get back to a game that can be won.`;
  return { ...result, message, undo: way.undo, undo_line: way.line.join(" ") };
}

/** @param {Run} run @param {Position} position @param {string[]} win @param {number} budget @returns {Promise<HintReply>} */
async function winningHints(run, position, win, budget) {
  const line = dropLoops(position, win);
  requireWin(position, line);
  const others = legalMoves(position).filter((move) => move !== line[0]);
  const losing = await losingMoves(run, position, others, budget);
  return {
    ...reply("playing", "solve", rank(position, { peek: true, plan: line, losing })),
    verdict: "won",
    line: line.join(" "),
    message: "This game can still be won.",
  };
}

/** @param {Run} run @param {Position} position @param {boolean} isLost @param {number} budget @returns {Promise<HintReply>} */
async function hintsWithoutWin(run, position, isLost, budget) {
  const moves = legalMoves(position);
  isLost ||= cannotDealAgain(position);
  const losing = isLost ? moves : await losingMoves(run, position, moves, budget);
  if (losing.length === moves.length) {
    const hints = rank(position, { peek: true, plan: [], losing });
    const message = "This game can no longer be won.";
    return { ...reply("lost", "solve", hints), verdict: "lost", message };
  }
  let plan = budget ? (await lookAhead(run, position, true, LIMITS.HINT_BUDGET)).plan : null;
  if (plan && losing.includes(plan[0])) plan = null;
  const hints = rank(position, { peek: true, plan, losing });
  const message = "The search ran out before it found a win or ruled one out.";
  return { ...reply("playing", "peek", hints), verdict: "unknown", message };
}

/** @param {Run} run @param {Position} position @param {string[]} moves @param {number} budget */
async function losingMoves(run, position, moves, budget) {
  const nodes = Math.floor(Math.min(LOSS_PROOF_NODES, budget) / Math.max(moves.length, 1));
  const losing = [];
  for (const move of moves) {
    if (await isProvedLost(run, play(position, move), nodes)) losing.push(move);
  }
  return losing;
}
