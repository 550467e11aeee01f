/**
 * Names the deal on the table.
 * @import {Game} from "./game.js"
 * @import {Library} from "./library.js"
 * @import {Deal} from "./session.js"
 */

import { dateInWords } from "./dates.js";
import { byId } from "./dom.js";
import { variantName } from "./names.js";

/** @param {Game} game @param {Library} library */
export function keepTitle(game, library) {
  /** @type {Deal | null} */
  let named = null;

  async function update() {
    const { deal } = game.session;
    if (deal !== named) show(deal, { isToday: false, par: null });
    named = deal;
    const about = await library.about(deal);
    if (deal === named) show(deal, about);
  }

  game.addEventListener("change", () => game.session.deal === named || update());
  // A page left open overnight no longer shows today's deal.
  addEventListener("visibilitychange", update);
}

/** @param {Deal} deal @param {{isToday: boolean, par: number | null}} about */
function show({ key, tier, level, date, position }, { isToday, par }) {
  const day = date ? `Daily, ${dateInWords(date, { day: "numeric", month: "short" })}` : "";
  byId("variant").textContent = variantName(position);
  byId("deal-number").textContent = `#${key}`;
  byId("tier").textContent = tier;
  byId("badge").textContent = level ? `Level ${level}` : isToday ? "Today's deal" : day;
  byId("title").classList.toggle("badged", byId("badge").textContent !== "");
  byId("par").textContent = String(par ?? "");
  byId("par-fact").hidden = par === null;
}
