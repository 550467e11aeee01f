/**
 * Positions from callers' data, checked as in Python. Whatever passes is safe for the kernel.
 * @import {Column, GameName, Position} from "./types.js"
 */

import { LAYOUTS } from "./deals.js";
import { InputError, checkChoice, checkFlag, naming, quote } from "./errors.js";
import { FULL_RUN, RANKS, SUITS, UNKNOWN, parseCard, parseSuit } from "./notation.js";
import { settled } from "./rules.js";

const GAMES = /** @type {GameName[]} */ (Object.keys(LAYOUTS));
/** Python also looks for `relaxed` in these. Passing over it could call a winnable game lost. */
const SETTINGS_KEYS = ["rules", "options", "settings", "config", "meta"];
const MOST_CARDS = 104;
const MOST_NAMED = 6;

/** @param {unknown} value @returns {value is Record<string, unknown>} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * A checked copy, with each card in its standard spelling.
 * @param {unknown} data
 * @param {{inPlay?: boolean}} [options] `inPlay` lets `??` lie face up, where `play` can turn it.
 * @returns {Position}
 */
export function checkPosition(data, { inPlay = false } = {}) {
  if (!isObject(data)) throw new InputError(`a position must be an object, not ${quote(data)}`);
  const misplaced = SETTINGS_KEYS.find((key) => isObject(data[key]) && "relaxed" in data[key]);
  if (misplaced && data.relaxed === undefined) {
    throw new InputError(`"relaxed" is inside "${misplaced}": put it in the position itself`);
  }
  if (data.columns === undefined && isObject(data.position)) {
    const { relaxed = data.relaxed } = data.position;
    if (data.relaxed !== undefined && data.relaxed !== relaxed) {
      throw new InputError('"relaxed" is one thing in the position and another beside it');
    }
    return checkPosition({ ...data.position, relaxed }, { inPlay });
  }
  for (const key of ["game", "suits", "columns", "stock"]) {
    if (data[key] === undefined) throw new InputError(`the position has no "${key}"`);
  }
  const [game, suits] = [checkChoice("game", data.game, GAMES), checkSuits(data.suits)];
  const width = LAYOUTS[game].heights.length;
  if (!Array.isArray(data.columns)) {
    throw new InputError(`columns must be a list, not ${quote(data.columns)}`);
  }
  if (data.columns.length !== width) {
    throw new InputError(`${game} has ${width} columns, not ${data.columns.length}`);
  }
  const columns = Array.from(data.columns, (column, n) => checkColumn(n + 1, column, inPlay));
  const stock = checkCards("the stock", data.stock);
  checkStockLength(game, stock.length);
  const cards = stock.concat(...columns.map(({ down }) => down), ...columns.map(({ up }) => up));
  const unseen = checkPack(game, suits, cards, checkCleared(data.cleared));
  /** @param {string[]} pile */
  const filled = (pile) => (unseen ? pile.map((card) => (card === UNKNOWN ? unseen : card)) : pile);
  const table = columns.map(({ down, up }) => settled(filled(down), filled(up)));
  if (!inPlay && table.some(({ up }) => up.includes(UNKNOWN))) {
    throw new InputError("a finished run lies on a ?? card: clear it, and give the card beneath");
  }
  const relaxed = data.relaxed !== undefined && checkFlag("relaxed", data.relaxed);
  return { game, suits, columns: table, stock: filled(stock), ...(relaxed && { relaxed }) };
}

/** @param {Position} position */
export const hasUnknownCards = ({ columns, stock }) =>
  stock.includes(UNKNOWN) || columns.some(({ down }) => down.includes(UNKNOWN));

/** @param {Position} position @param {string} purpose */
export function requireKnownCards({ columns, stock }, purpose) {
  const lacking = [...columns.map(({ down }) => down), stock].flatMap((cards, index) => {
    const count = cards.filter((card) => card === UNKNOWN).length;
    const place = cards === stock ? "in the stock" : `face down in column ${index + 1}`;
    return count ? [`${count} ${place}`] : [];
  });
  if (lacking.length) {
    throw new InputError(`${purpose} needs cards that are given as ??: ${lacking.join(", ")}`);
  }
}

/** @param {unknown} suits */
function checkSuits(suits) {
  const count = [1, 2, 4].find(
    (n) => suits === n || (typeof suits === "string" && suits.trim() === `${n}`),
  );
  if (count) return count;
  throw new InputError(`suits must be 1, 2 or 4, not ${quote(suits)}`);
}

/** @param {string} place @param {unknown} cards */
function checkCards(place, cards) {
  const listed = typeof cards === "string" ? cards.split(/[\s,]+/).filter(Boolean) : cards;
  if (!Array.isArray(listed)) {
    throw new InputError(`${place} must be a list of cards, not ${quote(cards)}`);
  }
  if (listed.length > MOST_CARDS) {
    throw new InputError(`${place} has ${listed.length} cards, more than any game`);
  }
  return naming(place, () => [...listed].map(parseCard));
}

