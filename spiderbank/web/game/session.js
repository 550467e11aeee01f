/**
 * One deal being played, with its whole history.
 * @import {Position, Tier} from "../kit/types.js"
 * @typedef {{key: string | number, tier: Tier | null, position: Position, level?: number, date?: string}} Deal
 *   `date` is that of a daily deal.
 * @typedef {{column: number, suit: string, ids: number[]}} Run A finished run, King first, and where it lay.
 * @typedef {{position: Position, ids: number[][], finished: Run[]}} Step
 *   `ids` numbers each card on the table, so that the board can move it. Lower numbers are still in the stock.
 */

import { isWon, parseMove, play, score } from "../kit/index.js";
import { FULL_RUN } from "../kit/notation.js";
import { positionKey } from "../kit/rules.js";

/** @param {Position} position */
export const hidesCards = ({ columns, stock }) =>
  stock.length > 0 || columns.some(({ down }) => down.length > 0);

export class Session {
  /** @type {Step[]} */
  #steps;
  /** @type {string[]} */
  moves = [];
  /** The moves taken back, in the order that redo plays them. @type {string[]} */
  undone = [];
  /** The time of the first move, which names the game in the statistics. @type {number | undefined} */
  began;

  /** Throws if a move is illegal. @param {Deal} deal @param {string[]} [moves] */
  constructor(deal, moves = []) {
    const { columns, stock } = deal.position;
    let id = stock.length;
    const ids = columns.map(({ down, up }) => [...down, ...up].map(() => id++));
    this.deal = deal;
    this.#steps = [{ position: deal.position, ids, finished: [] }];
    for (const move of moves) this.play(move);
  }

  get step() {
    return this.#steps[this.#steps.length - 1];
  }

  get position() {
    return this.step.position;
  }

  get score() {
    return score(this.position, this.moves.length);
  }

  /** Whether leaving it would lose anything. */
  get isInProgress() {
    return this.moves.length + this.undone.length > 0 && !isWon(this.position);
  }

  /** @param {Deal} deal */
  isOf({ position }) {
    return positionKey(position) === positionKey(this.deal.position);
  }

  /** A copy, as it stood after that many moves. @param {number} count */
  after(count) {
    const earlier = new Session(this.deal);
    earlier.#steps = this.#steps.slice(0, count + 1);
    earlier.moves = this.moves.slice(0, count);
    return earlier;
  }

  /** The same deal from its opening. Until it is won, that is the same game. */
  restarted() {
    const began = isWon(this.position) ? undefined : this.began;
    return Object.assign(new Session(this.deal), { began });
  }

  /** @param {string} move */
  play(move) {
    const before = this.step;
    const position = play(before.position, move);
    const { from, to, count } = parseMove(move);
    const ids = before.ids.map((column) => [...column]);
    const cards = before.position.columns.map(({ down, up }) => [...down, ...up]);
    if (to) {
      ids[to - 1].push(...ids[from - 1].splice(-count));
      cards[to - 1].push(...cards[from - 1].splice(-count));
    } else if (!from) {
      const { stock } = before.position;
      stock.slice(0, ids.length).forEach((card, index) => {
        ids[index].push(stock.length - 1 - index);
        cards[index].push(card);
      });
    }
    const finished = [...before.finished];
    position.columns.forEach(({ down, up }, index) => {
      while (ids[index].length > down.length + up.length) {
        const run = ids[index].splice(-FULL_RUN);
        finished.push({ column: index + 1, suit: cards[index][ids[index].length][1], ids: run });
      }
    });
    this.#steps.push({ position, ids, finished });
    this.moves.push(move);
    this.undone = this.undone[0] === move ? this.undone.slice(1) : [];
  }

  /** @param {number} count */
  undo(count) {
    this.undone.unshift(...this.moves.splice(Math.max(this.moves.length - count, 0)));
    this.#steps.length = this.moves.length + 1;
  }
}
