/**
 * Answering a checked request for hints. Each file here is a twin of Python's of the same name.
 * @import {Run} from "../engine/jobs.js"
 * @import {Request} from "../requests.js"
 * @import {Mode} from "../types.js"
 */

import { fairOrPeekHints } from "./fair_and_peek.js";
import { asSeen } from "./seeing.js";
import { solveModeHints } from "./solve_mode.js";

/** @param {Run} run @param {Request} request @param {Mode} mode @param {number} budget */
export function answer(run, request, mode, budget) {
  if (mode === "solve") return solveModeHints(run, request, budget);
  return fairOrPeekHints(run, asSeen(request.position, mode), mode, budget);
}
