/** Drives the lookahead. @import {Position} from "../types.js" @import {Run} from "./jobs.js" */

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
  space.set({ peek });
  encodePosition(space, position);
  kernel.entries.plan_moves(space.address, budget);
  const plan = decodeMoves(space.array("plan").subarray(0, space.get("plan_length")));
  return { plan, chance: space.get("chance") / 1000 };
}
