/** The bar above the table. @import {Session} from "./session.js" */

import { LAYOUTS } from "../kit/deals.js";
import { dealsLeft } from "../kit/index.js";
import { byId, plural, suitIcon } from "./dom.js";
import { bestScore } from "./storage.js";

/** @param {Session} session */
export function showScoreboard({ deal, position, moves, score, step }) {
  const name = `${position.game === "spider" ? "Spider" : "Spiderette"}, ${plural(position.suits, "suit")}`;
  byId("title").textContent = [name, deal.tier, `#${deal.key}`].filter(Boolean).join(" · ");
  byId("score").textContent = String(score);
  byId("moves").textContent = String(moves.length);
  byId("best").textContent = String(bestScore(position) ?? "–");

  const [left, stock] = [dealsLeft(position), byId("stock")];
  stock.ariaLabel = `Deal: ${plural(left, "deal")} left`;
  stock.className = left ? "" : "spent";
  const pips = Array.from({ length: dealsLeft(deal.position) }, (_, index) =>
    Object.assign(document.createElement("i"), { className: index < left ? "left" : "" }),
  );
  byId("pips").replaceChildren(...pips);

  const { runs } = LAYOUTS[position.game];
  const places = Array.from({ length: runs }, () => document.createElement("span"));
  step.finished.forEach((suit, index) => {
    places[index].dataset.suit = suit;
    places[index].append(suitIcon(suit));
  });
  byId("runs").replaceChildren(...places);
  byId("runs").ariaLabel = `${step.finished.length} of ${runs} runs finished`;
}
