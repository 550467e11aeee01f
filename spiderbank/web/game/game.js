/** The game on screen: it plays moves, keeps the page in step, and announces endings. @import {Hint} from "../kit/types.js" */

import { cardName, isWon, parseMove, refusal } from "../kit/index.js";
import { Board } from "./board.js";
import { ask, byId, inputById, narrate, plural, say } from "./dom.js";
import { Hand } from "./hand.js";
import { showScoreboard } from "./scoreboard.js";
import { Session } from "./session.js";
import { recordWin, saveGame } from "./storage.js";
import { isStuck } from "./stuck.js";

export class Game {
  board = new Board();
  /** @type {Hand} */
  hand = new Hand(this.board, this);
  /** The bank's win being played, while the player's own game waits. @type {Session | null} */
  showing = null;
  /** Told whether the table had the focus. @type {(focus: boolean) => void} */
  onDrawn = () => {};
  onWantsNewGame = () => {};

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  get isPlaying() {
    return this.showing === null;
  }

  get position() {
    return (this.showing ?? this.session).position;
  }

  /** @param {Session} session */
  start(session) {
    this.session = session;
    this.showing = null;
    this.board.clear();
    this.#changed();
  }

  /** Nothing is saved, since another tab may have played on meanwhile. */
  stopShowing() {
    this.showing = null;
    this.board.clear();
    this.#announce();
  }

  restart() {
    this.start(new Session(this.session.deal));
  }

  /** @param {string} move */
  play(move) {
    if (!this.isPlaying) return;
    const reason = refusal(this.position, move);
    if (reason) return say(reason, { warning: true });
    const before = this.session.step;
    this.session.play(move);
    const isBest = isWon(this.position) && recordWin(this.position, this.session.score);
    this.#changed();
    this.#narrate(move, this.session.step.finished.length > before.finished.length);
    if (isWon(this.position)) this.#celebrate(isBest);
  }

  /** @param {number} [count] */
  undo(count = 1) {
    if (!this.isPlaying || this.session.moves.length === 0) return;
    this.session.undo(count);
    this.#changed();
    narrate(`Took back ${plural(count, "move")}.`);
  }

  /** @param {Hint} hint */
  point({ from, to, count }) {
    this.hand.putBack();
    this.board.mark("hinted", from ? { column: from, count } : null);
    this.board.mark("target", to ? { column: to, count: 1 } : null);
    byId("stock").classList.toggle("hinted", !from);
  }

  draw() {
    const [shown, hadFocus] = [
      this.showing ?? this.session,
      this.board.table.contains(document.activeElement),
    ];
    this.hand.putBack();
    this.board.show(shown.step);
    this.board.mark("target", null);
    showScoreboard(shown);
    inputById("undo").disabled = shown.moves.length === 0;
    byId("play-controls").hidden = !this.isPlaying;
    byId("show-controls").hidden = this.isPlaying;
    this.onDrawn(hadFocus);
  }

  #changed() {
    saveGame(this.session);
    this.#announce();
  }

  #announce() {
    this.draw();
    if (isWon(this.position)) {
      say(`You won, with a score of ${this.session.score}!`, {
        offer: { label: "New game", accept: this.onWantsNewGame },
      });
    } else if (isStuck(this.position)) {
      const why = this.position.stock.length
        ? "too few cards are left to deal"
        : "no move leads anywhere";
      say(`You are stuck: ${why}. Undo, or start again.`, {
        warning: true,
        offer: { label: "Restart", accept: () => this.restart() },
      });
    } else {
      say("");
    }
  }

  /** @param {string} move @param {boolean} cleared */
  #narrate(move, cleared) {
    const { from, to } = parseMove(move);
    const tops = this.position.columns.map(({ up }) =>
      up.length ? cardName(up[up.length - 1]) : "nothing",
    );
    const what = from
      ? `Moved to column ${to}. Column ${from} shows ${tops[from - 1]}.`
      : `Dealt. On top: ${tops.join(", ")}.`;
    narrate(cleared ? `Finished a run. ${what}` : what);
  }

  /** @param {boolean} isBest */
  async #celebrate(isBest) {
    const { score, moves } = this.session;
    byId("won-text").textContent =
      `Score ${score}, in ${plural(moves.length, "move")}.${isBest ? " Your best yet." : ""}`;
    if (await ask("won-dialog")) this.onWantsNewGame();
  }
}
