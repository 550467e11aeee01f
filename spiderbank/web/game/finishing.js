/**
 * A win finishes itself once nothing is left to decide.
 * @import {Position} from "../kit/types.js"
 * @import {Game} from "./game.js"
 */

import { formatMove, isWon, play, runLength } from "../kit/index.js";
import { fitsOn } from "../kit/notation.js";
import { isStill } from "./motion.js";
import { say } from "./notice.js";
import { finishesItself } from "./records.js";

const PACE_MS = 260;

/** The first move that puts a whole run on its own suit. @param {Position} position */
function joiningMove({ columns }) {
  for (const [source, { up }] of columns.entries()) {
    const count = runLength(up);
    const head = up[up.length - count];
    const target = columns.findIndex(({ up: other }, index) => {
      const onto = other.at(-1);
      return head && onto && index !== source && onto[1] === head[1] && fitsOn(head, onto);
    });
    if (target >= 0) return formatMove({ from: source + 1, to: target + 1, count });
  }
  return null;
}

/**
 * The rest of the game, if no card is hidden and joining whatever fits wins it. No move can join
 * more than two runs, so no other finish is shorter, and this costs the player no point.
 * @param {Position} position
 */
export function plainFinish(position) {
  if (position.stock.length || position.columns.some(({ down }) => down.length)) return [];
  const line = [];
  for (let move; (move = joiningMove(position)); position = play(position, move)) line.push(move);
  return isWon(position) ? line : [];
}

/** Undo stops it, and it starts again only after a new move. @param {Game} game */
export function finishWins(game) {
  let timer = 0;
  game.addEventListener("draw", () => clearTimeout(timer));
  game.addEventListener("change", () => {
    // Other tabs follow the one that is being played.
    if (!finishesItself() || game.session.undone.length || !game.isLeading) return;
    const [move] = plainFinish(game.position);
    if (!move) return;
    say("Nothing is left to decide…");
    timer = setTimeout(() => game.play(move), isStill() ? 0 : PACE_MS);
  });
}
