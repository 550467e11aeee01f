/**
 * The rules, for positions that have been checked. No function changes the one it is given.
 * @import {Column, Moves, Position} from "./types.js"
 */

import { LAYOUTS } from "./deals.js";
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

/** @param {Position} position */
export const cardsOnTable = ({ columns }) =>
  columns.reduce((total, { down, up }) => total + down.length + up.length, 0);

/** @param {Position} position */
export const emptyColumns = ({ columns }) => columns.filter(({ up }) => up.length === 0).length;

/** @param {Position} position */
export const isWon = (position) => cardsOnTable(position) + position.stock.length === 0;

/** @param {Position} position */
export const runsCleared = (position) =>
  LAYOUTS[position.game].runs - (cardsOnTable(position) + position.stock.length) / FULL_RUN;

/** @param {Position} position */
export const dealsLeft = ({ stock, columns }) => Math.ceil(stock.length / columns.length);

/** The score after that many moves of a whole game. @param {Position} position @param {number} moves */
export const score = (position, moves) => 500 - moves + 100 * runsCleared(position);

/** Only a deal adds cards, so with too few to fill the table the game is lost. @param {Position} position */
export const cannotDealAgain = (position) =>
  position.stock.length > 0 &&
  !position.relaxed &&
  cardsOnTable(position) < position.columns.length;

/**
 * Why a move is illegal, in a player's words, or null if it is legal.
 * @param {Position} position
 * @param {string} move
 * @returns {string | null}
 */
export function refusal({ columns, stock, relaxed }, move) {
  const { from, to, count } = parseMove(move);
  if (from === 0) {
    if (stock.length === 0) return "the stock is empty";
    const gap = relaxed ? -1 : columns.findIndex(({ up }) => up.length === 0);
    return gap < 0 ? null : `column ${gap + 1} is empty, so the stock cannot be dealt`;
  }
  if (Math.max(from, to) > columns.length) return `there is no column ${Math.max(from, to)}`;
  if (from === to) return "cards must move to another column";
  const source = columns[from - 1].up;
  if (source.length === 0) return `column ${from} is empty`;
  if (count > source.length) return "face-down cards cannot move";
  if (source.at(-1) === UNKNOWN) return "an unknown card cannot move";
  if (count > runLength(source)) return "only a descending run of one suit can move together";
  const [head, onto] = [source[source.length - count], columns[to - 1].up.at(-1)];
  if (!onto || fitsOn(head, onto)) return null;
  return `the ${cardName(head)} cannot go on the ${cardName(onto)}, which is not one rank higher`;
}

/** Every legal move, by source, count and target, with the deal last. @param {Position} position */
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
  return refusal(position, "deal") ? moves : [...moves, "deal"];
}

/** With finished runs gone and the top card turned. @param {string[]} down @param {string[]} up @returns {Column} */
export function settled(down, up) {
  while (runLength(up) === FULL_RUN) up = up.slice(0, -FULL_RUN);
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
  const { game, suits, relaxed } = position;
  const columns = [...position.columns];
  let { stock } = position;
  if (from === 0) {
    stock.slice(0, columns.length).forEach((card, index) => {
      columns[index] = settled(columns[index].down, [...columns[index].up, card]);
    });
    stock = stock.slice(columns.length);
  } else {
    const [source, target] = [columns[from - 1], columns[to - 1]];
    columns[from - 1] = settled(source.down, source.up.slice(0, -count));
    columns[to - 1] = settled(target.down, [...target.up, ...source.up.slice(-count)]);
  }
  return { game, suits, columns, stock, ...(relaxed && { relaxed }) };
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
