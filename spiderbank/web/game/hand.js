/**
 * The cards that the player has lifted. Taps, drags and keys all act through this.
 * @import {Board, Spot} from "./board.js"
 * @import {Position} from "../kit/types.js"
 */

import { bestDestination, cardName, formatMove, runLength } from "../kit/index.js";
import { narrate, say } from "./dom.js";

export class Hand {
  /** @type {Spot | null} */
  lifted = null;
  #board;
  #game;

  /** @param {Board} board @param {{position: Position, isPlaying: boolean, play(move: string): void}} game */
  constructor(board, game) {
    this.#board = board;
    this.#game = game;
  }

  /** @param {number} column */
  faceUp(column) {
    return this.#game.position.columns[column - 1].up;
  }

  /** @param {Spot} spot */
  canLift({ column, count }) {
    return this.#game.isPlaying && count > 0 && count <= runLength(this.faceUp(column));
  }

  /** @param {Spot} spot */
  lift(spot) {
    const up = this.faceUp(spot.column);
    this.putBack();
    if (this.canLift(spot)) {
      this.lifted = spot;
      this.#board.mark("lifted", spot);
      narrate(`Lifted ${up.slice(-spot.count).map(cardName).join(", ")}.`);
    } else if (this.#game.isPlaying && spot.count > 0) {
      const why =
        spot.count > up.length
          ? "face-down cards cannot move"
          : "only a descending run of one suit can move together";
      say(why, { warning: true });
    }
  }

  putBack() {
    if (this.lifted) narrate("Put back.");
    this.lifted = null;
    this.#board.mark("lifted", null);
  }

  /** @param {number} column */
  drop(column) {
    const { lifted } = this;
    this.putBack();
    if (lifted && lifted.column !== column) {
      this.#game.play(formatMove({ from: lifted.column, to: column, count: lifted.count }));
    }
  }

  /** @param {Spot} spot */
  tap(spot) {
    const { lifted } = this;
    const choosesAgain =
      lifted?.column === spot.column && lifted.count !== spot.count && this.canLift(spot);
    if (!lifted || choosesAgain) this.lift(spot);
    else this.drop(spot.column);
  }

  /** @param {Spot} spot */
  sendToBestSpot(spot) {
    this.lift(spot);
    if (!this.lifted) return;
    this.putBack();
    const move = bestDestination(this.#game.position, spot.column, spot.count);
    const head = this.faceUp(spot.column).slice(-spot.count)[0];
    if (move) this.#game.play(move);
    else say(`the ${cardName(head)} has nowhere to go`, { warning: true });
  }
}
