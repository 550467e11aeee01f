/** Dropping loops from a line. @import {Position} from "../types.js" */

import { positionKey, positionsAlong } from "../rules.js";

/** A line that ends in the same position and visits none twice. @param {Position} start @param {string[]} line */
export function dropLoops(start, line) {
  const keys = positionsAlong(start, line).map(positionKey);
  const kept = [];
  for (let at = keys.lastIndexOf(keys[0]); at < line.length; at = keys.lastIndexOf(keys[at + 1])) {
    kept.push(line[at]);
  }
  return kept;
}
