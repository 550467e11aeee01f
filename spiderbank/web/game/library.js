/**
 * The site's banks and levels, as site.json lists them.
 * @import {Position, Tier} from "../kit/types.js"
 * @import {Levels} from "../kit/banks.js"
 * @import {Deal} from "./session.js"
 * @typedef {Omit<Position, "columns" | "stock"> & {deals: string, solutions: string, daily: string, pars?: string}} Shelf
 * @typedef {{service: string | null, banks: Shelf[], levels?: string, digest?: string}} Site
 */

import {
  dailyDeal,
  findDeal,
  findPar,
  isWon,
  levelDeal,
  listDeals,
  listLevels,
  pickDeal,
  replay,
} from "../kit/index.js";
import { positionKey } from "../kit/rules.js";
import { localDate } from "./dates.js";

const PATIENCE_MS = 60_000;

/** @type {Map<string, Promise<any>>} */
const loads = new Map();

/** Each file is fetched once, unless that fails. @param {string} path */
function load(path) {
  const loading =
    loads.get(path) ??
    fetch(path, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) })
      .then((response) => (response.ok ? response.json() : Promise.reject()))
      .catch(() => {
        loads.delete(path);
        throw new Error(`could not load ${path}`);
      });
  loads.set(path, loading);
  return loading;
}

export class Library {
  #levels;

  /** @param {Site} site @param {Levels | null} levels */
  constructor({ service, banks, digest }, levels) {
    this.service = service;
    this.shelves = banks;
    this.digest = digest;
    this.#levels = levels;
    this.levels = levels ? listLevels(levels) : [];
    this.levelCount = this.levels.length;
  }

  static async open() {
    /** @type {Site} */
    const site = await load("site.json");
    // These are small, and having them means that new games can start if the server goes away.
    for (const { deals, daily } of site.banks) Promise.allSettled([load(deals), load(daily)]);
    return new Library(site, site.levels ? await load(site.levels) : null);
  }

  /** @param {{game: string, suits: number}} of */
  shelf({ game, suits }) {
    return this.shelves.find((shelf) => shelf.game === game && shelf.suits === suits);
  }

  /** @param {Shelf} shelf */
  async tiers(shelf) {
    return new Set(listDeals(await load(shelf.deals)).map(({ tier }) => tier));
  }

  /** @param {Shelf} shelf @param {Tier | null} tier */
  async pick(shelf, tier) {
    return pickDeal(await load(shelf.deals), { tier });
  }

  /** @param {Shelf} shelf @param {string} date @returns {Promise<Deal>} */
  async daily(shelf, date) {
    return { ...dailyDeal(await load(shelf.deals), await load(shelf.daily), date), date };
  }

  /** @param {Shelf} shelf @returns {Promise<string>} */
  async firstDaily(shelf) {
    return (await load(shelf.daily)).start;
  }

  /** @param {Shelf} shelf @param {string | number} key */
  async find(shelf, key) {
    return findDeal(await load(shelf.deals), key);
  }

  /** @param {number} level From 1. @returns {Deal} */
  level(level) {
    return { ...levelDeal(/** @type {Levels} */ (this.#levels), level), level };
  }

  /** What the site says of a deal. A saved game may be of one that it no longer has. @param {Deal} deal */
  async about({ key, position }) {
    const shelf = this.shelf(position);
    if (!shelf) return { par: null, isToday: false };
    const [banked, today, pars] = await Promise.all(
      [this.find(shelf, key), this.daily(shelf, localDate()), shelf.pars && load(shelf.pars)].map(
        (loading) => Promise.resolve(loading).catch(() => null),
      ),
    );
    /** @param {Deal | null} other */
    const isThis = (other) =>
      other !== null && positionKey(other.position) === positionKey(position);
    return { par: pars && isThis(banked) ? findPar(pars, key).par : null, isToday: isThis(today) };
  }

  /** The bank's win, checked against these cards. Null if it has none. @param {Deal} deal @returns {Promise<string[] | null>} */
  async solution({ key, position }) {
    const shelf = this.shelf(position);
    const line = shelf && (await load(shelf.solutions)).solutions[key];
    try {
      return isWon(replay(position, line)) ? line.split(" ") : null;
    } catch {
      return null;
    }
  }
}
