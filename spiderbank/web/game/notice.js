/**
 * The line under the table. A verdict on the game stands until the game changes, and messages come and go beside it.
 * @typedef {{label: string, accept: () => void}} Offer A button to go with the text.
 */

import { byId, create } from "./dom.js";

/** @type {Record<"verdict" | "message", Offer[]>} */
const offered = { verdict: [], message: [] };

/** @param {"verdict" | "message"} id @param {string} text @param {string} tone @param {Offer[]} offers */
function show(id, text, tone, offers) {
  byId(id).textContent =
    text && text[0].toUpperCase() + text.slice(1) + (/[.!?…]$/.test(text) ? "" : ".");
  byId(id).className = tone;
  if (offers.length + offered[id].length === 0) return;
  offered[id] = offers;
  byId("offers").replaceChildren(
    ...[...offered.message, ...offered.verdict].map(({ label, accept }) =>
      create("button", { textContent: label, onclick: () => accept() }),
    ),
  );
}

/** @param {string} text @param {Offer[]} offers */
export const say = (text, ...offers) => show("message", text, "", offers);

/** @param {string} text @param {Offer[]} offers */
export const warn = (text, ...offers) => show("message", text, "warning", offers);

/** @param {string} text */
export const sayWaiting = (text) => show("message", text, "waiting", []);

/** @param {string} text @param {Offer[]} offers */
export const giveVerdict = (text, ...offers) => show("verdict", text, "warning", offers);

/** For screen readers only. @param {string} text */
export function narrate(text) {
  byId("narration").textContent = text;
}
