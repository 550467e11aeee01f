/**
 * The game on screen: it plays moves, and keeps the page and the saved game in step.
 * It sends "draw" when the table is drawn, "change" when that shows a new state of the player's own
 * game, "move" when the player has moved, and "win" when the player's move has won.
 * @import {Hint} from "../kit/types.js"
 * @import {Session} from "./session.js"
 */

import { cardName, isWon, parseMove, refusal } from "../kit/index.js";
import { Board } from "./board.js";
import { byId, plural, setUsable } from "./dom.js";
import { cancelErrand } from "./errands.js";
import { Hand } from "./hand.js";
import { shake } from "./motion.js";
import { giveVerdict, narrate, say, warn } from "./notice.js";
import { recordStart } from "./records.js";
import { newlySavedGame, putAside, saveGame } from "./saves.js";
import { showScoreboard } from "./scoreboard.js";

const CONTROLS = /** @type {const} */ (["play-controls", "show-controls", "review"]);

export class Game extends EventTarget {
  board = new Board();
  /** @type {Hand} */
  hand = new Hand(this.board, this);
  /** A win being played or a table under review, while the player's own game waits. @type {Session | null} */
  showing = null;
  /** The id of what the footer holds. @type {(typeof CONTROLS)[number]} */
  controls = "play-controls";
  /** False while this tab only shows the moves that another makes. */
  isLeading = true;
  #hasSaidUnsaved = false;

  /** @param {Session} session */
  constructor(session) {
    super();
    this.session = session;
  }

  get isPlaying() {
    return this.showing === null;
  }

  get position() {
    return (this.showing ?? this.session).position;
  }

  /** Shows the player's own game, and saves nothing. */
  resume() {
    [this.showing, this.controls] = [null, "play-controls"];
    this.board.clear();
    this.#announce();
  }

  /** Shows another table of the same deal. @param {Session} shown @param {Game["controls"]} controls */
  exhibit(shown, controls) {
    const [{ moves }, wasShown] = [this.showing ?? this.session, this.controls === controls];
    [this.showing, this.controls] = [shown, controls];
    this.draw(!wasShown || Math.abs(shown.moves.length - moves.length) > 1);
  }

  /** Ends an exhibit. @param {number} [count] Moves to take back. */
  comeBack(count = 0) {
    [this.showing, this.controls] = [null, "play-controls"];
    this.session.undo(count);
    if (count) this.#changed();
    else this.#announce(true);
  }

  /** Asks for a review of the player's game. */
  review() {
    this.dispatchEvent(new Event("review"));
  }

  /** A game in progress is put aside, not lost. Returns whether one was. @param {Session} session */
  start(session) {
    const left = newlySavedGame() ?? this.session;
    if (left.isInProgress) putAside(left);
    this.session = session;
    this.isLeading = true;
    saveGame(session);
    this.resume();
    return left.isInProgress;
  }

  /** Takes up what another tab has saved. Returns whether there was anything. */
  follow() {
    const saved = newlySavedGame();
    if (!saved) return false;
    const isSameDeal = this.session.isOf(saved.deal);
    this.session = saved;
    this.isLeading = false;
    if (!isSameDeal) this.resume();
    else if (this.isPlaying) this.#announce();
    return true;
  }

  /** @param {string} move */
  play(move) {
    if (!this.#mayChange()) return;
    const { from, count } = parseMove(move);
    const reason = refusal(this.position, move);
    if (reason) {
      shake(from ? this.board.elements({ column: from, count }) : [byId("stock")]);
      return warn(reason);
    }
    const before = this.session.step;
    recordStart(this.session);
    this.session.play(move);
    this.dispatchEvent(new Event("move"));
    if (isWon(this.position)) this.dispatchEvent(new Event("win"));
    this.#changed();
    this.#narrate(move, this.session.step.finished.length > before.finished.length);
  }

  /** @param {number} [count] */
  undo(count = 1) {
    if (!this.#mayChange() || this.session.moves.length === 0) return;
    this.session.undo(count);
    this.#changed();
    narrate(`Took back ${plural(count, "move")}.`);
  }

  redo() {
    if (this.session.undone.length > 0) this.play(this.session.undone[0]);
  }

  /** @param {Hint | null} hint */
  point(hint) {
    this.hand.putBack();
    this.board.mark("hinted", hint?.from ? [{ column: hint.from, count: hint.count }] : []);
    this.board.mark("target", hint?.to ? [{ column: hint.to, count: 1 }] : []);
    byId("stock").classList.toggle("hinted", hint?.move === "deal");
  }

  /** Whatever was being said or awaited was about the table as it stood before. */
  draw(jumps = false) {
    const shown = this.showing ?? this.session;
    cancelErrand();
    giveVerdict("");
    say("");
    this.point(null);
    setUsable("undo", shown.moves.length > 0);
    setUsable("redo", shown.undone.length > 0);
    for (const id of CONTROLS) byId(id).hidden = id !== this.controls;
    document.body.dataset.controls = this.controls;
    showScoreboard(shown);
    this.board.show(shown.step, jumps);
    this.dispatchEvent(new Event("draw"));
  }

  /** A move meant for a table that is out of date would overwrite the other tab's game. */
  #mayChange() {
    if (!this.isPlaying) return false;
    if (!this.follow()) return true;
    warn("This game has moved on in another tab");
    return false;
  }

  #changed() {
    this.isLeading = true;
    const isKept = saveGame(this.session);
    this.#announce();
    if (isKept || this.#hasSaidUnsaved) return;
    this.#hasSaidUnsaved = true;
    warn("This browser is not saving your game, so keep the page open");
  }

  #announce(jumps = false) {
    this.draw(jumps);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} move @param {boolean} cleared */
  #narrate(move, cleared) {
    const { from, to } = parseMove(move);
    const tops = this.position.columns.map(({ up }) =>
      up.length ? cardName(up[up.length - 1]) : "nothing",
    );
    const what = from
      ? `${to ? `Moved to column ${to}` : "Removed it"}. Column ${from} shows ${tops[from - 1]}.`
      : `Dealt. On top: ${tops.join(", ")}.`;
    narrate(cleared ? `Finished a run. ${what}` : what);
  }
}