/** @param {number} number @param {unknown} column @param {boolean} inPlay @returns {Column} */
function checkColumn(number, column, inPlay) {
  const place = `column ${number}`;
  if (!isObject(column)) {
    throw new InputError(`${place} must be an object with "down" and "up" cards`);
  }
  const { down: hidden = [], up: shown = [] } = column;
  const [down, up] = [checkCards(place, hidden), checkCards(place, shown)];
  if (down.length && !up.length) {
    throw new InputError(`${place} has a face-down top card, ${down.at(-1)}: turn it up`);
  }
  if (!inPlay && up.includes(UNKNOWN)) {
    throw new InputError(`${place} has ?? face up: only hidden cards can be unknown`);
  }
  return { down, up };
}

/** @param {GameName} game @param {number} length */
function checkStockLength(game, length) {
  const { heights, runs } = LAYOUTS[game];
  const lengths = [];
  const full = heights.reduce((left, height) => left - height, runs * FULL_RUN);
  for (let left = full; left > 0; left -= heights.length) lengths.push(left);
  if (length && !lengths.includes(length)) {
    throw new InputError(
      `the stock has ${length} cards, but dealing leaves one of ${lengths.join(", ")}, 0`,
    );
  }
}

/** @param {unknown} cleared */
function checkCleared(cleared) {
  if (cleared === undefined || cleared === null) return null;
  if (!Array.isArray(cleared) || cleared.length > 8) {
    throw new InputError(`cleared must be a list of at most 8 suits, not ${quote(cleared)}`);
  }
  return naming("cleared", () => [...cleared].map(parseSuit));
}

/**
 * The cards must be whole runs, from Ace to King, that the game's pack has room for.
 * @param {GameName} game
 * @param {number} suits
 * @param {string[]} cards
 * @param {string[] | null} cleared
 * @returns {string | null} The card that every `??` must be, if there is one.
 */
function checkPack(game, suits, cards, cleared) {
  const { runs } = LAYOUTS[game];
  const counts = new Int32Array(SUITS.length * FULL_RUN);
  for (const card of cards) {
    if (card !== UNKNOWN) counts[SUITS.indexOf(card[1]) * FULL_RUN + RANKS.indexOf(card[0])]++;
  }
  const inGame = [...SUITS].filter(
    (suit, index) =>
      cleared?.includes(suit) ||
      counts.subarray(index * FULL_RUN, (index + 1) * FULL_RUN).some(Boolean),
  );
  if (inGame.length > suits) {
    throw new InputError(
      `the cards are not this game's: suits is ${suits}, but they are of ${inGame.join(", ")}`,
    );
  }
  const left = cleared ? runs - cleared.length : Math.round(cards.length / FULL_RUN);
  const shares = inGame.map((suit) => {
    const first = SUITS.indexOf(suit) * FULL_RUN;
    const held = [...counts.subarray(first, first + FULL_RUN)];
    const room = runs / suits - (cleared ?? []).filter((gone) => gone === suit).length;
    if (room < 0) {
      throw new InputError(`cleared names more runs than the game has: ${cleared?.join(" ")}`);
    }
    return { suit, held, room, needed: Math.max(...held) };
  });
  const needed = shares.reduce((total, share) => total + share.needed, 0);
  const isWhole = cards.length === left * FULL_RUN && needed <= left && left <= runs;
  if (!isWhole || shares.some((share) => share.needed > share.room)) {
    throw new InputError(`the cards are not this game's: ${mismatch(shares, cards, left)}`);
  }
  if (needed < left || !cards.includes(UNKNOWN)) return null;
  const lacking = shares.flatMap(({ suit, held, needed }) =>
    held.flatMap((count, rank) => (count < needed ? [RANKS[rank] + suit] : [])),
  );
  return lacking.length === 1 ? lacking[0] : null;
}

/**
 * @param {{suit: string, held: number[], room: number}[]} shares
 * @param {string[]} cards
 * @param {number} left How many runs the cards should make.
 */
function mismatch(shares, cards, left) {
  const isWhole = !cards.includes(UNKNOWN);
  /** @type {Record<string, string[]>} */
  const faults = { extra: [], missing: [] };
  for (const { suit, held, room } of shares) {
    const median = [...held].sort((a, b) => a - b)[FULL_RUN >> 1];
    const expected = isWhole ? Math.min(median, room) : room;
    held.forEach((count, rank) => {
      const surplus = isWhole ? count - expected : Math.max(count - expected, 0);
      const copies = Array(Math.abs(surplus)).fill(RANKS[rank] + suit);
      faults[surplus > 0 ? "extra" : "missing"].push(...copies);
    });
  }
  const named = Object.entries(faults).flatMap(([fault, names]) => {
    const rest = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
    return names.length ? [`${fault} ${names.slice(0, MOST_NAMED).join(" ")}${rest}`] : [];
  });
  return named.join("; ") || `these ${cards.length} cannot make ${left} runs from Ace to King`;
}
