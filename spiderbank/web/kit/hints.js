/** Ranked and explained hints, equal to Python's at budget 0. @import {Hint, HintReply, Position} from "./types.js" */

import { NUMBERS, UNKNOWN, cardName, parseMove, runLength, suitName } from "./notation.js";
import {
  cannotDealAgain,
  emptyColumns,
  isWon,
  legalMoves,
  play,
  refusal,
  runsCleared,
} from "./rules.js";
import { scores } from "./scorer.js";

/**
 * Every legal move, best first. `fair` ignores face-down cards; `peek` rates the one a move turns.
 * @param {Position} position
 * @param {{mode?: "fair" | "peek"}} [options]
 * @returns {HintReply}
 */
export function hint(position, { mode = "fair" } = {}) {
  if (mode !== "fair" && mode !== "peek") {
    throw new RangeError("mode must be fair or peek: only the service can solve");
  }
  const peek = mode === "peek";
  const lacking = position.columns.findIndex(({ down }) => down.includes(UNKNOWN));
  if (peek && lacking >= 0)
    throw new Error(`peek mode needs the face-down cards of column ${lacking + 1}`);
  const header = { mode, used_hidden_cards: peek };
  if (isWon(position)) return { status: "won", ...header, hints: [] };

  const { closing, scored } = scores(position, peek);
  // Scores are doubled to leave the deal a place between the moves that help and the others.
  const ranked = scored.map(({ move, score }) => ({ move, score: 2 * score || 0 }));
  if (!refusal(position, "deal")) ranked.push({ move: "deal", score: 1 });
  const isLost = ranked.length === 0 || cannotDealAgain(position);
  const hints = ranked
    .map(({ move, score }) => explain(position, move, score, { peek, closing, isLost }))
    .sort((first, second) => second.score - first.score);
  return { status: isLost ? "lost" : "playing", ...header, hints };
}

/**
 * @param {Position} position
 * @param {string} move
 * @param {number} score
 * @param {{peek: boolean, closing: boolean, isLost: boolean}} context
 * @returns {Hint}
 */
function explain(position, move, score, context) {
  if (move === "deal") {
    const text = `Deals ${NUMBERS[Math.min(position.stock.length, position.columns.length) - 1]} new cards`;
    const nothing = { from: null, to: null, count: 0, cards: [], effects: [], loses: false };
    return { move, score, reason: "deal", text, ...nothing };
  }
  const { from, to, count } = parseMove(move);
  const after = play(position, move);
  const effects = Object.entries({
    turns_card: [from - 1, to - 1].some(
      (n) => after.columns[n].down.length < position.columns[n].down.length,
    ),
    clears_run: runsCleared(after) > runsCleared(position),
    empties_column: emptyColumns(after) > emptyColumns(position),
  }).flatMap(([effect, happens]) => (happens ? [effect] : []));
  const loses = context.isLost || cannotDealAgain(after);
  let [reason, text] = ["no_progress", "Leads nowhere for now"];
  if (loses) {
    text = effects.includes("clears_run")
      ? "Leaves too few cards to deal again"
      : "The game is lost after this";
  } else if (score > 0) {
    [reason, text] = purpose(position, move, after, effects, context);
  }
  const cards = position.columns[from - 1].up.slice(-count);
  return { move, score, reason, text, from, to, count, cards, effects, loses };
}

/**
 * @param {Position} position
 * @param {string} move
 * @param {Position} after
 * @param {string[]} effects
 * @param {{peek: boolean, closing: boolean}} context
 */
function purpose(position, move, after, effects, { peek, closing }) {
  const { from, to, count } = parseMove(move);
  const { down, up } = position.columns[from - 1];
  const [head, uncovered] = [up[up.length - count], up.at(-count - 1)];
  if (effects.includes("clears_run")) return ["clears_run", `Clears a run of ${suitName(head)}`];
  if (effects.includes("turns_card")) {
    return [
      "turns_card",
      `Turns over ${peek ? `the ${cardName(down[down.length - 1])}` : "a hidden card"}`,
    ];
  }
  if (effects.includes("empties_column")) return ["empties_column", `Empties column ${from}`];
  const built = runLength(after.columns[to - 1].up);
  if (built > runLength(up))
    return ["builds_suit", `Builds a run of ${NUMBERS[built - 1]} ${suitName(head)}`];
  if (closing && emptyColumns(after) < emptyColumns(position)) {
    return ["fills_to_deal", `Fills column ${to}, so that you can deal`];
  }
  if (uncovered) return ["uncovers_card", `Uncovers the ${cardName(uncovered)}`];
  const onto = position.columns[to - 1].up.at(-1);
  return [
    "prepares",
    `Moves the ${cardName(head)} ${onto ? `onto the ${cardName(onto)}` : `to column ${to}`}`,
  ];
}

/**
 * The best move for the top `count` cards of a column, or for its top run; null if it has none.
 * It looks at no hidden card: own suit first, then the shortest run of another, then a gap.
 * @param {Position} position
 * @param {number} column From 1.
 * @param {number} [count]
 * @returns {string | null}
 */
export function bestDestination(position, column, count) {
  const source = position.columns[column - 1]?.up;
  if (!source) throw new RangeError(`there is no column ${column}`);
  /** @type {{move: string | null, merit: number}} */
  let best = { move: null, merit: -Infinity };
  for (const move of legalMoves(position)) {
    const parsed = parseMove(move);
    if (parsed.from !== column || parsed.count !== (count ?? runLength(source))) continue;
    const onto = position.columns[parsed.to - 1].up;
    let merit = onto.length ? -runLength(onto) : -100;
    if (onto.at(-1)?.[1] === source.at(-1)?.[1]) {
      merit = runLength(onto) - (cannotDealAgain(play(position, move)) ? 1000 : 0);
    }
    if (merit > best.merit) best = { move, merit };
  }
  return best.move;
}
