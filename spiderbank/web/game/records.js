/**
 * What the player has achieved and chosen: scores, results, daily deals, levels and settings.
 * @import {Session} from "./session.js"
 * @typedef {{game: string, suits: number}} Variant
 * @typedef {Record<string, number | null>} Results The winning score or null, by the time of a game's first move.
 */

import { read, write } from "./storage.js";

/** @param {unknown} value */
export const isDate = (value) => typeof value === "string" && /^\d{4}-\d\d-\d\d$/.test(value);

/** @param {any} value */
export const isObject = (value) => value?.constructor === Object;

const HIGHEST = { isSound: Number.isSafeInteger, merge: Math.max };
const SETTING = {
  isSound: (/** @type {unknown} */ value) => typeof value === "boolean",
  merge: (/** @type {boolean} */ ours) => ours,
};

/**
 * Each kind of record, by the first part of its key. Merging two values loses nothing of ours, and
 * doing it twice changes nothing.
 * @type {Map<string, {isSound(value: any): boolean, merge(ours: any, theirs: any): unknown}>}
 */
const KINDS = new Map(
  Object.entries({
    best: HIGHEST,
    levels: HIGHEST,
    peek: SETTING,
    finish: SETTING,
    dailies: {
      isSound: (/** @type {unknown} */ dates) => Array.isArray(dates) && dates.every(isDate),
      merge: (/** @type {string[]} */ ours, /** @type {string[]} */ theirs) =>
        [...new Set([...ours, ...theirs])].sort(),
    },
    results: {
      isSound: (/** @type {any} */ results) =>
        isObject(results) &&
        Object.entries(results).every(
          ([time, score]) => /^\d+$/.test(time) && (score === null || Number.isSafeInteger(score)),
        ),
      merge(/** @type {Results} */ ours, /** @type {Results} */ theirs) {
        const merged = { ...ours };
        for (const [time, score] of Object.entries(theirs)) merged[time] ??= score;
        return merged;
      },
    },
  }),
);

/** @param {string} name */
const kindOf = (name) => KINDS.get(name.split(".")[0]);

/** @param {string} name @param {unknown} value */
export const isRecord = (name, value) => kindOf(name)?.isSound(value) ?? false;

/** Null if there is none, or it is spoiled. @param {string} name */
export function readRecord(name) {
  const value = read(name);
  return isRecord(name, value) ? value : null;
}

/** Returns whether it will outlast the page. @param {string} name @param {unknown} value */
export function mergeRecord(name, value) {
  const ours = readRecord(name);
  return write(name, ours === null ? value : kindOf(name)?.merge(ours, value));
}

/** @param {string} kind @param {Variant} variant */
const nameOf = (kind, { game, suits }) => `${kind}.${game}.${suits}`;

/** @param {Variant} variant @returns {number | null} */
export const bestScore = (variant) => readRecord(nameOf("best", variant));

/** @param {Variant} variant @returns {Results} */
const resultsOf = (variant) => readRecord(nameOf("results", variant)) ?? {};

/** @param {Variant} variant @returns {string[]} */
export const dailiesWon = (variant) => readRecord(nameOf("dailies", variant)) ?? [];

export const levelsWon = () => Math.max(readRecord("levels") ?? 0, 0);

/** A game counts from its first move, and once only, however often it is restarted. @param {Session} session */
export function recordStart(session) {
  if (session.began !== undefined) return;
  const results = resultsOf(session.position);
  session.began = Date.now();
  while (session.began in results) session.began++;
  mergeRecord(nameOf("results", session.position), { [session.began]: null });
}

/** Returns whether the score is a new best. @param {Session} session */
export function recordWin({ score, deal, position, began }) {
  const isBest = score > (bestScore(position) ?? -Infinity);
  mergeRecord(nameOf("best", position), score);
  mergeRecord(nameOf("results", position), { [String(began)]: score });
  if (deal.level) mergeRecord("levels", deal.level);
  if (deal.date) recordDaily(position, deal.date);
  return isBest;
}

/** @param {Variant} variant @param {string} date */
export const recordDaily = (variant, date) => mergeRecord(nameOf("dailies", variant), [date]);

/** @param {Variant} variant @param {Session} present It is no loss while it is on the table. */
export function statistics(variant, present) {
  const results = Object.entries(resultsOf(variant))
    .filter(([time, score]) => score !== null || Number(time) !== present.began)
    .sort(([first], [second]) => Number(first) - Number(second));
  let [won, streak, longest] = [0, 0, 0];
  for (const [, score] of results) {
    [won, streak] = score === null ? [won, 0] : [won + 1, streak + 1];
    longest = Math.max(longest, streak);
  }
  return { played: results.length, won, streak, longest, best: bestScore(variant) };
}

/** Null if the player has not been asked. @returns {boolean | null} */
export const mayPeek = () => readRecord("peek");

/** @param {boolean} answer */
export const setMayPeek = (answer) => write("peek", answer);

/** @returns {boolean} */
export const finishesItself = () => readRecord("finish") ?? true;

/** @param {boolean} answer */
export const setFinishesItself = (answer) => write("finish", answer);
