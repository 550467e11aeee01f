/**
 * What the engine is asked. The kit's own rules replay every win before anyone sees it.
 * @import {HintReply, Position, Review, SolveReply, WinnableDeal} from "../types.js"
 * @import {Kernel, Pause} from "./kernel.js"
 * @typedef {{kernel: Kernel, pause: Pause}} Run
 * @typedef {{position: Position, moves: string[]}} Played `moves` are played from `position`.
 */

import { deal } from "../deals.js";
import { EngineError } from "../errors.js";
import { splitMoves } from "../notation.js";
import { replay, wins } from "../rules.js";
import { KNOWN_ANSWER, WEIGHTS } from "./built/layout.js";

/** @param {Run} run @param {Played} request @returns {Promise<HintReply>} */
export async function hint({ kernel, pause }, request) {
  const reply = (await kernel.answer({ ...request, kind: "hint" }, pause))("hints");
  if (reply.verdict === "won") requireWin(after(request), reply.line);
  if (reply.undo) requireWin(after(request, -reply.undo), reply.undo_line);
  return reply;
}

/** @param {Run} run @param {{position: Position}} request @returns {Promise<SolveReply>} */
export async function solve({ kernel, pause }, request) {
  const reply = (await kernel.answer({ ...request, kind: "solve" }, pause))("solved");
  if (reply.verdict === "won") requireWin(request.position, reply.solution);
  return reply;
}

/**
 * @param {Run} run
 * @param {{position: Position}} request The position only says which game.
 * @returns {Promise<WinnableDeal | null>}
 */
export async function winnableDeal({ kernel, pause }, request) {
  const field = await kernel.answer({ ...request, kind: "winnable_deal" }, pause);
  const [seed, { verdict, solution }, game] = [field("seed"), field("solved"), request.position];
  if (verdict !== "won") return null;
  const position = deal(game.game, game.suits, seed, game);
  requireWin(position, solution);
  return { seed, position, solution };
}

/** @param {Run} run @param {Played} request @returns {Promise<Review>} */
export async function review({ kernel, pause }, request) {
  const reply = (await kernel.answer({ ...request, kind: "review" }, pause))("review");
  const { turning_point: turn, win } = reply;
  if (turn) {
    turn.position = after(request, turn.earliest - 1);
    requireWin(turn.position, turn.line);
  }
  if (win) requireWin(request.position, win.shortened);
  return reply;
}

/**
 * Some versions of Safari miscompile SIMD, and would give poor hints without a word.
 * The network is made up, so that nothing need be fetched.
 * @param {Run} run
 */
export async function checkKnownAnswer({ kernel, pause }) {
  const { seeds, budget, heading, network, answer } = KNOWN_ANSWER;
  const weights = new Uint8Array(WEIGHTS.size);
  const numbers = new Int16Array(weights.buffer, network.at, network.length);
  weights.set(heading);
  for (let index = 0; index < numbers.length; index++) {
    numbers[index] = (index ** 2 % network.spread) - (network.spread >> 1);
  }
  const found = [];
  try {
    for (const seed of seeds) {
      const request = { kind: "hint", position: deal("spider", 2, seed), budget };
      const { hints, chance } = (await kernel.answer(request, pause, weights))("hints");
      found.push(hints[0].move, Math.round(1000 * chance));
    }
  } catch (error) {
    if (error instanceof EngineError && error.code === "memory") throw error;
    found.push(error);
  }
  if (found.join(" ") === answer) return;
  const message = `WebAssembly miscalculates here: it gave ${found.join(" ")} for ${answer}`;
  throw new EngineError(message, "unsupported");
}

/** @param {Played} game @param {number} [end] As for `slice`. */
const after = ({ position, moves }, end) => replay(position, moves.slice(0, end));

/** @param {Position} position @param {string | null} line */
function requireWin(position, line) {
  if (wins(position, splitMoves(line ?? ""))) return;
  const report = `Please report this position: ${JSON.stringify(position)}`;
  throw new EngineError(`the search claimed a win that does not replay. ${report}`, "failed");
}
