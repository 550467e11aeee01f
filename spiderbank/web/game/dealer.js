/**
 * Every way of starting another game. Each asks before it ends one in progress, and can be taken back.
 * @import {Tier} from "../kit/types.js"
 * @import {Game} from "./game.js"
 * @import {Library, Shelf} from "./library.js"
 * @import {Deal} from "./session.js"
 */

import { localDate } from "./dates.js";
import { ask, byId, plural } from "./dom.js";
import { runErrand } from "./errands.js";
import { forgetLink, linkedDeal, pageLink } from "./links.js";
import { say, warn } from "./notice.js";
import { levelsWon } from "./records.js";
import { gamePutAside, putAside } from "./saves.js";
import { Session } from "./session.js";

const LOADING = "Loading the deal…";

/** The first level not yet won, or the last. @param {Library} library */
export const nextLevel = (library) => Math.min(levelsWon() + 1, library.levelCount);

/** For a player with no saved game. A faulty link is reported once the table is up. @param {Library} library */
export async function firstDeal(library) {
  const query = pageLink();
  const linked = query && (await linkedDeal(query, library).catch(() => null));
  if (linked && typeof linked !== "string") return linked;
  if (library.levelCount) return library.level(nextLevel(library));
  return library.pick(library.shelf({ game: "spider", suits: 1 }) ?? library.shelves[0], null);
}

export class Dealer {
  #game;
  #library;

  /** @param {Game} game @param {Library} library */
  constructor(game, library) {
    this.#game = game;
    this.#library = library;
  }

  /** @param {Shelf} shelf @param {Tier | null} tier */
  pick(shelf, tier) {
    runErrand(
      LOADING,
      () => this.#library.pick(shelf, tier),
      (deal) => this.#turnTo(deal, "Start a new game"),
    );
  }

  /** @param {Shelf} shelf @param {string} date */
  playDaily(shelf, date) {
    runErrand(
      LOADING,
      () => this.#library.daily(shelf, date),
      (deal) =>
        this.#turnTo(deal, date === localDate() ? "Play today's deal" : "Play that day's deal"),
    );
  }

  /** @param {number} level */
  playLevel(level) {
    this.#turnTo(this.#library.level(level), `Play level ${level}`);
  }

  /** The link stays in the address until its bank has loaded, so that a reload tries it again. */
  followLink() {
    const query = pageLink();
    if (!query) return;
    runErrand(
      LOADING,
      () => linkedDeal(query, this.#library),
      (linked) => {
        forgetLink();
        if (typeof linked === "string") warn(`That link did not work: ${linked}`);
        else this.#turnTo(linked, "Play the link");
      },
    );
  }

  restart() {
    this.#confirm(this.#game.session.restarted(), "Restart");
  }

  /** A game from a file, unless the one on the table is that game or has gone on from it. @param {Session} session */
  async takeUp(session) {
    const present = this.#game.session;
    const hasIt = session.moves.every((move, index) => move === present.moves[index]);
    if (!hasIt || !present.isOf(session.deal)) await this.#confirm(session, "Play the file's game");
  }

  /** Changes places with the game that was put aside. */
  takeBack() {
    const aside = gamePutAside();
    if (aside && !this.#game.start(aside)) putAside(null);
  }

  /** A deal that is being played already just goes on. @param {Deal} deal @param {string} label */
  #turnTo(deal, label) {
    const { session } = this.#game;
    const isSame =
      session.isOf(deal) &&
      (!deal.level || deal.level === session.deal.level) &&
      (!deal.date || deal.date === (session.deal.date ?? localDate()));
    if (isSame && session.isInProgress) say("You are playing that deal already");
    else if (!isSame || session.moves.length > 0) this.#confirm(new Session(deal), label);
  }

  /** @param {Session} next @param {string} label */
  async #confirm(next, label) {
    this.#game.follow();
    const { isInProgress, moves } = this.#game.session;
    byId("leave-text").textContent = `You have made ${plural(moves.length, "move")}.`;
    byId("leave-game").textContent = label;
    byId("review-first").hidden = moves.length === 0;
    const choice = isInProgress ? await ask("leave-dialog") : "leave";
    if (choice === "review") this.#game.review();
    if (choice !== "leave") return;
    forgetLink();
    if (this.#game.start(next))
      say("Your last game is put aside", { label: "Go back to it", accept: () => this.takeBack() });
  }
}
