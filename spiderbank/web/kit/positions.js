/**
 * Positions from callers' data, checked as in Python. Whatever passes is safe for the kernel.
 * @import {Column, Position, Rules} from "./types.js"
 */

import { LIMITS } from "./engine/built/games.js";
import { InputError, isObject, naming, quote } from "./errors.js";
import { FULL_RUN, RANKS, SUITS, UNKNOWN, parseCard, parseSuit } from "./notation.js";
import { DEAL_RULES, RUNS_RULES, fullStock, keysOf, rulesOf, suitCount } from "./record.js";
import { settled } from "./rules.js";

const { MAX_CARDS, MAX_RUNS } = LIMITS;
const RULE_KEYS = ["relaxed", "rules"];
const SETTINGS_KEYS = ["options", "settings", "config", "meta"];
const MOST_NAMED = 6;

/**
 * A checked copy, with each card in its standard spelling.
 * @param {unknown} data
 * @param {{inPlay?: boolean}} [options] `inPlay` lets `??` lie face up, where `play` can turn it.
 * @returns {Position}
 */
export function checkPosition(data, { inPlay = false } = {}) {
  if (!isObject(data)) throw new InputError(`a position must be an object, not ${quote(data)}`);
  refuseMisplacedRules(data);
  if (data.columns === undefined && isObject(data.position)) {
    const inner = { ...data.position };
    for (const key of RULE_KEYS.filter((key) => data[key] !== undefined)) {
      if (JSON.stringify((inner[key] ??= data[key])) !== JSON.stringify(data[key])) {
        throw new InputError(`"${key}" is one thing in the position and another beside it`);
      }
    }
    return checkPosition(inner, { inPlay });
  }
  for (const key of [...(data.rules ? [] : ["game", "suits"]), "columns", "stock"]) {
    if (data[key] === undefined) throw new InputError(`the position has no "${key}"`);
  }
  const rules = rulesOf(data);
  const width = rules.heights.length;
  if (!Array.isArray(data.columns)) {
    throw new InputError(`columns must be a list, not ${quote(data.columns)}`);
  }
  if (data.columns.length !== width) {
    throw new InputError(`${rules.name} has ${width} columns, not ${data.columns.length}`);
  }
  const columns = Array.from(data.columns, (column, n) => checkColumn(n + 1, column, inPlay));
  const stock = checkCards("the stock", data.stock);
  checkStockLength(rules, stock.length);
  const cards = stock.concat(...columns.map(({ down }) => down), ...columns.map(({ up }) => up));
  const unseen = checkPack(rules.pack, cards, checkCleared(data.cleared));
  /** @param {string[]} pile */
  const filled = (pile) => (unseen ? pile.map((card) => (card === UNKNOWN ? unseen : card)) : pile);
  const table = columns.map(({ down, up }) =>
    settled(filled(down), filled(up), rules.runs === "stay"),
  );
  if (!inPlay && table.some(({ up }) => up.includes(UNKNOWN))) {
    throw new InputError("a finished run lies on a ?? card: clear it, and give the card beneath");
  }
  return Object.assign(keysOf(rules), { columns: table, stock: filled(stock) });
}

/** Passing over a rule could call a winnable game lost. @param {Record<string, unknown>} data */
function refuseMisplacedRules(data) {
  for (const place of SETTINGS_KEYS) {
    const settings = data[place];
    const key = isObject(settings) && RULE_KEYS.find((key) => key in settings && !(key in data));
    if (key) throw new InputError(`"${key}" is inside "${place}": put it in the position itself`);
  }
  for (const [key, values] of Object.entries({ deal: DEAL_RULES, runs: RUNS_RULES })) {
    if (values.some((value) => value === data[key])) {
      throw new InputError(`"${key}" is a rule: put it inside "rules"`);
    }
  }
}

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

/** @param {string} place @param {unknown} cards */
function checkCards(place, cards) {
  const listed = typeof cards === "string" ? cards.split(/[\s,]+/).filter(Boolean) : cards;
  if (!Array.isArray(listed)) {
    throw new InputError(`${place} must be a list of cards, not ${quote(cards)}`);
  }
  if (listed.length > MAX_CARDS) {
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

/** @param {Rules} rules @param {number} length */
function checkStockLength(rules, length) {
  const lengths = [];
  for (let left = fullStock(rules); left > 0; left -= rules.heights.length) lengths.push(left);
  if (length && !lengths.includes(length)) {
    throw new InputError(
      `the stock has ${length} cards, but dealing leaves one of ${[...lengths, 0].join(", ")}`,
    );
  }
}

/** @param {unknown} cleared */
function checkCleared(cleared) {
  if (cleared === undefined || cleared === null) return null;
  if (!Array.isArray(cleared) || cleared.length > MAX_RUNS) {
    throw new InputError(
      `cleared must be a list of at most ${MAX_RUNS} suits, not ${quote(cleared)}`,
    );
  }
  return naming("cleared", () => [...cleared].map(parseSuit));
}

/**
 * The cards must be whole runs, from Ace to King, that the game's pack has room for.
 * @param {string} pack Other suits may stand in for its own.
 * @param {string[]} cards
 * @param {string[] | null} cleared
 * @returns {string | null} The card that every `??` must be, if there is one.
 */
function checkPack(pack, cards, cleared) {
  const [runs, suits] = [pack.length, suitCount(pack)];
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
    const gone = (cleared ?? []).filter((other) => other === suit).length;
    return { suit, held, gone, needed: Math.max(...held), room: 0 };
  });
  // The suit that needs the most runs is the one that the pack has the most of, and so on.
  const rooms = [...SUITS].map((suit) => pack.split(suit).length - 1).sort((a, b) => b - a);
  [...shares]
    .sort((a, b) => b.needed + b.gone - a.needed - a.gone)
    .forEach((share, n) => (share.room = rooms[n] - share.gone));
  if (shares.some(({ room }) => room < 0)) {
    throw new InputError(`cleared names more runs than the game has: ${cleared?.join(" ")}`);
  }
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
