/**
 * Hints at once, with no engine: its replies at budget 0.
 * @import {Effect, Hint, HintReply, Position, PositionData, Wording} from "../types.js"
 */

import { REASONS } from "../engine/built/sentences.js";
import { InputError } from "../errors.js";
import { FULL_RUN, UNKNOWN, parseMove, runLength } from "../notation.js";
import { checkPosition } from "../positions.js";
import { cannotDealAgain, cardsOnTable, emptyColumns, isWon, play } from "../rules.js";
import { speaker } from "../wording.js";
import { scoreMoves } from "./scorer.js";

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
 * Every legal move, best first. `fair` ignores face-down cards; `peek` rates the one a move turns.
 * @param {PositionData} data
 * @param {{mode?: "fair" | "peek", wording?: Wording}} [options]
 * @returns {HintReply}
 */
export function hint(data, { mode = "fair", wording } = {}) {
  if (mode !== "fair" && mode !== "peek") {
    throw new InputError("mode must be fair or peek: to solve, use loadEngine");
  }
  const [peek, say] = [mode === "peek", speaker(wording)];
  const position = asSeen(checkPosition(data), peek);
  const { closing, scored } = scoreMoves(position, peek);
  const hints = scored
    .sort((first, second) => second.score - first.score)
    .map(({ move, score }) => {
      const facts = { move, score, ...explain(position, move, score > 0, closing) };
      const isUnseen = facts.detail === "turns_card" && !facts.turned;
      const text = say(isUnseen ? "turns_hidden_card" : facts.detail, facts);
      return { ...facts, reason: REASONS[facts.detail], text };
    });
  const isLost = hints.length === 0 || cannotDealAgain(position);
  const status = isWon(position) ? "won" : isLost ? "lost" : "playing";
  return { status, mode, used_hidden_cards: peek, hints };
}

/** Peeking is at the table only, never at the stock. @param {Position} position @param {boolean} peek */
function asSeen(position, peek) {
  /** @param {string[]} cards */
  const masked = (cards) => cards.map(() => UNKNOWN);
  const columns = position.columns.map(({ down, up }) => ({
    down: peek ? down : masked(down),
    up,
  }));
  return { ...position, columns, stock: masked(position.stock) };
}

/**
 * @param {Position} position
 * @param {string} move
 * @param {boolean} helps
 * @param {boolean} closing
 * @returns {Omit<Hint, "move" | "score" | "reason" | "text">}
 */
function explain(position, move, helps, closing) {
  const { from, to, count } = parseMove(move);
  const cards = from ? position.columns[from - 1].up.slice(-count) : [];
  const place = { from: from || null, to: to || null, count, cards, ...NO_FACTS, plan: [] };
  if (!from) {
    // A deal has no effects, so that a fair reply gives nothing of the stock away.
    const dealt = Math.min(position.stock.length, position.columns.length);
    return { ...place, effects: [], loses: false, detail: "deal", dealt };
  }
  const after = play(position, move);
  const effects = effectsOf(position, after);
  const known = { ...place, effects, loses: cannotDealAgain(after) };
  const [clears, turns] = [effects.includes("clears_run"), effects.includes("turns_card")];
  if (known.loses) return { ...known, detail: clears ? "too_few_cards" : "loses_game" };
  if (!helps) return { ...known, detail: "leads_nowhere" };

  const { down, up } = position.columns[from - 1];
  const run_suit = /** @type {Hint["run_suit"]} */ (cards[0][1]);
  if (clears) return { ...known, detail: "clears_run", run_length: FULL_RUN, run_suit };
  const beneath = down[down.length - 1];
  if (turns)
    return { ...known, detail: "turns_card", turned: beneath === UNKNOWN ? null : beneath };
  if (effects.includes("empties_column")) return { ...known, detail: "empties_column" };
  const run_length = runLength(after.columns[to - 1].up);
  if (run_length > runLength(up)) return { ...known, detail: "builds_suit", run_length, run_suit };
  if (closing && emptyColumns(after) < emptyColumns(position)) {
    return { ...known, detail: "fills_to_deal" };
  }
  const [uncovered, onto] = [up.at(-count - 1), position.columns[to - 1].up.at(-1) ?? null];
  if (uncovered) return { ...known, detail: "uncovers_card", uncovered };
  return { ...known, detail: onto ? "moves_onto" : "moves_to_column", onto, plan: [move] };
}

/** @param {Position} before @param {Position} after */
function effectsOf(before, after) {
  const happened = {
    turns_card: after.columns.some(({ down }, n) => down.length < before.columns[n].down.length),
    clears_run: cardsOnTable(after) < cardsOnTable(before),
    empties_column: emptyColumns(after) > emptyColumns(before),
  };
  return /** @type {Effect[]} */ (Object.keys(happened)).filter((effect) => happened[effect]);
}
