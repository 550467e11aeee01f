/** The stock, the score and the finished runs. @import {Session} from "./session.js" */

import { dealsLeft, rulesOf } from "../kit/index.js";
import { fullStock } from "../kit/record.js";
import { byId, create, plural } from "./dom.js";
import { suitIcon } from "./faces.js";
import { bestScore } from "./records.js";

const MOST_BACKS = 5;

/** @param {Session} session */
export function showScoreboard(session) {
  byId("score").textContent = String(session.score);
  byId("moves").textContent = String(session.moves.length);
  const best = bestScore(session.position);
  byId("best").textContent = String(best ?? "");
  byId("best-fact").hidden = best === null;
  byId("stock").hidden = fullStock(rulesOf(session.position)) === 0;
  showStock(dealsLeft(session.position));
  showRuns(session);
}

/** One back for each deal, as far as there is room. @param {number} left */
function showStock(left) {
  byId("stock").setAttribute("aria-label", `Deal: ${plural(left, "deal")} left`);
  byId("pile").replaceChildren(
    ...Array.from({ length: Math.min(left, MOST_BACKS) }, () => create("i")),
  );
  byId("pile").lastElementChild?.append(String(left));
}

/** @param {Session} session */
function showRuns({ position, step: { finished } }) {
  const [runs, total] = [byId("runs"), rulesOf(position).pack.length];
  if (runs.children.length !== total)
    runs.replaceChildren(...Array.from({ length: total }, () => create("span")));
  [...runs.children].forEach((place, index) => {
    const suit = finished[index]?.suit;
    if (place.querySelector("i")?.dataset.suit === suit) return;
    place.replaceChildren();
    if (!suit) return;
    const card = place.appendChild(create("i"));
    card.dataset.suit = suit;
    card.append(suitIcon(suit));
  });
  runs.setAttribute("aria-label", `${finished.length} of ${total} runs finished`);
}
