/**
 * Play by keys. One card on the table is a tab stop, and the arrows move it.
 * @import {Board, Spot} from "./board.js"
 * @import {Hand} from "./hand.js"
 */

import { runLength } from "../kit/index.js";

export class Keyboard {
  /** @type {Spot} */
  #cursor = { column: 1, count: 1 };
  #board;
  #hand;

  /** @param {Board} board @param {Hand} hand @param {{deal(): void, hint(): void, undo(): void}} commands */
  constructor(board, hand, commands) {
    this.#board = board;
    this.#hand = hand;
    board.table.addEventListener("focusin", ({ target }) => {
      this.#cursor = board.spotOf(target) ?? this.#cursor;
    });
    addEventListener("keydown", (event) => {
      if (event.altKey || document.querySelector("dialog[open]") || board.columns.length === 0)
        return;
      const key = event.key.toLowerCase();
      const undo = key === "z" && !event.shiftKey ? commands.undo : undefined;
      const action = event.ctrlKey || event.metaKey ? undo : this.#actionFor(key, commands);
      if (!action) return;
      event.preventDefault();
      if (!event.repeat || key !== "d") action();
    });
  }

  /** Call after the board is drawn, which may have moved the card that had the focus. @param {boolean} focus */
  refresh(focus) {
    const column = Math.min(this.#cursor.column, this.#board.columns.length);
    const count = Math.min(Math.max(this.#cursor.count, 1), this.#hand.faceUp(column).length);
    this.#cursor = { column, count };
    const [stop] = this.#board.elements(this.#cursor);
    for (const button of this.#board.table.querySelectorAll("button"))
      button.tabIndex = button === stop ? 0 : -1;
    if (focus) stop.focus({ preventScroll: true });
  }

  /** @param {string} key @param {{deal(): void, hint(): void}} commands @returns {(() => void) | undefined} */
  #actionFor(key, commands) {
    const [{ column, count }, columns] = [this.#cursor, this.#board.columns.length];
    const numbered = "1234567890".slice(0, columns).indexOf(key) + 1;
    if (key.length === 1 && numbered) {
      return () => {
        this.#goTo(numbered);
        this.#hand.tap(this.#cursor);
      };
    }
    /** @type {Record<string, () => void>} */
    const actions = {
      arrowleft: () => this.#goTo(((column + columns - 2) % columns) + 1),
      arrowright: () => this.#goTo((column % columns) + 1),
      arrowup: () => this.#goTo(column, count + 1),
      arrowdown: () => this.#goTo(column, count - 1),
      escape: () => this.#hand.putBack(),
      b: () => this.#hand.sendToBestSpot(this.#hand.lifted ?? this.#cursor),
      d: commands.deal,
      h: commands.hint,
    };
    return actions[key];
  }

  /** @param {number} column @param {number} [count] By default, the run on top. */
  #goTo(column, count) {
    const resizes = count !== undefined && this.#hand.lifted?.column === column;
    this.#cursor = { column, count: count ?? runLength(this.#hand.faceUp(column)) };
    this.refresh(true);
    if (resizes && this.#hand.canLift(this.#cursor)) this.#hand.lift(this.#cursor);
  }
}
