/**
 * Play by keys. One card on the table is a tab stop, and the arrows move it.
 * @import {Spot} from "./board.js"
 * @import {Game} from "./game.js"
 */

import { runLength } from "../kit/index.js";
import { isAsking } from "./dom.js";
import { removeRun } from "./removal.js";

/** What the key says, or on a layout without Latin letters or plain digits, what a US one would. @param {KeyboardEvent} event */
function nameOf({ key, code }) {
  const [, digit, letter] = /^(?:Digit(\d)|Key(\w))$/.exec(code) ?? [];
  return (digit ?? (letter && !/^[ -~]$/.test(key) ? letter : key)).toLowerCase();
}

export class Keyboard {
  /** @type {Spot} */
  #cursor = { column: 1, count: 1 };
  #game;
  #board;
  #hand;

  /** @param {Game} game @param {() => void} hint */
  constructor(game, hint) {
    this.#game = game;
    this.#board = game.board;
    this.#hand = game.hand;
    game.addEventListener("draw", () => this.#placeTabStop());
    this.#board.table.addEventListener("focusin", ({ target }) => {
      this.#cursor = this.#board.spotOf(target) ?? this.#cursor;
    });
    addEventListener("keydown", (event) => {
      if (event.altKey || isAsking()) return;
      const key = nameOf(event);
      const action =
        event.ctrlKey || event.metaKey
          ? this.#shortcutFor(key, event.shiftKey)
          : this.#actionFor(key, hint);
      // Held down, these would deal the whole stock.
      const repeatsDeal = event.repeat && (key === "d" || document.activeElement?.id === "stock");
      if (action || (repeatsDeal && key === "enter")) event.preventDefault();
      if (!repeatsDeal) action?.();
    });
  }

  focus() {
    this.#placeTabStop().focus({ preventScroll: true });
  }

  #placeTabStop() {
    const column = Math.min(this.#cursor.column, this.#board.columns.length);
    const count = Math.min(Math.max(this.#cursor.count, 1), this.#hand.faceUp(column).length);
    this.#cursor = { column, count };
    const [stop] = this.#board.elements(this.#cursor);
    for (const button of this.#board.table.querySelectorAll("button"))
      button.tabIndex = button === stop ? 0 : -1;
    if (this.#board.table.contains(document.activeElement)) stop.focus({ preventScroll: true });
    return stop;
  }

  /** @param {string} key @param {boolean} shift */
  #shortcutFor(key, shift) {
    if (key === "y" || (key === "z" && shift)) return () => this.#game.redo();
    return key === "z" ? () => this.#game.undo() : undefined;
  }

  /** @param {string} key @param {() => void} hint @returns {(() => void) | undefined} */
  #actionFor(key, hint) {
    const [{ column, count }, columns] = [this.#cursor, this.#board.columns.length];
    const numbered = [..."1234567890"].slice(0, columns).indexOf(key) + 1;
    if (numbered) {
      return () => {
        const putsBack = this.#hand.lifted?.column === numbered;
        this.#goTo(numbered);
        if (putsBack) this.#hand.putBack();
        else this.#hand.tap(this.#cursor);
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
      d: () => this.#game.play("deal"),
      h: hint,
      r: () => removeRun(this.#game, this.#hand.lifted?.column ?? column),
    };
    return actions[key];
  }

  /** @param {number} column @param {number} [count] By default, the run on top. */
  #goTo(column, count) {
    const resizes = count !== undefined && this.#hand.lifted?.column === column;
    this.#cursor = { column, count: count ?? runLength(this.#hand.faceUp(column)) };
    this.focus();
    if (this.#board.hasFold(column) && !this.#hand.canLift(this.#cursor))
      this.#hand.readOut(column);
    if (resizes && this.#hand.canLift(this.#cursor)) this.#hand.lift(this.#cursor);
  }
}
