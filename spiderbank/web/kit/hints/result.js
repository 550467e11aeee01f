/** What a caller gets back. @import {Hint, HintReply, Mode} from "../types.js" */

/**
 * @param {HintReply["status"]} status
 * @param {Mode} mode The mode that ranked the moves.
 * @param {Hint[]} hints
 * @returns {HintReply}
 */
export const reply = (status, mode, hints) => ({
  status,
  mode,
  used_hidden_cards: mode !== "fair",
  hints,
});
