/**
 * A game as one record, from the names and JSON that state it, and back.
 * @import {Rules, StatedGame} from "./types.js"
 */

import { LIMITS, GAMES } from "./engine/built/games.js";
import { InputError, checkChoice, checkFlag, checkInteger, isObject, quote } from "./errors.js";
import { FULL_RUN } from "./notation.js";

export { GAMES };
export const DEAL_RULES = /** @type {const} */ (["strict", "relaxed", "short"]);
export const RUNS_RULES = /** @type {const} */ (["leave", "stay"]);

const { CHANCE_POINTS, MAX_CARDS, MAX_COLUMNS, MIN_COLUMNS } = LIMITS;
const KEYS = ["name", "heights", "face_down", "pack", "deal", "runs", "tiers", "chances"];
const NAME = /^(?=.{1,40}$)[a-z][a-z0-9]*(-[a-z0-9]+)*$/i;

/**
 * The whole record of a position's or a bank's game. Whatever is stated twice must agree.
 * @param {StatedGame} data
 * @returns {Rules}
 */
export function rulesOf({ game, suits, relaxed = false, rules }) {
  const stated = statedIn(rules ?? {});
  const name = checkName(game, stated);
  const named = Object.hasOwn(GAMES, name) ? GAMES[name] : null;
  if (!named && !stated.pack) {
    throw new InputError(
      `the rules of ${name} have no "pack": give a suit for each run, as "SSHH"`,
    );
  }
  if (named && !rules && typeof relaxed === "boolean") {
    // The usual case, which every call with a position pays for.
    const [heights, face_down] = [[...named.heights], [...named.face_down]];
    const [pack, deal] = [named.packs[checkSuits(suits)], relaxed ? "relaxed" : "strict"];
    return /** @type {Rules} */ ({ name, heights, face_down, pack, deal, runs: "leave" });
  }
  const pack = named && !stated.pack ? named.packs[checkSuits(suits)] : checkPack(stated.pack);
  if (suitCount(pack) !== checkSuits(suits ?? suitCount(pack))) {
    throw new InputError(`the pack ${pack} has ${suitCount(pack)} suits, not ${quote(suits)}`);
  }
  const opening = checkOpening({ ...named, ...stated }, pack.length * FULL_RUN);
  const usual = named && [named.heights, named.face_down, named.packs[suitCount(pack)]];
  if (usual && usual.join(" ") !== [opening.heights, opening.face_down, pack].join(" ")) {
    throw new InputError(
      `${name} has another opening or pack: give this game a "name" of its own, with its "heights" and "pack"`,
    );
  }
  const usualDeal = checkFlag("relaxed", relaxed) ? "relaxed" : "strict";
  const deal = checkChoice("the rule for deals", stated.deal ?? usualDeal, DEAL_RULES);
  if (relaxed && deal !== "relaxed") {
    throw new InputError(`the rule for deals is stated both as relaxed and as ${deal}`);
  }
  const runs = checkChoice("the rule for runs", stated.runs ?? "leave", RUNS_RULES);
  return { name, ...opening, pack, deal, runs, ...checkCalibration(stated) };
}

/** What a position carries: `game` and `suits`, and only what those leave unsaid. @param {Rules} rules */
export function keysOf({ name, heights, face_down, pack, deal, runs, ...calibration }) {
  const own = { ...(!Object.hasOwn(GAMES, name) && { heights, face_down, pack }), ...calibration };
  const isUnusual = Object.keys(own).length > 0 || deal === "short" || runs === "stay";
  return {
    game: name,
    suits: suitCount(pack),
    ...(deal === "relaxed" && { relaxed: true }),
    ...(isUnusual && { rules: { deal, runs, ...own } }),
  };
}

/** @param {string} pack */
export const suitCount = (pack) => new Set(pack).size;

/** The stock's length at the start. @param {Rules} rules */
export const fullStock = ({ pack, heights }) => pack.length * FULL_RUN - sum(heights);

/** @param {readonly number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @param {unknown} rules */
function statedIn(rules) {
  if (!isObject(rules)) {
    const example = '{"deal": "short", "runs": "stay"}';
    throw new InputError(`rules must be an object such as ${example}, not ${quote(rules)}`);
  }
  const unknown = Object.keys(rules).find((key) => !KEYS.includes(key));
  if (unknown !== undefined) {
    throw new InputError(
      `${quote(unknown)} is not a rule that we know, so any verdict would be for another game. The rules have: ${KEYS.join(", ")}`,
    );
  }
  return Object.fromEntries(Object.entries(rules).filter(([, v]) => v !== null && v !== undefined));
}

