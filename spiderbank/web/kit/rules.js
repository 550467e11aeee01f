/**
 * The rules, for positions that have been checked. No function changes the one it is given.
 * @import {Column, Moves, Position} from "./types.js"
 */

import { InputError } from "./errors.js";
import {
  FULL_RUN,
  UNKNOWN,
  cardName,
  fitsOn,
  formatMove,
  parseMove,
  runLength,
  splitMoves,
} from "./notation.js";
import { GAMES } from "./record.js";

/** @param {Position} position */
export const dealRule = ({ rules, relaxed }) => rules?.deal ?? (relaxed ? "relaxed" : "strict");

/** @param {Position} position */
export const runsStay = ({ rules }) => rules?.runs === "stay";

/** @param {Position} position */
export const cardsOnTable = ({ columns }) =>
  columns.reduce((total, { down, up }) => total + down.length + up.length, 0);

/** @param {Position} position */
export const emptyColumns = ({ columns }) => columns.filter(({ up }) => up.length === 0).length;

/** @param {Position} position */
export const isWon = (position) => cardsOnTable(position) + position.stock.length === 0;

/** @param {Position} position */
export const runsCleared = (position) =>
  (position.rules?.pack ?? GAMES[position.game].packs[1]).length -
  (cardsOnTable(position) + position.stock.length) / FULL_RUN;

/** @param {Position} position */
export const dealsLeft = ({ stock, columns }) => Math.ceil(stock.length / columns.length);

/** The score after that many moves of a whole game. @param {Position} position @param {number} moves */
export const score = (position, moves) => 500 - moves + 100 * runsCleared(position);

/** Only a deal adds cards, so under the strict rule a table too bare to fill is lost. @param {Position} position */
export const cannotDealAgain = (position) =>
  position.stock.length > 0 &&
  dealRule(position) === "strict" &&
  cardsOnTable(position) < position.columns.length;

/**
 * Why a move is illegal, in a player's words, or null if it is legal.
 * @param {Position} position
 * @param {string} move
 * @returns {string | null}
 */
export function refusal(position, move) {
  const { columns } = position;
  const { from, to, count } = parseMove(move);
  if (from === 0) return dealRefusal(position);
  if (Math.max(from, to) > columns.length) return `there is no column ${Math.max(from, to)}`;
  if (from === to) return "cards must move to another column";
  const source = columns[from - 1].up;
  if (source.length === 0) return `column ${from} is empty`;
  if (to === 0) {
    if (!runsStay(position)) return "a finished run leaves by itself";
    return runLength(source) === FULL_RUN ? null : `column ${from} has no finished run on top`;
  }
  if (count > source.length) return "face-down cards cannot move";
  if (source.at(-1) === UNKNOWN) return "an unknown card cannot move";
  if (count > runLength(source)) return "only a descending run of one suit can move together";
  const [head, onto] = [source[source.length - count], columns[to - 1].up.at(-1)];
  if (!onto || fitsOn(head, onto)) return null;
  return `the ${cardName(head)} cannot go on the ${cardName(onto)}, which is not one rank higher`;
}

/** Whether there is a deal to come that an empty column would now prevent. @param {Position} position */
export const mustFill = (position) =>
  position.stock.length > 0 &&
  dealRule(position) !== "relaxed" &&
  (dealRule(position) === "strict" || cardsOnTable(position) >= position.columns.length);

/** @param {Position} position */
function dealRefusal(position) {
  const { columns, stock } = position;
  if (stock.length === 0) return "the stock is empty";
  const empty = columns.findIndex(({ up }) => up.length === 0);
  if (empty < 0 || !mustFill(position)) return null;
  return `column ${empty + 1} is empty, so the stock cannot be dealt`;
}

/** Every legal move, by source, count and target; then any removals; and the deal last. @param {Position} position */
export function legalMoves(position) {
  /** @type {string[]} */
  const moves = [];
  position.columns.forEach(({ up }, source) => {
    if (up.at(-1) === UNKNOWN) return;
    for (let count = 1, longest = runLength(up); count <= longest; count++) {
      position.columns.forEach((column, target) => {
        const onto = column.up.at(-1);
        if (target !== source && (!onto || fitsOn(up[up.length - count], onto))) {
          moves.push(formatMove({ from: source + 1, to: target + 1, count }));
        }
      });
    }
  });
  const removals = runsStay(position) ? position.columns.map((_, n) => `${n + 1}-out`) : [];
  return moves.concat([...removals, "deal"].filter((move) => !refusal(position, move)));
}

/**
 * With the top card turned, and finished runs gone unless they `stay`.
 * @param {string[]} down
 * @param {string[]} up
 * @param {boolean} stay
 * @returns {Column}
 */
export function settled(down, up, stay) {
  while (!stay && runLength(up) === FULL_RUN) up = up.slice(0, -FULL_RUN);
  return up.length || !down.length ? { down, up } : { down: down.slice(0, -1), up: down.slice(-1) };
}

/**
 * The position after a move. An illegal move throws an Error that says why.
 * @param {Position} position
 * @param {string} move
 * @returns {Position}
 */
export function play(position, move) {
  const reason = refusal(position, move);
  if (reason) throw new InputError(reason);
  const { from, to, count } = parseMove(move);
  const [columns, stay] = [[...position.columns], runsStay(position)];
  /** @param {number} index @param {string[]} cards */
  const lay = (index, cards) =>
    (columns[index] = settled(columns[index].down, [...columns[index].up, ...cards], stay));
  if (from === 0) {
    position.stock.slice(0, columns.length).forEach((card, index) => lay(index, [card]));
    return { ...position, columns, stock: position.stock.slice(columns.length) };
  }
  const { down, up } = columns[from - 1];
  columns[from - 1] = settled(down, up.slice(0, -count), stay);
  if (to) lay(to - 1, up.slice(-count));
  return { ...position, columns };
}

/** The position after all the moves. @param {Position} position @param {Moves} moves */
export const replay = (position, moves) =>
  splitMoves(moves).reduce((reached, move) => play(reached, move), position);

/** The position before each move, and the last. @param {Position} start @param {readonly string[]} moves */
export const positionsAlong = (start, moves) => [
  start,
  ...moves.map((move) => (start = play(start, move))),
];

/** @param {Position} position @param {readonly string[]} moves */
export function wins(position, moves) {
  for (const move of moves) {
    if (refusal(position, move)) return false;
    position = play(position, move);
  }
  return isWon(position);
}

/** Equal for equal positions. @param {Position} position */
export const positionKey = ({ columns, stock }) =>
  `${columns.map(({ down, up }) => `${down.join("")}|${up.join("")}`).join(" ")} ${stock.join("")}`;

/** Whether a move dealt, turned a card or cleared a run. @param {Position} before @param {Position} after */
export const breaksGround = (before, after) =>
  after.stock.length < before.stock.length ||
  cardsOnTable(after) < cardsOnTable(before) ||
  after.columns.some(({ down }, index) => down.length < before.columns[index].down.length);
