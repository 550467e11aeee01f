/**
 * The review screen: any table of the player's game, with what the engine says of it.
 * @import {Review} from "../kit/types.js"
 * @import {Advisers} from "./advisers.js"
 * @import {Arrow} from "./arrows.js"
 * @import {Moment} from "./commentary.js"
 * @import {Game} from "./game.js"
 * @import {Library} from "./library.js"
 * @import {Session} from "./session.js"
 */

import { drawArrows } from "./arrows.js";
import { momentsOf, moveInWords, percent, summaryOf } from "./commentary.js";
import { ask, byId, create, isAsking, setUsable } from "./dom.js";
import { runErrand } from "./errands.js";
import { Graph } from "./graph.js";
import { say, sayWaiting, warn } from "./notice.js";
import { mayPeek } from "./records.js";
import { hidesCards } from "./session.js";
import { showWin } from "./showing.js";

/** @param {Game} game @param {Library} library @param {Advisers} advisers */
export function offerReviews(game, library, advisers) {
  /** @type {ReviewScreen | null} */
  let screen = null;
  game.addEventListener("review", () => {
    const { session } = game;
    /** @param {number} share */
    const progress = (share) =>
      sayWaiting(`Reviewing your game: ${percent(Math.floor(share * 10) / 10)}…`);
    runErrand(
      "Reviewing your game…",
      (signal) =>
        Promise.all([advisers.review(session, signal, progress), library.about(session.deal)]),
      ([review, { par }]) => {
        if (review) screen = new ReviewScreen(game, review, par);
        else warn("The engine is not available, so there is no review");
      },
    );
  });
  const isOpen = () => game.controls === "review";
  const pointAtMoves = () => drawArrows(game.board, (isOpen() && screen?.arrows) || []);
  game.addEventListener("draw", pointAtMoves);
  new ResizeObserver(pointAtMoves).observe(game.board.table);
  addEventListener("keydown", (event) => isOpen() && !isAsking() && screen?.press(event), true);
}

class ReviewScreen {
  /** @type {Arrow[]} */
  arrows = [];
  #graph = new Graph((played) => this.#seek(played));
  /** @type {Moment[]} */
  #moments = [];
  #played = 0;
  #game;
  #review;
  #par;
  /** @type {Session} */
  #session;

  /** @param {Game} game @param {Review} review @param {number | null} par */
  constructor(game, review, par) {
    this.#game = game;
    this.#review = review;
    this.#par = par;
    this.#session = game.session;
    byId("review-back").onclick = () => this.#seek(this.#played - 1);
    byId("review-on").onclick = () => this.#seek(this.#played + 1);
    byId("play-on").onclick = () => this.#playOn();
    byId("review-close").onclick = () => this.#close();
    this.#lay(mayPeek() === true || !hidesCards(game.position));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const played = this.#played;
    const stops = this.#moments.map(({ number }) => number - 1);
    /** @type {Record<string, number>} */
    const places = {
      ArrowLeft: played - 1,
      ArrowRight: played + 1,
      ArrowUp: Math.max(0, ...stops.filter((stop) => stop < played)),
      ArrowDown: Math.min(...stops.filter((stop) => stop > played)),
      Home: 0,
      End: Infinity,
    };
    const readsCards = this.#game.board.table.contains(document.activeElement);
    const isOurs = event.key === "Escape" || (event.key in places && !readsCards);
    if (!isOurs || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Escape") this.#close();
    else this.#seek(places[event.key]);
  }

  /** Fills the panel, and turns to the most telling moment. @param {boolean} maySee */
  #lay(maySee) {
    const [review, { moves }] = [this.#review, this.#session];
    const before = (/** @type {number} */ number) => this.#session.after(number - 1).position;
    this.#moments = momentsOf(review, before, moves, maySee);
    const turning = maySee ? review.turning_point : null;
    this.#graph.draw(moves, review.chances ?? null, this.#moments, turning?.latest ?? null);
    byId("summary").textContent = summaryOf(review, this.#par, maySee);

    /** @param {string} textContent @param {string} className @param {() => void} onclick */
    const chip = (textContent, className, onclick, value = "") =>
      create("button", { textContent, className, onclick, value });
    const chips = this.#moments.map(({ number, kind, label }) =>
      chip(`${label} at ${number}`, kind, () => this.#seek(number - 1), String(number)),
    );
    if (!maySee) chips.unshift(chip("Was it lost?", "offer", () => this.#askToSee()));
    if (turning)
      chips.splice(
        1,
        0,
        chip("Watch the win", "offer", () => this.#watch(turning.earliest - 1, turning.line)),
      );
    if (review.win && review.win.shortened.split(" ").length < moves.length) {
      const { shortened } = review.win;
      chips.unshift(chip("Watch the shorter win", "offer", () => this.#watch(0, shortened)));
    }
    byId("moments").replaceChildren(...chips);
    this.#seek((this.#moments[0]?.number ?? Infinity) - 1);
    this.#graph.element.focus();
  }

  /** The answer holds for this review only. */
  async #askToSee() {
    if ((await ask("reveal-dialog")) && this.#game.controls === "review") this.#lay(true);
  }

  /** @param {number} played @param {string} line */
  #watch(played, line) {
    showWin(this.#game, line.split(" "), {
      from: this.#session.after(played),
      label: "Back to the review",
      leave: () => {
        this.#seek(played);
        this.#graph.element.focus();
      },
    });
  }

  /** @param {number} wanted How many moves have been played. */
  #seek(wanted) {
    const { moves } = this.#session;
    const played = (this.#played = Math.min(Math.max(wanted, 0), moves.length));
    const [shown, move] = [this.#session.after(played), moves.at(played)];
    const moment = this.#moments.find(({ number }) => number === played + 1);
    this.arrows = move ? [{ move, kind: moment?.isBlamed ? "blamed" : "played" }] : [];
    if (moment?.better) this.arrows.push({ move: moment.better, kind: "better" });
    this.#game.exhibit(shown, "review");

    const chance = this.#review.chances?.[played];
    const place = move ? `Move ${played + 1} of ${moves.length}` : "The end";
    const heading = chance === undefined ? place : `${place}, chance ${percent(chance)}`;
    const text = moment?.text ?? (move ? `${moveInWords(shown.position, move)}.` : "");
    byId("place").textContent = `${heading}.`;
    byId("remark").textContent = text;
    this.#graph.point(played, heading);
    for (const chip of byId("moments").querySelectorAll("button")) {
      const isCurrent = chip.value === String(played + 1);
      chip.setAttribute("aria-current", String(isCurrent));
      if (isCurrent) chip.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
    setUsable("review-back", played > 0);
    setUsable("review-on", move !== undefined);
    setUsable("play-on", move !== undefined || !this.#review.win);
  }

  /** The later moves wait under Redo. */
  #playOn() {
    const later = this.#session.moves.length - this.#played;
    if (later === 0 && this.#review.win) return;
    this.#game.follow();
    const isCurrent = this.#game.session === this.#session;
    this.#close(isCurrent ? later : 0);
    if (isCurrent) say(`Play on from move ${this.#played + 1}`);
    else warn("This game has moved on in another tab");
  }

  /** @param {number} [undos] */
  #close(undos) {
    this.#game.comeBack(undos);
    byId("more").focus();
  }
}
