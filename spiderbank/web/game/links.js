/**
 * Links to deals.
 * @import {Library} from "./library.js"
 * @import {Deal} from "./session.js"
 */

const LONGEST_QUOTE = 40;

/** @param {string} text */
const quote = (text) =>
  `“${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}”`;

/** With its origin, since a path that begins with two slashes would name a host. */
const pageAddress = () => location.origin + location.pathname;

/** @param {Deal} deal */
export function linkTo({ key, position: { game, suits } }) {
  const query = new URLSearchParams({ game, suits: String(suits), deal: String(key) });
  return `${pageAddress()}?${query}`;
}

/** What the page's address asks for, or null. Mail and chat programs escape `&`, some of them twice. */
export function pageLink() {
  const query = new URLSearchParams(location.search.replace(/&(?:amp(?:;|%3B))+/gi, "&"));
  return ["game", "suits", "deal"].some((name) => query.has(name)) ? query : null;
}

/** Or a reload after the next new game would bring the linked one back. */
export function forgetLink() {
  if (pageLink()) history.replaceState(null, "", pageAddress());
}

/**
 * The deal that a link names, or what is wrong with the link. Throws if its bank cannot be loaded.
 * @param {URLSearchParams} query
 * @param {Library} library
 * @returns {Promise<Deal | string>}
 */
export async function linkedDeal(query, library) {
  const game = query.get("game") ?? "spider";
  const counts = library.shelves.filter((shelf) => shelf.game === game).map(({ suits }) => suits);
  const suits = query.get("suits") ?? String(counts.length === 1 ? counts[0] : 1);
  const key = query.get("deal");
  if (!key) return "it names no deal, so it may have been cut short";
  const shelf = library.shelf({ game: game.toLowerCase(), suits: Number(suits) });
  if (!shelf) return `there is no game ${quote(game)} with ${quote(suits)} suits here`;
  return (await library.find(shelf, key)) ?? `there is no deal ${quote(key)} in the bank`;
}
