/**
 * The engine's review of a game, in a player's words.
 * @import {Position, Review} from "../kit/types.js"
 *
 * @typedef {object} Moment A move that is worth a look. It is shown on the table that it was made from.
 * @property {number} number Of the move, from 1.
 * @property {"turning" | "mistake" | "luck"} kind
 * @property {string} label
 * @property {string} text
 * @property {string} [better] The move to make instead.
 * @property {boolean} [isBlamed] Whether the move that was made is known to be bad.
 */

import { parseMove } from "../kit/index.js";
import { plural } from "./dom.js";
import { inBrief } from "./faces.js";

/** @param {number} chance */
export const percent = (chance) => `${Math.round(chance * 100)}%`;

/** @param {string} text */
const lowered = (text) => text[0].toLowerCase() + text.slice(1);

/** Such as "Moving 9–7♠ to column 4". @param {Position} position @param {string} move */
export function moveInWords({ columns }, move) {
  const { from, to, count } = parseMove(move);
  if (!from) return "Dealing";
  const cards = inBrief(columns[from - 1].up.slice(-count));
  return to ? `Moving ${cards} to column ${to}` : `Removing ${cards}`;
}

/**
 * The most telling first, and one for each move.
 * @param {Review} review
 * @param {(number: number) => Position} before The position that a move was made from.
 * @param {string[]} moves
 * @param {boolean} maySee Whether anything learnt from hidden cards may be told.
 */
export function momentsOf(review, before, moves, maySee) {
  const { turning_point: turning, mistakes, bad_luck: luck } = review;
  /** @param {number} number */
  const words = (number, move = moves[number - 1]) => moveInWords(before(number), move);
  /** @param {number} number @param {string} move */
  const instead = (number, move) => lowered(words(number, move));
  /** @param {number | null} cost */
  const costing = (cost) => (cost ? `took ${percent(Math.max(cost, 0.01))} off your chance` : "");

  /** @type {Moment[]} */
  const moments = mistakes.map(({ number, cost, better }) => ({
    number,
    kind: "mistake",
    label: "Mistake",
    text: `${words(number)} ${costing(cost) || "was a mistake"}. Better: ${instead(number, better.move)}. ${better.text}.`,
    better: better.move,
    isBlamed: true,
  }));
  for (const { number, move, cost } of luck) {
    const what = move === "deal" ? "The cards that were dealt" : "The card that was turned";
    const text = `${what} ${costing(cost) || "did not help"}. You could not have known.`;
    moments.push({ number, kind: "luck", label: "Bad luck", text });
  }
  if (turning && maySee) {
    const { earliest: number, move, line } = turning;
    const [better] = line.split(" ");
    const isMistake = mistakes.some((mistake) => mistake.number === number);
    const loss = move
      ? `${words(number)} lost the game${isMistake ? ", and you could have avoided it" : ""}.`
      : "This is the last table from which a win was found.";
    const text = `${loss} A win begins by ${instead(number, better)}.`;
    const label = move ? "Turning point" : "Last sure win";
    moments.unshift({
      number,
      kind: "turning",
      label,
      text,
      better,
      isBlamed: isMistake || move !== null,
    });
  }
  return moments.filter(
    ({ number }, index) => moments.findIndex((other) => other.number === number) === index,
  );
}

/** @param {Review} review @param {number | null} par The site's own. @param {boolean} maySee */
export function summaryOf(review, par, maySee) {
  const { win, length, turning_point: turning, mistakes } = review;
  if (win) {
    const [shortest, usual] = [win.shortened.split(" ").length, par ?? win.par];
    const against = typeof usual === "number" ? `; par is ${usual}` : "";
    const cut = shortest < length ? ` The same win can be made in ${shortest}.` : "";
    return `You scored ${win.score} in ${plural(length, "move")}${against}.${cut}`;
  }
  if (!maySee) {
    return mistakes.length
      ? `${plural(mistakes.length, "mistake")} that you could have avoided.`
      : "No mistake was found in the cards that you saw.";
  }
  if (review.verdict === "won") return "This game can still be won.";
  if (review.opening === "lost") return "This deal could never be won.";
  if (!turning) return "No win was found, even from the opening.";
  if (turning.move) return `Move ${turning.earliest} lost the game.`;
  return turning.latest
    ? `The game was lost between moves ${turning.earliest} and ${turning.latest}.`
    : `No win was found once move ${turning.earliest} was made.`;
}
