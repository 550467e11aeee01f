/**
 * The one-move scorer, equal to the engine's. Positive scores are falls in one cost of the whole table,
 * so following them cannot circle. Once that would turn or clear nothing more, the scorer is
 * `closing`: it fills the empty columns, so that the stock can be dealt.
 * @import {Position} from "../types.js"
 * @typedef {Record<string, number>} Weights
 */

import { WEIGHTS } from "../engine/built/scorer.js";
import { FULL_RUN, RANKS, fitsOn, joins, parseMove, rankOf, runLength } from "../notation.js";
import { rulesOf } from "../record.js";
import {
  breaksGround,
  cardsOnTable,
  dealRule,
  legalMoves,
  mustFill,
  play,
  refusal,
  runsStay,
} from "../rules.js";
import { nearestGame } from "./nearest.js";

const KING = RANKS.length;
const MUST_FILL = 10_000;
const REMOVAL = 100_000;
const STRANDS = -1_000_000;

/** @param {Weights} weights @param {string | undefined} under @param {string} head */
function restingCost(weights, under, head) {
  if (!under) return weights.footing * (KING - rankOf(head));
  if (joins(head, under)) return 0;
  return fitsOn(head, under) ? weights.off_suit : weights.misfit;
}

/** @param {Weights} weights @param {Position} position @param {number} source @param {number} target */
function turnedCardBonus(weights, { columns }, source, target) {
  const { down } = columns[source];
  const card = down[down.length - 1];
  let [suited, fits, isHome] = [false, false, false];
  columns.forEach(({ up }, column) => {
    const top = (column === target ? columns[source].up : up).at(-1);
    if (column === source || !top) return;
    suited ||= joins(card, top);
    fits ||= fitsOn(card, top);
    isHome ||= column !== target && rankOf(top) + runLength(up) === rankOf(card);
  });
  return (
    (suited ? weights.peek_suit : 0) +
    (fits ? weights.peek_fit : 0) +
    (isHome ? weights.peek_home : 0) -
    (rankOf(card) === KING ? weights.peek_king : 0)
  );
}

/** @param {Weights} weights @param {Position} position @param {string} move @param {boolean} peek @param {boolean} closing */
function scoreMove(weights, position, move, peek, closing) {
  const { from, to, count } = parseMove(move);
  const strands =
    position.stock.length > 0 &&
    dealRule(position) === "strict" &&
    cardsOnTable(position) - FULL_RUN < position.columns.length;
  if (!to) return strands ? STRANDS : REMOVAL;
  const [source, target] = [position.columns[from - 1], position.columns[to - 1]];
  const [head, under] = [source.up[source.up.length - count], source.up.at(-count - 1)];
  const onto = target.up.at(-1);
  const joined = onto && joins(head, onto) ? runLength(target.up) : 0;
  const finishes = joined > 0 && joined + count === FULL_RUN;
  if (finishes && strands && !runsStay(position)) return STRANDS;
  const clears = finishes && !strands;

  let score = weights.run_square * count * (joined - (runLength(source.up) - count));
  score += (clears ? weights.clear : 0) - restingCost(weights, onto, head);
  if (!under && source.down.length) {
    score += weights.on_hidden + weights.turn - weights.turn_depth * source.down.length;
    if (peek) score += turnedCardBonus(weights, position, from - 1, to - 1);
  } else {
    score += restingCost(weights, under, head);
  }
  const emptied =
    Number(!under && !source.down.length) -
    Number(!onto) +
    Number(clears && target.down.length + target.up.length === joined);
  score += emptied * (closing && !clears ? -MUST_FILL : weights.empty);
  return score > 0 ? score + weights.high_first * rankOf(head) : score;
}

/** @param {Weights} weights @param {Position} position @param {boolean} peek @param {boolean} closing */
function scoreAll(weights, position, peek, closing) {
  return legalMoves(position)
    .filter((move) => move !== "deal")
    .map((move) => ({ move, score: scoreMove(weights, position, move, peek, closing) }));
}

/** @param {Weights} weights @param {Position} position @param {boolean} peek */
function leadsSomewhere(weights, position, peek) {
  for (;;) {
    let best = { move: "", score: 0 };
    for (const scored of scoreAll(weights, position, peek, false))
      if (scored.score > best.score) best = scored;
    if (!best.move) return false;
    const next = play(position, best.move);
    if (breaksGround(position, next)) return true;
    position = next;
  }
}

/** Each legal move with its score, positive if it helps. @param {Position} position @param {boolean} peek */
export function scoreMoves(position, peek) {
  const weights = WEIGHTS[nearestGame(rulesOf(position))];
  const closing = mustFill(position) && !leadsSomewhere(weights, position, peek);
  // Scores are doubled to leave the deal a place between the moves that help and the others.
  const scored = scoreAll(weights, position, peek, closing).map((one) => ({
    ...one,
    score: 2 * one.score || 0,
  }));
  if (!refusal(position, "deal")) scored.push({ move: "deal", score: 1 });
  return { closing, scored };
}
