/**
 * What a move does, and what it is for.
 * @import {Detail, Effect, Goal, Hint, Position} from "../types.js"
 * @typedef {Partial<Hint> & {detail: Detail}} Facts
 */

import { FULL_RUN, UNKNOWN, parseMove, runLength } from "../notation.js";
import { cannotDealAgain, emptyColumns, mustFill, play, runsCleared } from "../rules.js";
import { worded } from "./wording.js";

const NO_FACTS = {
  turned: null,
  uncovered: null,
  onto: null,
  dealt: null,
  run_length: null,
  run_suit: null,
  goal: null,
  goal_moves: null,
};

/**
 * A deal has none, so that a fair reply gives nothing of the stock away.
 * @param {Position} before
 * @param {string} move
 * @param {Position} after
 */
function effectsOf(before, move, after) {
  if (move === "deal") return [];
  const { from, to } = parseMove(move);
  const happened = {
    turns_card: [from - 1, (to || from) - 1].some(
      (n) => after.columns[n].down.length < before.columns[n].down.length,
    ),
    clears_run: runsCleared(after) > runsCleared(before),
    empties_column: emptyColumns(after) > emptyColumns(before),
  };
  return /** @type {Effect[]} */ (Object.keys(happened)).filter((effect) => happened[effect]);
}

/**
 * @param {Position} position
 * @param {string} move
 * @param {number} score
 * @param {{helps: boolean, closing: boolean, plan: string[], loses: boolean}} context
 *   `plan` is the line that begins with this move, if a search chose it.
 */
export function explain(position, move, score, { helps, closing, plan, loses }) {
  const { from, to, count } = parseMove(move);
  const after = play(position, move);
  const effects = effectsOf(position, move, after);
  loses ||= move !== "deal" && cannotDealAgain(after);
  /** @type {Facts} */
  let facts = { detail: "leads_nowhere" };
  if (loses) {
    const tooFew = effects.includes("clears_run") && cannotDealAgain(after);
    facts = { detail: tooFew ? "too_few_cards" : "loses_game" };
  } else if (move === "deal") {
    facts = { detail: "deal", dealt: Math.min(position.stock.length, position.columns.length) };
  } else if (helps) {
    facts = purpose(position, move, after, effects, plan, closing);
  }
  const cards = from ? position.columns[from - 1].up.slice(-count) : [];
  const place = { from: from || null, to: to || null, count, cards };
  return worded({ move, score, ...place, effects, loses, ...NO_FACTS, plan: [], ...facts });
}

/**
 * @param {Position} position
 * @param {string} move
 * @param {Position} after
 * @param {Effect[]} effects
 * @param {string[]} plan
 * @param {boolean} closing
 * @returns {Facts}
 */
function purpose(position, move, after, effects, plan, closing) {
  const { from, to, count } = parseMove(move);
  const { down, up } = position.columns[from - 1];
  const run_suit = up[up.length - 1][1];
  if (effects.includes("clears_run"))
    return { detail: "clears_run", run_length: FULL_RUN, run_suit };
  if (effects.includes("turns_card")) {
    return { detail: "turns_card", turned: down.at(-1) === UNKNOWN ? null : down.at(-1) };
  }
  if (effects.includes("empties_column")) return { detail: "empties_column" };
  const built = runLength(after.columns[to - 1].up);
  if (built > runLength(up)) return { detail: "builds_suit", run_length: built, run_suit };
  const [goal, steps] = firstGoal(position, plan);
  const empties = emptyColumns(position);
  const fills = mustFill(position) && emptyColumns(after) < empties;
  if (fills && (plan.length ? goal === "deal" && steps.length - 1 <= empties : closing)) {
    return { detail: "fills_to_deal" };
  }
  if (goal && goal !== "deal") {
    return { detail: "prepares_goal", goal, goal_moves: steps.length, plan: steps };
  }
  const [uncovered, onto] = [up.at(-count - 1), position.columns[to - 1].up.at(-1)];
  if (uncovered) return { detail: "uncovers_card", uncovered };
  const inMind = steps.length ? steps : [move];
  if (onto) return { detail: "moves_onto", onto, plan: inMind };
  return { detail: "moves_to_column", plan: inMind };
}

/**
 * The first thing that a plan achieves, and its moves as far as that.
 * @param {Position} position
 * @param {string[]} plan
 * @returns {[Goal | "deal" | null, string[]]}
 */
function firstGoal(position, plan) {
  const empties = emptyColumns(position);
  for (const [index, move] of plan.entries()) {
    const steps = plan.slice(0, index + 1);
    if (move === "deal") return ["deal", steps];
    const [before, { from, to }] = [position, parseMove(move)];
    position = play(position, move);
    const effects = effectsOf(before, move, position);
    if (effects.includes("clears_run")) return ["clears_run", steps];
    if (effects.includes("turns_card")) return ["turns_card", steps];
    if (emptyColumns(position) > empties) return ["empties_column", steps];
    if (runLength(position.columns[to - 1].up) > runLength(before.columns[from - 1].up)) {
      return ["builds_suit", steps];
    }
  }
  return [null, plan];
}
