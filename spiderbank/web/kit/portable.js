/** `spiderbank/rules`: all of the kit but the engine, which needs syntax that Hermes refuses. */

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
export { EngineError, InputError } from "./errors.js";
export { bestDestination } from "./hints/destinations.js";
export { hint } from "./hints/instant.js";
export { cardName, formatMove, parseMove } from "./notation.js";
export { rulesOf } from "./record.js";
export * from "./types.js";
