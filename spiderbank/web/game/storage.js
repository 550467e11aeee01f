/**
 * What stays on the device. Storage may be missing, full or spoiled, and play goes on regardless.
 * @import {GameName, Position} from "../kit/types.js"
 */

import { deal } from "../kit/index.js";
import { FULL_RUN } from "../kit/notation.js";
import { Session } from "./session.js";

const GAME = "spiderbank.game";
const PEEK = "spiderbank.peek";
const VERSION = 1;

/** Stands in for storage that refuses to be written. @type {Map<string, unknown>} */
const unsaved = new Map();

/** @param {string} key @returns {any} */
function read(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
function write(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** The cards are saved too, so the game outlives a change of banks. @param {Session} session */
export function saveGame({ deal: { key, tier, position }, moves }) {
  write(GAME, { version: VERSION, key, tier, position, moves: moves.join(" ") });
}

export function savedGame() {
  try {
    const { version, key, tier, position, moves } = read(GAME);
    const isNamed =
      ["string", "number"].includes(typeof key) && (tier === null || typeof tier === "string");
    if (version !== VERSION || !isNamed || !isWholeDeal(position)) return null;
    return new Session({ key, tier, position }, moves.split(" ").filter(Boolean));
  } catch {
    return null;
  }
}

/** @param {Position} position */
function isWholeDeal(position) {
  const model = deal(position.game, position.suits, 0);
  /** @param {Position} of */
  const cards = (of) => [...of.columns.flatMap(({ down, up }) => [...down, ...up]), ...of.stock];
  const spare = cards(model);
  return (
    position.columns.length === model.columns.length &&
    position.columns.every(
      ({ down, up }) => Array.isArray(down) && Array.isArray(up) && (up.length || !down.length),
    ) &&
    cards(position).length % FULL_RUN === 0 &&
    cards(position).every((card) => spare.includes(card) && spare.splice(spare.indexOf(card), 1))
  );
}

/** @param {{game: GameName, suits: number}} of */
const bestKey = ({ game, suits }) => `spiderbank.best.${game}.${suits}`;

/** @param {Position} position @returns {number | null} */
export function bestScore(position) {
  const best = read(bestKey(position));
  return Number.isSafeInteger(best) ? best : null;
}

/** Returns whether it is a new best. @param {Position} position @param {number} score */
export function recordWin(position, score) {
  const isBest = score > (bestScore(position) ?? -Infinity);
  if (isBest) write(bestKey(position), score);
  return isBest;
}

/** Null if the player has not been asked. @returns {boolean | null} */
export function mayPeek() {
  const answer = read(PEEK);
  return typeof answer === "boolean" ? answer : null;
}

/** @param {boolean} answer */
export const setMayPeek = (answer) => write(PEEK, answer);
