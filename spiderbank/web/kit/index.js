/** The Spiderbank browser kit. Only what this file exports is public. */

export { dailyDeal, findDeal, listDeals, pickDeal } from "./banks.js";
export { Client, ServiceError } from "./client.js";
export { deal } from "./deals.js";
export { bestDestination, hint } from "./hints.js";
export { cardName, formatMove, parseMove, runLength } from "./notation.js";
export {
  dealsLeft,
  isWon,
  legalMoves,
  play,
  refusal,
  replay,
  runsCleared,
  score,
} from "./rules.js";
