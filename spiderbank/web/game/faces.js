/** What is printed on a card. The suits are drawn in index.html, and the court in courts.svg. */

import { cardName, runLength } from "../kit/index.js";
import { create, svg } from "./dom.js";

const COURTS = new URL("courts.svg", import.meta.url).href;

/** For each rank, how far down the pips of the two sides lie, and those of the middle, from 0 to 1. */
const PIPS = /** @type {Record<string, number[][]>} */ ({
  2: [[], [0, 1]],
  3: [[], [0, 0.5, 1]],
  4: [[0, 1], []],
  5: [[0, 1], [0.5]],
  6: [[0, 0.5, 1], []],
  7: [[0, 0.5, 1], [0.25]],
  8: [
    [0, 0.5, 1],
    [0.25, 0.75],
  ],
  9: [[0, 1 / 3, 2 / 3, 1], [0.5]],
  T: [
    [0, 1 / 3, 2 / 3, 1],
    [1 / 6, 5 / 6],
  ],
});

/** @type {Record<string, string>} */
const SUIT_SIGNS = { S: "♠", H: "♥", D: "♦", C: "♣" };

/** @param {string} face */
const rankOf = (face) => face[0].replace("T", "10");

/** Such as "4♠ K–9♥". @param {string[]} faces @returns {string} */
export function inBrief(faces) {
  if (faces.length === 0) return "";
  const [length, last] = [runLength(faces), faces[faces.length - 1]];
  const head = length > 1 ? `${rankOf(faces[faces.length - length])}–` : "";
  return `${inBrief(faces.slice(0, -length))} ${head}${rankOf(last)}${SUIT_SIGNS[last[1]]}`.trim();
}

/** @param {string} suit @param {string} [className] */
export const suitIcon = (suit, className = "") =>
  svg("svg", { class: className, "aria-hidden": "true" }, svg("use", { href: `#suit-${suit}` }));

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
const pip = (suit, x, y, size) =>
  svg("use", {
    href: `#suit-${suit}`,
    x: x - size / 2,
    y: y - size / 2,
    width: size,
    height: size,
  });

/** Number cards have both pips and one large suit, and the styles choose by the card's size. @param {string} face */
function pictures([rank, suit]) {
  if ("JQK".includes(rank)) {
    const frame = { class: "art court", viewBox: "0 0 80 96" };
    const figure = svg("use", { href: `${COURTS}#${rank}` });
    return [svg("svg", { ...frame, preserveAspectRatio: "xMidYMin slice" }, figure)];
  }
  if (rank === "A") return [suitIcon(suit, "art large")];
  const [sides, middle] = PIPS[rank];
  const pips = [16, 40, 64].flatMap((x) =>
    (x === 40 ? middle : sides).map((down) => pip(suit, x, 13 + down * 70, 21)),
  );
  const printed = svg("svg", { class: "art pips", viewBox: "0 0 80 96" }, ...pips);
  return [printed, suitIcon(suit, "art large")];
}

/** A face-down card's face never reaches the page. @param {HTMLElement} card @param {string | undefined} face */
export function paint(card, face) {
  card.dataset.card = face ?? "";
  card.dataset.suit = face?.[1] ?? "";
  card.setAttribute("aria-label", face ? cardName(face) : "face-down card");
  card.setAttribute("aria-hidden", String(!face));
  card.replaceChildren();
  if (!face) return;
  const corner = create("span", { className: "corner" });
  corner.append(rankOf(face), suitIcon(face[1]));
  card.append(corner, ...pictures(face));
}
