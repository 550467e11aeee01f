/** The Spiderbank browser kit. Only what this file exports is public. */

export {
  dailyDeal,
  dailyKey,
  findDeal,
  findPar,
  levelDeal,
  listDeals,
  listLevels,
  pickDeal,
  weekdayTier,
} from "./banks.js";
export {
  dealsLeft,
  isWon,
  legalMoves,
  play,
  refusal,
  replay,
  runLength,
  runsCleared,
  score,
} from "./checked.js";
export { Client, ServiceError } from "./client.js";
export { deal } from "./deals.js";
export { loadEngine } from "./engine/engine.js";
export { EngineError, InputError } from "./errors.js";
export { bestDestination } from "./hints/destinations.js";
export { hint } from "./hints/scorer_only.js";
export { cardName, formatMove, parseMove } from "./notation.js";
export * from "./types.js";
