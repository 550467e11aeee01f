/** Whose weights a game uses. @import {Rules} from "../types.js" */

import { GAMES, fullStock, rulesOf, suitCount, sum } from "../record.js";

const READY = Object.entries(GAMES).flatMap(([game, { ready }]) =>
  ready.map((suits) => ({ key: `${game}-${suits}suit`, of: traits(rulesOf({ game, suits })) })),
);

/** The key of the ready game that is most like this one, such as "spider-2suit". @param {Rules} rules */
export function nearestGame(rules) {
  const own = traits(rules);
  const distances = READY.map(({ of }) => sum(of.map((trait, n) => Math.abs(trait - own[n]))));
  return READY[distances.indexOf(Math.min(...distances))].key;
}

/** @param {Rules} rules */
function traits(rules) {
  const [suits, stock, hidden] = [suitCount(rules.pack), fullStock(rules), sum(rules.face_down)];
  return [1000 * suits, 40 * rules.heights.length, stock ? 300 : 0, 4 * stock, 2 * hidden];
}
