/**
 * Drives a solve, and replays every win before anyone sees it.
 * @import {Position, SolveReply, Verdict, WinnableDeal} from "../types.js"
 * @import {Run} from "./jobs.js"
 * @typedef {{budget: number, shorten: number}} Limits
 */

import { deal } from "../deals.js";
import { EngineError } from "../errors.js";
import { isWon, wins } from "../rules.js";
import { CONSTANTS, RECORDS } from "./built/layout.js";
import { LIMITS } from "./built/limits.js";
import { decodeMoves, encodePosition } from "./encoding.js";

const { LOST, PAUSED, SLICE_NODES, WON } = CONSTANTS;

/**
 * @param {Run} run
 * @param {Position} position With no unknown card.
 * @param {Limits} limits
 * @returns {Promise<{verdict: Verdict, line: string[] | null, nodes: number}>}
 */
export async function findVerdict({ kernel, pause }, position, { budget, shorten }) {
  if (isWon(position)) return { verdict: "won", line: [], nodes: 0 };
  const tuning = await kernel.data(position, "tuning");
  const [space, { store }] = [kernel.space("solve"), RECORDS];
  space.array("tuning").set(tuning);
  encodePosition(space, position);
  let state = kernel.entries.begin_solve(space.address, budget, shorten, store.address, store.size);
  while (state === PAUSED) {
    await pause();
    state = kernel.entries.step_solve(space.address, SLICE_NODES);
  }
  const nodes = space.get("nodes");
  if (state !== WON) return { verdict: state === LOST ? "lost" : "unknown", line: null, nodes };
  const line = decodeMoves(space.array("line").subarray(0, space.get("line_length")));
  requireWin(position, line);
  return { verdict: "won", line, nodes };
}

/** @param {Position} position @param {string[]} line */
export function requireWin(position, line) {
  if (wins(position, line)) return;
  const report = `Please report this position: ${JSON.stringify(position)}`;
  throw new EngineError(`the search claimed a win that does not replay. ${report}`, "failed");
}

/** @param {Run} run @param {Position} position @param {Limits} limits @returns {Promise<SolveReply>} */
export async function solve(run, position, limits) {
  const { verdict, line, nodes } = await findVerdict(run, position, limits);
  return { verdict, solution: line && line.join(" "), nodes };
}

/**
 * Its budget is a hint's, so that a hint can win the opening too.
 * @param {Run} run
 * @param {Position} opening Of any deal of the game.
 * @param {number} seed
 * @returns {Promise<WinnableDeal>}
 */
export async function winnableDeal(run, opening, seed) {
  for (; ; seed = (seed + 1) >>> 0) {
    const position = deal(opening.game, opening.suits, seed, opening);
    const { solution } = await solve(run, position, {
      budget: LIMITS.SOLVE_HINT_BUDGET,
      shorten: 1,
    });
    if (solution) return { seed, position, solution };
  }
}
