/** The player's best scores, levels won and answer about peeking. @import {Session} from "./session.js" */

import { read, write } from "./storage.js";

/** @param {string} name @returns {number | null} */
function readNumber(name) {
  const number = read(name);
  return Number.isSafeInteger(number) ? number : null;
}

/** @param {Session} session */
const bestName = ({ position: { game, suits } }) => `best.${game}.${suits}`;

/** The best in this session's game and suit count. @param {Session} session */
export const bestScore = (session) => readNumber(bestName(session));

export const levelsWon = () => Math.max(readNumber("levels") ?? 0, 0);

/** Returns whether the score is a new best. @param {Session} session */
export function recordWin(session) {
  const { score, deal } = session;
  if (deal.level && deal.level > levelsWon()) write("levels", deal.level);
  const isBest = score > (bestScore(session) ?? -Infinity);
  if (isBest) write(bestName(session), score);
  return isBest;
}

/** Null if the player has not been asked. @returns {boolean | null} */
export function mayPeek() {
  const answer = read("peek");
  return typeof answer === "boolean" ? answer : null;
}

/** @param {boolean} answer */
export const setMayPeek = (answer) => write("peek", answer);
