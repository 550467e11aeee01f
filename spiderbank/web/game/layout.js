/**
 * How large the cards are, and where each lies in its column. The table never scrolls.
 * @import {Column} from "../kit/types.js"
 * @typedef {{width: number, height: number, gap: number, strip: number, room: number}} Sizes
 *   In pixels. `strip` is the height of a card's rank, and `room` that of a column.
 */

import { runLength } from "../kit/index.js";

const WIDEST_CARD = 124;
/** The least that shows of a covered card, for it to be hit, read or counted. */
const EASY_TO_HIT = 20;
const READABLE = 13;
const SLIVER = 3;

/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {number} across @param {number} room @param {number} columns @returns {Sizes} */
export function cardSizes(across, room, columns) {
  const pitch = across / columns;
  const width = Math.floor(
    Math.min(pitch - Math.max(2, pitch * 0.07), WIDEST_CARD, Math.max(room / 5, 40)),
  );
  // Cards are squat on a low screen, and slender on a tall one.
  const height = Math.round(clamp(room / 4.6, width * 1.2, width * (width < 48 ? 1.55 : 1.4)));
  const gap = Math.min(pitch - width, width * 0.2);
  return { width, height, gap, strip: clamp(width * 0.3, 19, 28), room };
}

/**
 * The distance of each card from the head of its column. A long column closes up, sparing the cards
 * that can move. If that is not enough, buried cards fold to slivers.
 * @param {Column} column
 * @param {Sizes} sizes
 */
export function cardTops({ down, up }, { width, height, strip, room }) {
  const covered = up.slice(0, -1);
  const steps = [
    ...down.map(() => Math.max(width * 0.12, 7)),
    ...covered.map(() => Math.max(strip * 1.15, Math.min(room / 17, 30))),
  ];
  const all = [...steps.keys()];
  const firstMovable = down.length + up.length - runLength(up);
  const [hidden, buried] = [all.slice(0, down.length), all.slice(down.length, firstMovable)];
  const excess = () => steps.reduce((sum, step) => sum + step, height - room);

  /** Closes these cards up evenly, as far as is needed. @param {number[]} cards @param {number} least */
  function close(cards, least) {
    const slack = cards.map((card) => Math.max(steps[card] - least, 0));
    const share = clamp(excess() / slack.reduce((sum, each) => sum + each, 1e-9), 0, 1);
    cards.forEach((card, index) => (steps[card] -= slack[index] * share));
  }

  close(hidden, SLIVER);
  close(all, EASY_TO_HIT);
  close(buried, READABLE);
  for (const index of foldingOrder(up, buried.length)) {
    if (excess() > 0.01) steps[down.length + index] = SLIVER;
  }
  close([...hidden, ...buried], 1);
  close(all, 0);

  let top = 0;
  return up.length ? [0, ...steps.map((step) => (top += step))] : [];
}

/** The inside of a run goes first, since its ends tell what it holds, and then the deepest cards. @param {string[]} up @param {number} buried */
function foldingOrder(up, buried) {
  const cards = [...Array(buried).keys()];
  /** @param {number} card */
  const isInside = (card) => card > 0 && runLength(up.slice(card - 1, card + 2)) === 3;
  return [...cards.filter(isInside), ...cards.filter((card) => !isInside(card))];
}

/** @param {number} showing How much of a card is not covered. */
export const isFolded = (showing) => showing <= SLIVER + 0.01;
