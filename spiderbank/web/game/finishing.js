/**
 * A win finishes itself once nothing is left to decide.
 * @import {Position} from "../kit/types.js"
 * @import {Game} from "./game.js"
 */

import { formatMove, isWon, play, runLength } from "../kit/index.js";
import { fitsOn } from "../kit/notation.js";
import { isStill } from "./motion.js";
import { giveVerdict, say } from "./notice.js";
import { finishesItself } from "./records.js";
import { removable } from "./removal.js";
import { hidesCards } from "./session.js";

const PACE_MS = 260;

/** The first move that removes a run, or puts a whole one on its own suit. @param {Position} position */
function plainMove(position) {
  const [{ columns }, [finished]] = [position, removable(position)];
  if (finished) return `${finished}-out`;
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
function plainFinish(position) {
  if (hidesCards(position)) return [];
  const line = [];
  for (let move; (move = plainMove(position)); position = play(position, move)) line.push(move);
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
    giveVerdict("");
    say("Nothing is left to decide…");
    timer = setTimeout(() => game.play(move), isStill() ? 0 : PACE_MS);
  });
}
