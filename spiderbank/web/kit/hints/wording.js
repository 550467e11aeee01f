/** A hint's facts as an English sentence. @import {Detail, Hint, Reason} from "../types.js" */

import { NUMBERS, cardName, suitName } from "../notation.js";

const GOALS = {
  clears_run: "clear a run",
  turns_card: "turn over a hidden card",
  empties_column: "empty a column",
  builds_suit: "build a longer run of one suit",
};

/**
 * Each detail's reason and sentence. A sentence reads only the facts that its detail has.
 * @type {Record<Detail, [Reason, (hint: {[K in keyof Hint]: NonNullable<Hint[K]>}) => string]>}
 */
const WORDING = {
  clears_run: ["clears_run", (h) => `Clears a run of ${suitName(h.run_suit)}`],
  turns_card: [
    "turns_card",
    (h) => `Turns over ${h.turned ? `the ${cardName(h.turned)}` : "a hidden card"}`,
  ],
  empties_column: ["empties_column", (h) => `Empties column ${h.from}`],
  builds_suit: [
    "builds_suit",
    (h) => `Builds a run of ${NUMBERS[h.run_length - 1]} ${suitName(h.run_suit)}`,
  ],
  uncovers_card: ["uncovers_card", (h) => `Uncovers the ${cardName(h.uncovered)}`],
  fills_to_deal: ["fills_to_deal", (h) => `Fills column ${h.to}, so that you can deal`],
  deal: ["deal", (h) => `Deals ${NUMBERS[h.dealt - 1]} new cards`],
  prepares_goal: ["prepares", (h) => `Prepares to ${GOALS[h.goal]}, in ${h.goal_moves} moves`],
  moves_onto: ["prepares", (h) => `Moves the ${cardName(h.cards[0])} onto the ${cardName(h.onto)}`],
  moves_to_column: ["prepares", (h) => `Moves the ${cardName(h.cards[0])} to column ${h.to}`],
  leads_nowhere: ["no_progress", () => "Leads nowhere for now"],
  too_few_cards: ["no_progress", () => "Leaves too few cards to deal again"],
  loses_game: ["no_progress", () => "The game is lost after this"],
};

/** @param {Omit<Hint, "reason" | "text">} facts @returns {Hint} */
export function worded(facts) {
  const [reason, sentence] = WORDING[facts.detail];
  return { ...facts, reason, text: sentence(/** @type {never} */ (facts)) };
}
