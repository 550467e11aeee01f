/** Drives a brief proof. @import {Position} from "../types.js" @import {Run} from "./jobs.js" */

import { CONSTANTS, RECORDS } from "./built/layout.js";
import { encodePosition } from "./encoding.js";

const { BRIEF_STORE_BYTES, LOST, PAUSED, SLICE_NODES } = CONSTANTS;

/** @param {Run} run @param {Position} position @param {number} budget */
export async function isProvedLost({ kernel, pause }, position, budget) {
  const [space, store] = [kernel.space("proof"), RECORDS.store.address];
  encodePosition(space, position);
  let state = kernel.entries.begin_proof(space.address, store, BRIEF_STORE_BYTES);
  while (state === PAUSED) {
    await pause();
    state = kernel.entries.step_proof(space.address, budget, SLICE_NODES);
  }
  return state === LOST;
}
