/**
 * Which cards move between two drawings of the table, and in what order.
 * @import {Box} from "./motion.js"
 * @import {Step} from "./session.js"
 * @typedef {{step: Step, cards: Map<number, {element: HTMLElement, face?: string, box: Box}>}} Scene
 */

import { RANKS } from "../kit/notation.js";
import { byId } from "./dom.js";
import { arrive, finishRun, flyAway, glide, turnOver } from "./motion.js";

const OPENING_STAGGER_MS = 14;
const DEAL_STAGGER_MS = 45;

/** @param {HTMLElement} element */
const boxOf = (element) => element.getBoundingClientRect();

/** The top of the pile. */
const stockBox = () =>
  boxOf(/** @type {HTMLElement} */ (byId("pile").lastElementChild ?? byId("pile")));

/** @param {number} index */
const runPlace = (index) => /** @type {HTMLElement} */ (byId("runs").children[index]);

/** Deals row by row. @param {Scene} scene */
export function dealOut({ step, cards }) {
  const stock = stockBox();
  const order = step.ids.flatMap((ids) => ids.map((id, height) => ({ id, height })));
  order.sort((first, second) => first.height - second.height);
  order.forEach(({ id }, turn) => {
    const card = cards.get(id);
    if (card) arrive(card.element, stock, card.box, turn * OPENING_STAGGER_MS);
  });
}

/**
 * @param {Scene} before
 * @param {Map<number, Box>} seen Where each card was to be seen, which differs if it was dragged or in flight.
 * @param {Scene} after
 * @param {{height: number, strip: number, foot: number}} sizes
 */
export function moveCards(before, seen, after, { height, strip, foot }) {
  const stock = stockBox();
  const inStock = before.step.position.stock.length;
  /** @param {number} id */
  const turnToBeDealt = (id) => ((inStock - 1 - id) % after.step.ids.length) * DEAL_STAGGER_MS;
  /** @param {Step} step @param {number} id */
  const runOf = ({ finished }, id) => finished.findIndex(({ ids }) => ids.includes(id));

  for (const [id, { element, face, box }] of after.cards) {
    const [was, from] = [before.cards.get(id), seen.get(id)];
    if (was && from) {
      if (Math.hypot(was.box.x - box.x, was.box.y - box.y) > 1) {
        for (const animation of element.getAnimations()) animation.cancel();
        glide(element, from, box);
      }
      if (face && !was.face) turnOver(element);
    } else if (id < inStock) arrive(element, stock, box, turnToBeDealt(id));
    else glide(element, boxOf(runPlace(runOf(before.step, id))), box);
  }

  for (const [id, { face, box }] of before.cards) {
    if (id < after.step.position.stock.length) flyAway(face, box, stock);
  }

  after.step.finished.forEach(({ column, suit, ids }, index) => {
    const king = before.cards.get(ids[0]);
    if (!king || !before.step.ids[column - 1].includes(ids[0])) return;
    const step = Math.min(strip * 1.15, (foot - height - king.box.y) / (ids.length - 1));
    const cards = ids.map((id, depth) => ({
      face: RANKS[ids.length - 1 - depth] + suit,
      from: seen.get(id) ?? stock,
      to: { ...king.box, y: king.box.y + depth * step },
      delay: seen.has(id) ? null : turnToBeDealt(id),
    }));
    finishRun(cards, runPlace(index));
  });
}
