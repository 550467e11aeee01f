/**
 * Hints and "Can I still win?", from the service while it answers and otherwise from the kit.
 * @import {HintReply} from "../kit/types.js"
 * @import {Game} from "./game.js"
 */

import { Client, hint, isWon } from "../kit/index.js";
import { ask, plural, say } from "./dom.js";
import { mayPeek, setMayPeek } from "./storage.js";

const HINT_WAIT_MS = 6000;

export class Adviser {
  #client;
  #game;
  #busy = false;

  /** @param {Game} game @param {string | null} service */
  constructor(game, service) {
    this.#game = game;
    this.#client = service
      ? new Client(new URL(service, location.href), { timeout: HINT_WAIT_MS })
      : null;
  }

  hint() {
    return this.#advise(async (peek, isCurrent) => {
      const served = await this.#askService(peek ? "solve" : "fair");
      if (!isCurrent()) return;
      const reply = served ?? hint(this.#game.position, { mode: peek ? "peek" : "fair" });
      const [top] = reply.hints;
      if (reply.status === "lost") return this.#warn("This game can no longer be won.", reply);
      if (top.reason === "no_progress")
        return this.#warn("No useful move in sight: you may be stuck.", reply);
      this.#game.point(top);
      const way = top.from ? ` (column ${top.from} to ${top.to})` : "";
      say(
        `${top.text}${way}.${this.#client && !served ? " The hint service is away, so this is a simpler hint." : ""}`,
      );
    });
  }

  canWin() {
    return this.#advise(async (peek, isCurrent) => {
      if (!peek) return say("That needs a look at face-down cards. You can allow it under More.");
      const reply = await this.#askService("solve");
      if (!isCurrent()) return;
      if (!reply)
        say("The hint service is away, so there is no telling. You can play on.", {
          warning: true,
        });
      else if (reply.verdict === "won") say("Yes, this game can still be won.");
      else if (reply.verdict === "lost") this.#warn("No, this game can no longer be won.", reply);
      else this.#warn("Perhaps not: no win was found from here.", reply);
    });
  }

  /**
   * One question at a time. An answer is dropped if the player has moved on.
   * @param {(peek: boolean, isCurrent: () => boolean) => Promise<void>} answer
   */
  async #advise(answer) {
    const game = this.#game;
    if (this.#busy || !game.isPlaying || isWon(game.position)) return;
    this.#busy = true;
    try {
      const { position } = game;
      if (mayPeek() === null) {
        const choice = await ask("consent-dialog");
        if (!choice) return;
        setMayPeek(choice === "yes");
      }
      if (this.#client) say("Thinking…");
      await answer(mayPeek() === true, () => game.isPlaying && game.position === position);
    } finally {
      this.#busy = false;
    }
  }

  /** Null if there is no service, or no answer. @param {"fair" | "solve"} mode */
  async #askService(mode) {
    const { deal, moves } = this.#game.session;
    return (
      (await this.#client?.hint(deal.position, { mode, moves: [...moves] }).catch(() => null)) ??
      null
    );
  }

  /** @param {string} text @param {HintReply} reply */
  #warn(text, { undo }) {
    if (!undo) return say(text, { warning: true });
    const offer = { label: `Undo ${plural(undo, "move")}`, accept: () => this.#game.undo(undo) };
    say(`${text} It could still be won ${plural(undo, "move")} ago.`, { warning: true, offer });
  }
}
