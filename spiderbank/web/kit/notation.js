/** Cards and moves as text. @import {Move} from "./types.js" */

export const RANKS = "A23456789TJQK";
export const FULL_RUN = RANKS.length;
export const SUITS = "SHDC";
export const UNKNOWN = "??";
export const NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split(" ");

const RANK_NAMES = ["ace", ...NUMBERS.slice(1, 10), "jack", "queen", "king"];
const SUIT_NAMES = ["spades", "hearts", "diamonds", "clubs"];

/** From 1 for an Ace to 13 for a King. @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {string} card */
export const suitName = (card) => SUIT_NAMES[SUITS.indexOf(card[1])];

/** Such as "ten of hearts". @param {string} card */
export const cardName = (card) => `${RANK_NAMES[rankOf(card) - 1]} of ${suitName(card)}`;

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

/** Reads `3-7`, `3-7x4` or `deal`. @param {string} text @returns {Move} */
export function parseMove(text) {
  const tidy = String(text).trim().toLowerCase();
  if (tidy === "deal") return { from: 0, to: 0, count: 0 };
  const match = /^([1-9]\d?)-([1-9]\d?)(?:x([1-9]\d?))?$/.exec(tidy);
  if (!match) throw new Error(`"${text}" is not a move: write it like 3-7, 3-7x4 or deal`);
  return { from: Number(match[1]), to: Number(match[2]), count: Number(match[3] ?? 1) };
}

/** @param {Move} move */
export function formatMove({ from, to, count }) {
  if (from === 0) return "deal";
  return count === 1 ? `${from}-${to}` : `${from}-${to}x${count}`;
}

/** @param {string | string[]} moves */
export const splitMoves = (moves) =>
  typeof moves === "string" ? moves.split(/[\s,]+/).filter(Boolean) : moves;
