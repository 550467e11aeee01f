/**
 * How cards move. It is all for show: the table is in its new state before any of it starts.
 * @typedef {{x: number, y: number, width: number}} Box
 */

import { byId, create } from "./dom.js";
import { paint } from "./faces.js";

const GLIDE_MS = 190;
const REST_MS = 160;
const FLIGHT_MS = 300;
const RUN_STAGGER_MS = 28;
/** A card in flight passes over the others, and takes no tap that was meant for the stock or a button. */
const ALOFT = { zIndex: [100, 100], pointerEvents: ["none", "none"] };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const isStill = () => stillness.matches;

/** From a box to another, for an element whose origin is its top left corner. @param {Box} from @param {Box} to */
const shift = (from, to) =>
  `translate(${to.x - from.x}px, ${to.y - from.y}px) scale(${to.width / from.width})`;

/** Returns when it will have landed, in milliseconds. @param {HTMLElement} card @param {Box} from @param {Box} to */
export function glide(card, from, to) {
  const staysInColumn = Math.abs(from.x - to.x) + Math.abs(from.width - to.width) < 1;
  card.animate(
    { transform: [shift(to, from), "none"], ...(!staysInColumn && ALOFT) },
    { duration: GLIDE_MS, easing: "ease-out" },
  );
  return GLIDE_MS;
}

/** Stays unseen until its turn comes. @param {HTMLElement} card @param {Box} from @param {Box} to @param {number} delay */
export function arrive(card, from, to, delay) {
  card.animate(
    { transform: [shift(to, from), "none"], visibility: ["hidden", "visible"], ...ALOFT },
    { duration: FLIGHT_MS, delay, easing: "ease-out", fill: "backwards" },
  );
  return delay + FLIGHT_MS;
}

/** @param {HTMLElement} card */
export function turnOver(card) {
  card.animate(
    { scale: ["0 1", "1 1"], translate: ["50%", "0"] },
    { duration: GLIDE_MS, easing: "ease-out" },
  );
}

/** @param {HTMLElement[]} elements */
export function shake(elements) {
  if (isStill()) return;
  const translate = [0, -5, 5, -4, 3, 0].map((across) => `${across}px`);
  for (const element of elements) element.animate({ translate }, { duration: 320, id: "shake" });
}

/** A likeness of a card, above the table and deaf to taps. @param {string | undefined} face @param {Box} at */
function ghost(face, { x, y }) {
  const card = create("div", { className: face ? "card" : "card down" });
  paint(card, face);
  Object.assign(card.style, { left: `${x}px`, top: `${y}px` });
  byId("air").append(card);
  return card;
}

/** @param {HTMLElement} card @param {Keyframe[] | PropertyIndexedKeyframes} frames @param {KeyframeAnimationOptions} timing */
function vanishAfter(card, frames, timing) {
  const animation = card.animate(frames, timing);
  animation.onfinish = animation.oncancel = () => card.remove();
}

/** @param {string | undefined} face @param {Box} from @param {Box} goal */
export function flyAway(face, from, goal) {
  const timing = { duration: FLIGHT_MS, easing: "ease-in" };
  vanishAfter(ghost(face, from), { transform: ["none", shift(from, goal)] }, timing);
}

/**
 * Completes a run on the table, rests, and gathers it up from the Ace.
 * @param {{face: string, from: Box, to: Box, delay: number | null}[]} cards King first. One that is being dealt has a delay.
 * @param {HTMLElement} goal
 */
export function finishRun(cards, goal) {
  const place = goal.getBoundingClientRect();
  const ghosts = cards.map(({ face, to }) => ghost(face, to));
  const landings = cards.map(({ from, to, delay }, index) =>
    delay === null ? glide(ghosts[index], from, to) : arrive(ghosts[index], from, to, delay),
  );
  const start = Math.max(...landings) + REST_MS;
  cards.forEach(({ to }, index) => {
    const delay = start + (cards.length - 1 - index) * RUN_STAGGER_MS;
    const timing = { duration: FLIGHT_MS, delay, easing: "ease-in", id: "leave" };
    vanishAfter(ghosts[index], { transform: ["none", shift(to, place)] }, timing);
  });
  const filling = { duration: GLIDE_MS, delay: start + FLIGHT_MS };
  goal.firstElementChild?.animate({ opacity: [0, 1] }, { ...filling, fill: "backwards" });
}

/** Resolves when no card is leaving the table. */
export const settled = () =>
  Promise.allSettled(
    byId("air")
      .getAnimations({ subtree: true })
      .map(({ finished }) => finished),
  );

/** Throws cards up from the foot of the screen. @param {string[]} faces */
export function celebrate(faces) {
  if (isStill()) return;
  const foot = { x: innerWidth / 2, y: innerHeight + 40, width: 1 };
  faces.forEach((face, index) => {
    const across = (Math.random() - 0.5) * innerWidth * 1.3;
    const [rise, spin] = [innerHeight * (0.55 + Math.random() / 2), (Math.random() - 0.5) * 3];
    const arc = Array.from({ length: 13 }, (_, frame) => frame / 12).map(
      (time) =>
        `translate(${across * time}px, ${-4 * rise * time * (1 - time)}px) rotate(${spin * time}turn)`,
    );
    vanishAfter(ghost(face, foot), { transform: arc }, { duration: 2000, delay: index * 45 });
  });
}

export const clearAir = () => byId("air").replaceChildren();
