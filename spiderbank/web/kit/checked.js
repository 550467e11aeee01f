/** The rules as the kit exports them: each checks its position first. @import {Moves, PositionData} from "./types.js" */

import * as notation from "./notation.js";
import { checkPosition } from "./positions.js";
import * as rules from "./rules.js";

/** @param {PositionData} position */
const checked = (position) => checkPosition(position, { inPlay: true });

/** Every legal move, by source, count and target; then any removals; and the deal last. @param {PositionData} position */
export const legalMoves = (position) => rules.legalMoves(checked(position));

/** Why a move is illegal, in a player's words, or null if it is legal. @param {PositionData} position @param {string} move */
export const refusal = (position, move) => rules.refusal(checked(position), move);

/** The position after a move. An illegal one throws. @param {PositionData} position @param {string} move */
export const play = (position, move) => rules.play(checked(position), move);

/** The position after all the moves. @param {PositionData} position @param {Moves} moves */
export const replay = (position, moves) => rules.replay(checked(position), moves);

/** @param {PositionData} position */
export const isWon = (position) => rules.isWon(checked(position));

/** @param {PositionData} position */
export const dealsLeft = (position) => rules.dealsLeft(checked(position));

/** @param {PositionData} position */
export const runsCleared = (position) => rules.runsCleared(checked(position));

/** The score after that many moves of a whole game. @param {PositionData} position @param {number} moves */
export const score = (position, moves) => rules.score(checked(position), moves);

/** The length of the run of one suit at the end of these cards. @param {readonly string[]} cards */
export const runLength = (cards) => notation.runLength(cards.map(notation.parseCard));
