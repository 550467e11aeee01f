/**
 * Reading exported banks, calendars, pars and levels.
 * @import {Bank, BankDeal, BankEntry, Calendar, GameName, Position, StatedRules, Tier} from "./types.js"
 *
 * @typedef {object} Pars An exported `.pars.json` file.
 * @property {string} format
 * @property {number} version
 * @property {Record<string, number>} pars
 * @property {Record<string, number>} chances
 *
 * @typedef {object} Levels An exported `levels.json` file.
 * @property {string} format
 * @property {number} version
 * @property {{game: string, suits: number, relaxed: boolean, rules?: StatedRules, numbering: string,
 *   seed?: number | string, id?: number | string, tier?: string, chance?: number, par?: number,
 *   chapter?: number, position?: object}[]} levels
 *
 * @typedef {object} Level
 * @property {number} number From 1.
 * @property {number | null} chapter
 * @property {GameName} game
 * @property {number} suits
 * @property {string | number} key The seed, or the id of one of a game's own deals.
 * @property {Tier | null} tier
 * @property {number | null} chance
 * @property {number | null} par
 */

import { deal } from "./deals.js";

/** @type {Record<string, Tier>} */
const TIER_LETTERS = { e: "easy", m: "medium", h: "hard", x: "expert" };
const DAY = 86_400_000;
const FIRST_MONDAY = 4; // 1970-01-05
const NO_CARDS = "the file was exported with --ids, so it holds no cards: deal its keys yourself";

/** @param {{format: string, version: number}} file @param {string[]} formats */
function checkFormat(file, formats) {
  if (!formats.includes(file?.format))
    throw new Error(`expected a file of format ${formats.join(" or ")}`);
  if (file.version !== 1) throw new Error(`format version ${file.version} needs a newer kit`);
}

/** The key and tier of each deal, in order. @param {Bank} bank @returns {Omit<BankDeal, "position">[]} */
export const listDeals = (bank) => entries(bank).map(listed);

/** The deal with this seed or id, even if it is retired, or null. @param {Bank} bank @param {string | number} key @returns {BankDeal | null} */
export function findDeal(bank, key) {
  const all = [...entries(bank), ...(bank.retired ?? [])];
  const entry = all.find(({ seed, id }) => String(seed ?? id) === String(key));
  if (!entry) return null;
  if (bank.format === "spiderbank-ids") throw new Error(NO_CARDS);
  const position = entry.position ?? deal(bank.game, bank.suits, Number(key), bank);
  return { ...listed(entry), position: /** @type {Position} */ (position) };
}

/** @param {Bank} bank @returns {BankEntry[]} */
function entries(bank) {
  checkFormat(bank, ["spiderbank-seeds", "spiderbank-cards", "spiderbank-ids"]);
  const [keys, letters] = [bank.seeds ?? bank.ids ?? [], bank.tiers ?? ""];
  return bank.deals ?? keys.map((id, index) => ({ id, tier: TIER_LETTERS[letters[index]] }));
}

/** @param {BankEntry} entry */
const listed = ({ seed, id, tier }) => ({
  key: seed ?? id ?? "",
  tier: /** @type {Tier | null} */ (tier ?? null),
});

/**
 * A deal at random, from one tier if given.
 * @param {Bank} bank
 * @param {{tier?: Tier | null, random?: () => number}} [options]
 */
export function pickDeal(bank, { tier = null, random = Math.random } = {}) {
  const choices = listDeals(bank).filter((entry) => !tier || entry.tier === tier);
  if (choices.length === 0) throw new RangeError(`the bank has no ${tier ? `${tier} ` : ""}deals`);
  return /** @type {BankDeal} */ (
    findDeal(bank, choices[Math.floor(random() * choices.length)].key)
  );
}

/**
 * The deal of a date: today in the player's own time zone, unless a Date or "2027-01-31" is given.
 * Before and after its own dates, the calendar repeats.
 * @param {Bank} bank
 * @param {Calendar} calendar
 * @param {Date | string} [date]
 */
export function dailyDeal(bank, calendar, date = new Date()) {
  const found = findDeal(bank, dailyKey(calendar, date));
  if (!found) throw new Error("the calendar names a deal that is not in the bank");
  return found;
}

/** The seed or id that `dailyDeal` would deal. @param {Calendar} calendar @param {Date | string} [date] */
export function dailyKey(calendar, date = new Date()) {
  checkFormat(calendar, ["spiderbank-daily"]);
  const dates = Object.keys(calendar.dates).sort();
  const day = dayNumber(date);
  let key = calendar.dates[repeating(dates, day - dayNumber(calendar.start))];
  // So that a calendar which repeats does not bring a retired deal back.
  for (const change of calendar.replacements ?? []) {
    if (day >= dayNumber(change.from) && String(key) === String(change.old)) key = change.new;
  }
  return key;
}

/**
 * The tier of that date's weekday, or null if the calendar has no week.
 * @param {Calendar} calendar
 * @param {Date | string} [date]
 * @returns {Tier | null}
 */
export function weekdayTier(calendar, date = new Date()) {
  checkFormat(calendar, ["spiderbank-daily"]);
  const { week } = /** @type {{week?: Tier[]}} */ (calendar);
  return week ? repeating(week, dayNumber(date) - FIRST_MONDAY) : null;
}

/** A deal's par and chance, each null if it has none. @param {Pars} file @param {string | number} key */
export function findPar(file, key) {
  checkFormat(file, ["spiderbank-pars"]);
  /** An id may be "constructor". @param {Record<string, number>} figures */
  const from = (figures) => (Object.hasOwn(figures, key) ? figures[key] : null);
  return { par: from(file.pars), chance: from(file.chances) };
}

/** Each level, in order, without its cards. @param {Levels} file @returns {Level[]} */
export function listLevels(file) {
  checkFormat(file, ["spiderbank-levels"]);
  return file.levels.map((level, index) => ({
    number: index + 1,
    chapter: level.chapter ?? null,
    game: level.game,
    suits: level.suits,
    key: level.seed ?? level.id ?? "",
    tier: /** @type {Tier | null} */ (level.tier ?? null),
    chance: level.chance ?? null,
    par: level.par ?? null,
  }));
}

/** A level with its cards. @param {Levels} file @param {number} number From 1. @returns {Level & BankDeal} */
export function levelDeal(file, number) {
  const level = listLevels(file)[number - 1];
  if (!level)
    throw new RangeError(`there is no level ${number}: they run from 1 to ${file.levels.length}`);
  const { position, numbering, ...stated } = file.levels[number - 1];
  if (position) return { ...level, position: /** @type {Position} */ (position) };
  if (numbering !== "spiderbank") throw new Error(NO_CARDS);
  return { ...level, position: deal(level.game, level.suits, Number(level.key), stated) };
}

/** The item at any place of a list that repeats both ways. @template T @param {T[]} items @param {number} place */
function repeating(items, place) {
  return items[((place % items.length) + items.length) % items.length];
}

/** Counted in UTC, where no day is shortened by a change of clocks. @param {Date | string} date */
function dayNumber(date) {
  const time =
    typeof date === "string"
      ? Date.parse(`${date}T00:00:00Z`)
      : Date.UTC(date.getFullYear(), date.getMonth(), date.getDate());
  if (
    Number.isNaN(time) ||
    (typeof date === "string" && !new Date(time).toISOString().startsWith(`${date}T`))
  ) {
    throw new RangeError(`"${date}" is not a date: write it like 2027-01-31`);
  }
  return time / DAY;
}
