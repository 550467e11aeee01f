/** Cards and moves as text. @import {Move, Moves} from "./types.js" */

import { LIMITS } from "./engine/built/games.js";
import { InputError, naming, quote } from "./errors.js";

export const RANKS = "A23456789TJQK";
export const FULL_RUN = RANKS.length;
export const SUITS = "SHDC";
export const UNKNOWN = "??";

const RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split(" ");
const SUIT_NAMES = ["spades", "hearts", "diamonds", "clubs"];
const SUIT_SYMBOLS = "♠♥♦♣♤♡♢♧";
const CARDS = new Set([UNKNOWN, ...[...SUITS].flatMap((suit) => [...RANKS].map((r) => r + suit))]);
const { MAX_MOVES } = LIMITS;

/** From 1 for an Ace to 13 for a King. That of `??` is NaN, so it fits nothing. @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1 || NaN;

/** Such as "ten of hearts". @param {string} card */
export function cardName(card) {
  card = parseCard(card);
  if (card === UNKNOWN) return "unknown card";
  return `${RANK_NAMES[rankOf(card) - 1]} of ${SUIT_NAMES[SUITS.indexOf(card[1])]}`;
}

/** @param {string} card @param {string} under */
export const fitsOn = (card, under) => rankOf(under) === rankOf(card) + 1;

/** @param {string} card @param {string} under */
export const joins = (card, under) => card[1] === under[1] && fitsOn(card, under);

/** The length of the run of one suit at the end of these cards. @param {string[]} cards */
export function runLength(cards) {
  let start = cards.length - 1;
  while (start > 0 && joins(cards[start], cards[start - 1])) start--;
  return cards.length - Math.max(start, 0);
}

/** Reads `TH`, `10h`, `T♥` or `??`, and returns the standard spelling. @param {unknown} text */
export function parseCard(text) {
  if (typeof text === "string") {
    const card = CARDS.has(text) ? text : tidy(text).replace("10", "T");
    if (CARDS.has(card)) return card;
  }
  throw new InputError(
    `${quote(text)} is not a card: write a rank of ${RANKS} and a suit of ${SUITS}`,
  );
}

/** @param {unknown} text */
export function parseSuit(text) {
  const suit = typeof text === "string" ? tidy(text) : "";
  if (suit.length === 1 && SUITS.includes(suit)) return suit;
  throw new InputError(`${quote(text)} is not a suit: write S, H, D or C`);
}

/** A variation selector follows a suit symbol that was typed as an emoji. @param {string} text */
const tidy = (text) =>
  text
    .slice(0, 100)
    .normalize("NFKC")
    .replace(/[♠-♧]/g, (symbol) => SUITS[SUIT_SYMBOLS.indexOf(symbol) % SUITS.length])
    .replace(/\s|\ufe0e|\ufe0f/g, "")
    .replace(/\.+$/, "")
    .toUpperCase();

/** Reads `3-7`, `3-7x4`, `3-out` or `deal`. @param {string} text @returns {Move} */
export function parseMove(text) {
  const plain = String(text).trim().toLowerCase();
  if (plain === "deal") return { from: 0, to: 0, count: 0 };
  const match = /^([1-9]\d?)[-–](?:out|([1-9]\d?)(?:[x×]([1-9]\d?))?)$/.exec(plain);
  if (!match)
    throw new InputError(`${quote(text)} is not a move: write it like 3-7, 3-7x4, 3-out or deal`);
  if (!match[2]) return { from: Number(match[1]), to: 0, count: FULL_RUN };
  return { from: Number(match[1]), to: Number(match[2]), count: Number(match[3] ?? 1) };
}

/** @param {Move} move */
export function formatMove({ from, to, count }) {
  if (from === 0) return "deal";
  if (to === 0) return `${from}-out`;
  return count === 1 ? `${from}-${to}` : `${from}-${to}x${count}`;
}

/** @param {Moves} moves @returns {readonly string[]} */
export function splitMoves(moves) {
  if (typeof moves === "string") return moves.split(/[\s,]+/).filter(Boolean);
  if (Array.isArray(moves)) return moves;
  throw new InputError(`moves must be text or a list, not ${quote(moves)}`);
}

/** The moves of a request, each in its standard spelling. @param {string} name @param {Moves} moves */
export const checkMoves = (name, moves) =>
  naming(name, () => {
    const listed = splitMoves(moves);
    if (listed.length > MAX_MOVES) {
      throw new InputError(`${listed.length} moves are over the limit of ${MAX_MOVES}`);
    }
    return Array.from(listed, (move, index) =>
      naming(`move ${index + 1}`, () => formatMove(parseMove(move))),
    );
  });
