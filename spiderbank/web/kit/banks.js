/** Picking from exported banks. @import {Bank, BankDeal, Calendar, Tier} from "./types.js" */

import { deal } from "./deals.js";

/** @type {Record<string, Tier>} */
const TIER_LETTERS = { e: "easy", m: "medium", h: "hard", x: "expert" };
const DAY = 86_400_000;

/** @param {{format: string, version: number}} file @param {string[]} formats */
function checkFormat(file, formats) {
  if (!formats.includes(file?.format))
    throw new Error(`expected a file of format ${formats.join(" or ")}`);
  if (file.version !== 1) throw new Error(`format version ${file.version} needs a newer kit`);
}

/** The key and tier of each deal, in order. @param {Bank} bank @returns {Omit<BankDeal, "position">[]} */
export function listDeals(bank) {
  checkFormat(bank, ["spiderbank-seeds", "spiderbank-cards"]);
  if (bank.deals)
    return bank.deals.map(({ seed, id, tier }) => ({ key: seed ?? id ?? "", tier: tier ?? null }));
  return (bank.seeds ?? []).map((key, index) => ({
    key,
    tier: TIER_LETTERS[bank.tiers?.[index] ?? ""] ?? null,
  }));
}

/** The deal with this seed or id, or null. @param {Bank} bank @param {string | number} key @returns {BankDeal | null} */
export function findDeal(bank, key) {
  const listed = listDeals(bank);
  const index = listed.findIndex((entry) => String(entry.key) === String(key));
  if (index < 0) return null;
  const position =
    bank.deals?.[index].position ??
    deal(bank.game, bank.suits, Number(key), { relaxed: bank.relaxed });
  return { ...listed[index], position };
}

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
  checkFormat(calendar, ["spiderbank-daily"]);
  const dates = Object.keys(calendar.dates).sort();
  const days = (dayNumber(date) - dayNumber(calendar.start)) % dates.length;
  const found = findDeal(bank, calendar.dates[dates[(days + dates.length) % dates.length]]);
  if (!found) throw new Error("the calendar names a deal that is not in the bank");
  return found;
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