/** @param {unknown} game @param {Record<string, unknown>} stated */
function checkName(game, { name, heights }) {
  const either = game ?? name ?? (heights && "custom");
  const [first, second] = [either, name ?? either].map((text) => {
    if (!heights) return checkChoice("game", text, Object.keys(GAMES));
    if (typeof text === "string" && NAME.test(text)) return text.toLowerCase();
    throw new InputError(
      `a game's name is up to 40 letters, digits and single hyphens, beginning with a letter, not ${quote(text)}`,
    );
  });
  if (first === second) return first;
  throw new InputError(`the game is ${first}, but the rules are those of ${second}`);
}

/** @param {unknown} suits */
function checkSuits(suits) {
  const count = [1, 2, 3, 4].find(
    (n) => suits === n || (typeof suits === "string" && suits.trim() === `${n}`),
  );
  if (count) return count;
  throw new InputError(`suits must be 1, 2, 3 or 4, not ${quote(suits)}`);
}

/** @param {unknown} pack */
function checkPack(pack) {
  const text = Array.isArray(pack) ? pack.join("") : pack;
  const letters = typeof text === "string" ? text.toUpperCase().replace(/[ ,]/g, "") : "";
  if (!/^[SHDC]+$/.test(letters)) {
    throw new InputError(
      `pack must be one of S, H, D and C for each run, as "SSHH", not ${quote(pack)}`,
    );
  }
  const cards = letters.length * FULL_RUN;
  if (cards <= MAX_CARDS) return letters;
  throw new InputError(`the pack has ${cards} cards, over the limit of ${MAX_CARDS}`);
}

/** @param {Record<string, unknown>} stated @param {number} cards */
function checkOpening(stated, cards) {
  const heights = checkNumbers("heights", stated.heights, MAX_CARDS);
  if (heights.length < MIN_COLUMNS || heights.length > MAX_COLUMNS) {
    throw new InputError(
      `the game has ${heights.length} columns, but the limits are ${MIN_COLUMNS} and ${MAX_COLUMNS}`,
    );
  }
  if (sum(heights) === 0 || sum(heights) > cards) {
    throw new InputError(`the columns hold ${sum(heights)} cards, but the pack has ${cards}`);
  }
  const allButTop = heights.map((height) => Math.max(height - 1, 0));
  const face_down = checkNumbers("face_down", stated.face_down ?? allButTop, MAX_CARDS);
  if (face_down.length !== heights.length) {
    throw new InputError(
      `face_down has ${face_down.length} columns, but heights has ${heights.length}`,
    );
  }
  const n = face_down.findIndex((down, column) => down > allButTop[column]);
  if (n < 0) return { heights, face_down };
  throw new InputError(
    `column ${n + 1} has ${heights[n]} cards, so ${face_down[n]} cannot be face down`,
  );
}

/** @param {string} name @param {unknown} values @param {number} largest */
function checkNumbers(name, values, largest) {
  if (Array.isArray(values)) {
    return Array.from(values, (value) => checkInteger(`each of ${name}`, value, 0, largest));
  }
  throw new InputError(`${name} must be a list of numbers, not ${quote(values)}`);
}

/** @param {Record<string, unknown>} stated */
function checkCalibration(stated) {
  /** @type {{tiers?: number[], chances?: number[]}} */
  const found = {};
  if ("tiers" in stated) {
    const grades = Array.isArray(stated.tiers) ? [...stated.tiers] : [];
    const rise = grades.every(
      (grade, n) => typeof grade === "number" && (grades[n - 1] ?? 0) <= grade && grade <= 101,
    );
    if (grades.length !== 3 || !rise) {
      throw new InputError("tiers must be three rising grades, as `calibrate` writes them");
    }
    found.tiers = grades;
  }
  if ("chances" in stated) {
    found.chances = checkNumbers("chances", stated.chances, 1000);
    if (found.chances.length !== CHANCE_POINTS) {
      throw new InputError(
        `chances must be ${CHANCE_POINTS} numbers, as \`calibrate\` writes them`,
      );
    }
  }
  return found;
}
