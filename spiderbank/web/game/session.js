/**
 * One deal being played, with its whole history.
 * @import {BankDeal, Position} from "../kit/types.js"
 * @typedef {{position: Position, ids: number[][], finished: string[]}} Step
 *   `ids` numbers each card on the table, so that the board can move it. `finished` lists the suits cleared.
 */

import { parseMove, play, score } from "../kit/index.js";
import { FULL_RUN } from "../kit/notation.js";

export class Session {
  /** @type {Step[]} */
  #steps;
  /** @type {string[]} */
  moves = [];

  /** Throws if a move is illegal. @param {BankDeal} deal @param {string[]} [moves] */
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

  /** @param {string} move */
  play(move) {
    const before = this.step;
    const position = play(before.position, move);
    const { from, to, count } = parseMove(move);
    const ids = before.ids.map((column) => [...column]);
    const cards = before.position.columns.map(({ down, up }) => [...down, ...up]);
    if (from) {
      ids[to - 1].push(...ids[from - 1].splice(-count));
      cards[to - 1].push(...cards[from - 1].splice(-count));
    } else {
      const { stock } = before.position;
      stock.slice(0, ids.length).forEach((card, column) => {
        ids[column].push(stock.length - 1 - column);
        cards[column].push(card);
      });
    }
    const finished = [...before.finished];
    position.columns.forEach(({ down, up }, column) => {
      while (ids[column].length > down.length + up.length) {
        ids[column].length -= FULL_RUN;
        finished.push(cards[column][ids[column].length][1]);
      }
    });
    this.#steps.push({ position, ids, finished });
    this.moves.push(move);
  }

  /** @param {number} count */
  undo(count) {
    this.moves.length = Math.max(this.moves.length - count, 0);
    this.#steps.length = this.moves.length + 1;
  }
}
