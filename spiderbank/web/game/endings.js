/**
 * Announces a game that is won, stuck or lost, and offers the ways on.
 * @import {Dealer} from "./dealer.js"
 * @import {Game} from "./game.js"
 * @import {Library} from "./library.js"
 */

import { isWon } from "../kit/index.js";
import { RANKS } from "../kit/notation.js";
import { dailyStreak } from "./calendar.js";
import { localDate } from "./dates.js";
import { ask, byId, isAsking, plural } from "./dom.js";
import { celebrate, settled } from "./motion.js";
import { variantName } from "./names.js";
import { chooseNewGame } from "./new-game.js";
import { giveVerdict } from "./notice.js";
import { recordDaily, recordWin, statistics } from "./records.js";
import { whyStuck } from "./stuck.js";

export class Endings {
  /** Why the game as it stands is stuck, or null. @type {Promise<string | null>} */
  stuck = Promise.resolve(null);
  #game;
  #library;
  #dealer;

  /** @param {Game} game @param {Library} library @param {Dealer} dealer */
  constructor(game, library, dealer) {
    this.#game = game;
    this.#library = library;
    this.#dealer = dealer;
    game.addEventListener("change", () => this.#judge());
    game.addEventListener("win", () => this.#celebrate());
  }

  /** @param {string} text @param {number} [undo] How many moves ago it could still be won. */
  announceLoss(text, undo) {
    const restart = { label: "Restart", accept: () => this.#dealer.restart() };
    if (!undo) return giveVerdict(text, ...this.#review(), restart);
    const back = { label: `Undo ${plural(undo, "move")}`, accept: () => this.#game.undo(undo) };
    giveVerdict(
      `${text} It could still be won ${plural(undo, "move")} ago.`,
      back,
      ...this.#review(),
    );
  }

  #review() {
    const offer = { label: "Review", accept: () => this.#game.review() };
    return this.#game.session.moves.length ? [offer] : [];
  }

  /** Tells, later, whether the table still shows what it shows now. */
  #watch() {
    const { session, position } = this.#game;
    return () => this.#game.session === session && this.#game.position === position;
  }

  async #judge() {
    const [{ session, position }, isCurrent] = [this.#game, this.#watch()];
    this.stuck = whyStuck(position, isCurrent);
    if (isWon(position))
      giveVerdict(`You won, with a score of ${session.score}!`, ...this.#review(), this.#wayOn());
    const why = await this.stuck;
    if (why && isCurrent()) this.announceLoss(`You are stuck: ${why}.`);
  }

  #wayOn() {
    const { level } = this.#game.session.deal;
    return level && level < this.#library.levelCount
      ? { label: "Next level", accept: () => this.#dealer.playLevel(level + 1) }
      : { label: "New game", accept: () => chooseNewGame(this.#game, this.#library, this.#dealer) };
  }

  /** @param {number} number Of a level. */
  #whatEnds(number) {
    const [level, next] = this.#library.levels.slice(number - 1);
    if (!next) return "That was the last level.";
    return level.chapter && level.chapter !== next.chapter
      ? `That ends chapter ${level.chapter}. Next: ${variantName(next)}.`
      : "";
  }

  async #celebrate() {
    const [{ session }, isCurrent] = [this.#game, this.#watch()];
    const { score, moves, deal, step } = session;
    const isBest = recordWin(session);
    const { par, isToday } = await this.#library.about(deal);
    if (isToday) recordDaily(deal.position, localDate());
    await settled();
    if (!isCurrent() || isAsking()) return;
    const kinds = step.finished
      .slice(-4)
      .flatMap(({ suit }) => [...RANKS].map((rank) => rank + suit));
    celebrate(kinds);
    const { streak } = statistics(deal.position, session);
    const days = isToday ? dailyStreak(deal.position) : 0;
    const wayOn = this.#wayOn();
    byId("won-score").textContent = String(score);
    byId("won-text").textContent = [
      `In ${plural(moves.length, "move")}.`,
      par === null ? "" : againstPar(score, par),
      isBest ? "Your best yet." : "",
      streak > 1 ? `${streak} wins in a row.` : "",
      days > 1 ? `That makes ${days} daily deals running.` : "",
      deal.level ? this.#whatEnds(deal.level) : "",
    ].join(" ");
    byId("way-on").textContent = wayOn.label;
    const choice = await ask("won-dialog");
    if (choice === "on") wayOn.accept();
    if (choice === "review") this.#game.review();
  }
}

/** @param {number} score @param {number} par */
function againstPar(score, par) {
  if (score === par) return "That is par.";
  return score > par ? `You beat par by ${score - par}.` : `Par is ${par}.`;
}
