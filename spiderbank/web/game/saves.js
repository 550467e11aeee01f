/** The saved game, which all of a site's tabs share, and the one that it last replaced. */

import { replay } from "../kit/index.js";
import { UNKNOWN } from "../kit/notation.js";
import { isDate } from "./records.js";
import { Session } from "./session.js";
import { read, readText, write } from "./storage.js";

const VERSION = 1;

/** The saved game as this tab last read or wrote it. @type {string | null} */
let known = null;

/** Returns whether it will outlast the page. @param {Session} session */
export function saveGame(session) {
  const isKept = write("game", toSaved(session));
  known = readText("game");
  return isKept;
}

/** The saved game, unless this tab has seen it already. */
export function newlySavedGame() {
  if (known === readText("game")) return null;
  known = readText("game");
  return fromSaved(read("game"));
}

export const gamePutAside = () => fromSaved(read("aside"));

/** @param {Session | null} session */
export const putAside = (session) => write("aside", session && toSaved(session));

/** The cards are saved too, so the game outlives a change of banks. @param {Session} session */
function toSaved({ deal: { key, tier, level, date, position }, began, moves, undone }) {
  const history = { moves: moves.join(" "), undone: undone.join(" ") };
  return { version: VERSION, key, tier, level, date, began, position, ...history };
}

/** Null if it is spoiled. @param {any} saved */
export function fromSaved(saved) {
  /** @param {string} text */
  const split = (text) => text.split(" ").filter(Boolean);
  try {
    const { version, key, tier, level, date, began, position, moves, undone = "" } = saved;
    const isNamed =
      ["string", "number"].includes(typeof key) &&
      (tier === null || typeof tier === "string") &&
      (date === undefined || isDate(date)) &&
      [level, began].every((number) => number === undefined || Number.isSafeInteger(number));
    const isKnown = !JSON.stringify(position).includes(UNKNOWN);
    if (version !== VERSION || !isNamed || !isKnown) return null;
    const session = new Session({ key, tier, level, date, position }, split(moves));
    replay(session.position, undone); // throws unless the position and these moves are sound
    return Object.assign(session, { began, undone: split(undone) });
  } catch {
    return null;
  }
}
