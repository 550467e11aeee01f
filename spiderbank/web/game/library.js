/**
 * The site's banks, as site.json lists them, and links to their deals.
 * @import {BankDeal, GameName, Tier} from "../kit/types.js"
 * @typedef {{game: GameName, suits: number, deals: string, solutions: string, daily: string}} Shelf
 */

import { dailyDeal, findDeal, listDeals, pickDeal } from "../kit/index.js";

const LONGEST_QUOTE = 40;

/** @type {Map<string, any>} */
const loaded = new Map();

/** @param {string} path */
async function load(path) {
  if (!loaded.has(path)) {
    try {
      const response = await fetch(path, { cache: "no-cache" });
      if (!response.ok) throw new Error(response.statusText);
      loaded.set(path, await response.json());
    } catch {
      throw new Error(`could not load ${path}`);
    }
  }
  return loaded.get(path);
}

/** @param {string} text */
const quote = (text) =>
  `“${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}”`;

export class Library {
  /** @param {{service: string | null, banks: Shelf[]}} site */
  constructor({ service, banks }) {
    this.service = service;
    this.shelves = banks;
  }

  static async open() {
    const library = new Library(await load("site.json"));
    // These are small, and having them means that new games can start if the server goes away.
    for (const { deals, daily } of library.shelves)
      Promise.all([load(deals), load(daily)]).catch(() => {});
    return library;
  }

  /** @param {{game: string, suits: number}} of */
  shelf({ game, suits }) {
    return this.shelves.find((shelf) => shelf.game === game && shelf.suits === suits);
  }

  /** @param {Shelf} shelf */
  async tiers(shelf) {
    return new Set(listDeals(await load(shelf.deals)).map(({ tier }) => tier));
  }

  /** @param {Shelf} shelf @param {Tier | "today" | null} choice */
  async pick(shelf, choice) {
    const bank = await load(shelf.deals);
    return choice === "today"
      ? dailyDeal(bank, await load(shelf.daily))
      : pickDeal(bank, { tier: choice });
  }

  /** @param {BankDeal} deal @returns {Promise<string[]>} */
  async solution({ key, position }) {
    const shelf = this.shelf(position);
    const solution = shelf && (await load(shelf.solutions)).solutions[key];
    if (typeof solution !== "string") throw new Error("this deal is no longer in the bank");
    return solution.split(" ");
  }

  /** The deal that a link names, or null if it names none. A bad link throws. @param {URLSearchParams} query */
  async linked(query) {
    if (!["game", "suits", "deal"].some((name) => query.has(name))) return null;
    const [game, suits, key] = [
      query.get("game") ?? "spider",
      query.get("suits") ?? "1",
      query.get("deal"),
    ];
    const shelf = this.shelf({ game: game.toLowerCase(), suits: Number(suits) });
    if (!shelf) throw new Error(`there is no game ${quote(game)} with ${quote(suits)} suits here`);
    if (key === null) return this.pick(shelf, null);
    const deal = findDeal(await load(shelf.deals), key);
    if (!deal) throw new Error(`there is no deal ${quote(key)} in the bank`);
    return deal;
  }
}

/** @param {BankDeal} deal */
export function linkTo({ key, position: { game, suits } }) {
  const query = new URLSearchParams({ game, suits: String(suits), deal: String(key) });
  return `${location.origin}${location.pathname}?${query}`;
}
