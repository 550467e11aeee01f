/** Drives the lookahead. @import {Position} from "../types.js" @import {Run} from "./jobs.js" */

import { deal } from "../deals.js";
import { EngineError } from "../errors.js";
import { KNOWN_ANSWER } from "./built/layout.js";
import { decodeMoves, encodePosition } from "./encoding.js";

/**
 * The moves to the best position in sight, and how often the fair player wins from here.
 * There are no moves if the game is stuck. The chance means nothing with `peek`.
 * @param {Run} run
 * @param {Position} position
 * @param {boolean} peek
 * @param {number} budget
 */
export async function lookAhead({ kernel }, position, peek, budget) {
  const network = await kernel.data(position, "network");
  const space = kernel.space("lookahead");
  space.array("network").set(network);
  return planMoves(kernel, position, peek, budget);
}

/**
 * Some versions of Safari miscompile SIMD, and would give poor hints without a word.
 * The network is made up, so that nothing need be fetched.
 * @param {Run} run
 */
export async function checkKnownAnswer({ kernel }) {
  const { seed, budget, answer } = KNOWN_ANSWER;
  const { buffer, byteOffset, length } = kernel.space("lookahead").array("network");
  const weights = new Int16Array(buffer, byteOffset, length / 2);
  for (let index = 0; index < weights.length; index++)
    weights[index] = ((index * index) % 1021) - 510;
  let found;
  try {
    const { plan, chance } = planMoves(kernel, deal("spider", 2, seed), false, budget);
    found = `${plan.join(" ")} ${Math.round(1000 * chance)}`;
  } catch (error) {
    found = error;
  }
  if (found === answer) return;
  throw new EngineError(
    `WebAssembly miscalculates here: it gave ${found} for ${answer}`,
    "unsupported",
  );
}

/** @param {Run["kernel"]} kernel @param {Position} position @param {boolean} peek @param {number} budget */
function planMoves(kernel, position, peek, budget) {
  const space = kernel.space("lookahead");
  space.set({ peek });
  encodePosition(space, position);
  kernel.entries.plan_moves(space.address, budget);
  const plan = decodeMoves(space.array("plan").subarray(0, space.get("plan_length")));
  return { plan, chance: space.get("chance") / 1000 };
}
