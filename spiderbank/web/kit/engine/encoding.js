/**
 * Checked positions into the kernel's numbers, and its moves back out.
 * @import {Position} from "../types.js"
 * @import {Space} from "./kernel.js"
 */

import { FULL_RUN, SUITS, UNKNOWN, formatMove, rankOf } from "../notation.js";
import { DEAL_RULES } from "../record.js";
import { cardsOnTable, dealRule, dealsLeft, runsStay } from "../rules.js";
import { CONSTANTS } from "./built/layout.js";

const { MAX_CARDS, UNSEEN } = CONSTANTS;

/** Fills the record's `table`. @param {Space} space @param {Position} position */
export function encodePosition(space, position) {
  const { columns, stock } = position;
  const [width, rows, suits] = [columns.length, dealsLeft(position), suitOrder(position)];
  /** @param {string} name */
  const field = (name) => space.array(`table.${name}`);
  /** @param {string} card */
  const code = (card) => (card === UNKNOWN ? UNSEEN : (suits.indexOf(card[1]) << 4) | rankOf(card));
  space.array("table").fill(0);
  space.set({
    "table.columns": width,
    "table.deal_rule": DEAL_RULES.indexOf(dealRule(position)),
    "table.runs_stay": runsStay(position),
    "table.stock_rows": rows,
    "table.runs": (cardsOnTable(position) + stock.length) / FULL_RUN,
  });
  field("heights").set(columns.map(({ down, up }) => down.length + up.length));
  field("hidden").set(columns.map(({ down }) => down.length));
  columns.forEach(({ down, up }, n) =>
    field("cards").set([...down, ...up].map(code), n * MAX_CARDS),
  );
  field("stock").set(stock.map(code));
}

/** The suit that each code stands for. Other suits take the places of usual ones that are absent. @param {Position} position */
function suitOrder({ suits, columns, stock }) {
  const shown = [stock, ...columns.map(({ down, up }) => [down, up])].join();
  const others = [...SUITS.slice(suits)].filter((suit) => shown.includes(suit));
  return [...SUITS.slice(0, suits)].map((suit) => (shown.includes(suit) ? suit : others.shift()));
}

/** @param {ArrayLike<number>} codes */
export const decodeMoves = (codes) =>
  Array.from(codes, (code) =>
    code
      ? formatMove({ from: (code & 15) + 1, to: ((code >> 4) + 1) & 15, count: code >> 8 })
      : "deal",
  );
