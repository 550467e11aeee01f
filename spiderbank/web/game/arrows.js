/**
 * Draws moves on the table, as arrows.
 * @import {Board} from "./board.js"
 * @typedef {{move: string, kind: "played" | "blamed" | "better"}} Arrow
 */

import { parseMove } from "../kit/index.js";
import { byId, svg } from "./dom.js";

const KINDS = /** @type {const} */ (["played", "blamed", "better"]);
const HEAD = 13;

/** @param {Board} board @param {Arrow[]} arrows */
export function drawArrows(board, arrows) {
  for (const kind of KINDS) {
    const moves = arrows.filter((arrow) => arrow.kind === kind).map(({ move }) => parseMove(move));
    const spots = moves.flatMap(({ from, count }) => (from ? [{ column: from, count }] : []));
    board.mark(kind, spots);
    byId("stock").classList.toggle(kind, spots.length < moves.length);
  }
  const drawn = arrows.flatMap(({ move, kind }) => {
    const { from, to } = parseMove(move);
    if (!from) return [];
    const runs = byId("runs").getBoundingClientRect();
    const end = to ? board.pointOn(to) : { x: runs.x + runs.width / 2, y: runs.bottom };
    const d = curve(board.pointOn(from), end, kind === "better" ? 0.45 : 0.25);
    return [svg("path", { class: "edge", d }), svg("path", { class: kind, d })];
  });
  byId("arrows").replaceChildren(...drawn);
}

/**
 * It sags, to pass under the ranks of the cards between.
 * @param {{x: number, y: number}} start
 * @param {{x: number, y: number}} end
 * @param {number} sag
 */
function curve(start, end, sag) {
  const depth = Math.min(Math.abs(end.x - start.x), 500) * sag;
  const [x, y] = [(start.x + end.x) / 2, (start.y + end.y) / 2 + depth];
  const back = Math.atan2(y - end.y, x - end.x);
  const [left, right] = [back - 0.5, back + 0.5].map(
    (angle) => `${end.x + HEAD * Math.cos(angle)} ${end.y + HEAD * Math.sin(angle)}`,
  );
  return `M${start.x} ${start.y}Q${x} ${y} ${end.x} ${end.y}M${left}L${end.x} ${end.y}L${right}`;
}
