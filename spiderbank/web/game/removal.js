/**
 * Where finished runs stay on the table, shows them and offers their removal.
 * @import {Position} from "../kit/types.js"
 * @import {Game} from "./game.js"
 */

import { refusal } from "../kit/index.js";
import { FULL_RUN } from "../kit/notation.js";
import { byId } from "./dom.js";
import { giveVerdict, warn } from "./notice.js";

/** The columns that have a finished run on top. @param {Position} position */
export const removable = (position) =>
  position.columns
    .map((_, index) => index + 1)
    .filter((column) => !refusal(position, `${column}-out`));

/** That column's run if it is finished, and otherwise the first that is. @param {Game} game @param {number} [column] */
export function removeRun(game, column = 0) {
  if (!game.isPlaying) return;
  const columns = removable(game.position);
  if (columns.length) game.play(`${columns.includes(column) ? column : columns[0]}-out`);
  else warn("There is no finished run to remove");
}

/** @param {Game} game */
export function offerRemovals(game) {
  const places = byId("runs");
  const remove = () => removeRun(game, game.hand.lifted?.column);
  places.onclick = () => places.classList.contains("ready") && remove();
  game.addEventListener("draw", () => {
    const columns = game.isPlaying ? removable(game.position) : [];
    const runs = columns.map((column) => ({ column, count: FULL_RUN }));
    game.board.mark("finished", runs);
    places.classList.toggle("ready", runs.length > 0);
    if (runs.length === 0) return;
    const text =
      runs.length > 1
        ? `Columns ${columns.join(" and ")} have finished runs`
        : `Column ${columns[0]} has a finished run`;
    giveVerdict(text, { label: runs.length > 1 ? "Remove one" : "Remove it", accept: remove });
  });
}
