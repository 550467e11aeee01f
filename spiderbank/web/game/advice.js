/**
 * Hints and "Can I still win?", in a player's words.
 * @import {HintReply} from "../kit/types.js"
 * @import {Advisers} from "./advisers.js"
 * @import {Endings} from "./endings.js"
 * @import {Game} from "./game.js"
 */

import { hint, isWon } from "../kit/index.js";
import { ask } from "./dom.js";
import { runErrand } from "./errands.js";
import { say, warn } from "./notice.js";
import { mayPeek, setMayPeek } from "./records.js";
import { hidesCards } from "./session.js";

export class Advice {
  #game;
  #advisers;
  #endings;

  /** @param {Game} game @param {Advisers} advisers @param {Endings} endings */
  constructor(game, advisers, endings) {
    this.#game = game;
    this.#advisers = advisers;
    this.#endings = endings;
  }

  hint() {
    this.#advise((reply) => {
      const { status, hints } =
        reply ?? hint(this.#game.position, { mode: this.#mayPeek() ? "peek" : "fair" });
      const [top] = hints;
      if (status === "lost") return this.#endings.announceLoss("This game can no longer be won.");
      if (top.reason === "no_progress") return this.#doubt("No useful move is in sight.", reply);
      this.#game.point(top);
      const way = top.from ? ` (column ${top.from}${top.to ? ` to ${top.to}` : ""})` : "";
      say(
        `${top.text}${way}.${reply ? "" : " The engine is not available, so this is a simpler hint."}`,
      );
    });
  }

  canWin() {
    this.#advise((reply) => {
      if (!reply) warn("The engine is not available, so there is no telling. You can play on.");
      else if (!this.#mayPeek()) say(chanceInWords(reply.chance));
      else if (reply.verdict === "won") say("Yes, this game can still be won.");
      else this.#doubt("Perhaps not: no win was found from here.", reply);
    });
  }

  /** A game that is stuck or lost gets that answer, whatever the question. @param {(reply: HintReply | null) => void} answer */
  async #advise(answer) {
    if (this.#mayPeek() === null && this.#isOpen()) {
      const choice = await ask("consent-dialog");
      if (!choice) return;
      setMayPeek(choice === "yes");
    }
    if (!this.#isOpen()) return;
    say("");
    runErrand(
      "Thinking…",
      (signal) => Promise.all([this.#consult(signal), this.#endings.stuck]),
      ([reply, stuck]) => {
        if (!stuck && reply?.status !== "lost") return answer(reply);
        const text = stuck ? `You are stuck: ${stuck}.` : "This game can no longer be won.";
        this.#endings.announceLoss(text, reply?.undo);
      },
    );
  }

  /** Where no card is hidden, there is nothing to ask about. */
  #mayPeek() {
    return !hidesCards(this.#game.position) || mayPeek();
  }

  #isOpen() {
    return this.#game.isPlaying && !isWon(this.#game.position);
  }

  /** Asks again if the player changes their mind about peeking meanwhile. @param {AbortSignal} signal */
  async #consult(signal) {
    for (;;) {
      const peeks = this.#mayPeek();
      const reply = await this.#advisers.consult(
        this.#game.session,
        peeks ? "solve" : "fair",
        signal,
      );
      if (peeks === this.#mayPeek()) return reply;
    }
  }

  /** @param {string} text @param {HintReply | null} reply */
  #doubt(text, reply) {
    if (reply?.undo) this.#endings.announceLoss(text, reply.undo);
    else warn(text);
  }
}

/** To the nearest 5 in 100, which is as far as the figure can be trusted. @param {number | undefined} chance */
function chanceInWords(chance) {
  if (chance === undefined)
    return "That needs a look at face-down cards. You can allow it under More.";
  const percent = Math.round(chance * 20) * 5;
  const share = percent === 0 ? "under 5%" : percent === 100 ? "over 95%" : `about ${percent}%`;
  return `Without peeking: the hints win ${share} of games like this one.`;
}
