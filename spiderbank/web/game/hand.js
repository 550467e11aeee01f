/**
 * The cards that the player has lifted. Taps, drags and keys all act through this.
 * @import {Board, Spot} from "./board.js"
 * @import {Position} from "../kit/types.js"
 */

import { bestDestination, cardName, formatMove, refusal, runLength } from "../kit/index.js";
import { inBrief } from "./faces.js";
import { shake } from "./motion.js";
import { narrate, say, warn } from "./notice.js";

/** @param {Spot} spot @param {number} to */
const moveOf = ({ column, count }, to) => formatMove({ from: column, to, count });

export class Hand {
  /** @type {Spot | null} */
  lifted = null;
  /** The columns that the lifted cards may go to. @type {number[]} */
  destinations = [];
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
      this.#hold(spot);
      const ways = this.destinations.length
        ? `column ${this.destinations.join(" or ")}`
        : "no column";
      narrate(`Lifted ${up.slice(-spot.count).map(cardName).join(", ")}. Fits ${ways}.`);
    } else if (spot.count > 0 && this.#board.hasFold(spot.column)) {
      this.readOut(spot.column);
    } else if (spot.count > 0 && this.#game.isPlaying) {
      const why =
        spot.count > up.length
          ? "face-down cards cannot move"
          : "only a descending run of one suit can move together";
      this.#refuse(spot, why);
    }
  }

  /** Lists a column's buried cards. @param {number} column */
  readOut(column) {
    const up = this.faceUp(column);
    say(`Buried in column ${column}: ${inBrief(up.slice(0, -runLength(up)))}`);
  }

  putBack() {
    if (this.lifted) narrate("Put back.");
    this.#hold(null);
  }

  /** @param {number} column Or 0, to remove a finished run. */
  drop(column) {
    const { lifted } = this;
    this.putBack();
    if (lifted && lifted.column !== column) this.#game.play(moveOf(lifted, column));
  }

  /** Drops the lifted cards there if they fit, and otherwise lifts what is there if it can. @param {Spot} spot */
  tap(spot) {
    const { lifted } = this;
    const isLifted = lifted?.column === spot.column && lifted.count === spot.count;
    const choosesAgain =
      !isLifted && !this.destinations.includes(spot.column) && this.canLift(spot);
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
    else this.#refuse(spot, `the ${cardName(head)} has nowhere to go`);
  }

  /** @param {Spot | null} spot */
  #hold(spot) {
    const { position } = this.#game;
    const columns = position.columns.map((_, index) => index + 1);
    this.lifted = spot;
    this.destinations = spot ? columns.filter((to) => !refusal(position, moveOf(spot, to))) : [];
    this.#board.mark("lifted", spot ? [spot] : []);
    this.#board.mark(
      "destination",
      this.destinations.map((column) => ({ column, count: 1 })),
    );
  }

  /** @param {Spot} spot @param {string} why */
  #refuse(spot, why) {
    shake(this.#board.elements(spot));
    warn(why);
  }
}
