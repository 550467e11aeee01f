/**
 * Taps, double-taps and drags on the table.
 * @import {Spot} from "./board.js"
 * @import {Game} from "./game.js"
 */

import { FULL_RUN } from "../kit/notation.js";
import { byId } from "./dom.js";
import { DOUBLE_PRESS_MS, SLIP_PIXELS, distance } from "./presses.js";

/** Cards that still cover this much of their own column have not left it. */
const STILL_HOME = 0.75;
/** A screen reader may send a press and a click together. */
const SAME_PRESS_MS = 30;

/** @param {Element} element @param {PointerEvent} event */
function isOver(element, { clientX, clientY }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return left <= clientX && clientX <= right && top <= clientY && clientY <= bottom;
}

/** @param {Game} game */
export function listenToPointer(game) {
  const { board, hand } = game;
  /** @type {{spot: Spot | null, start: PointerEvent, isDrag: boolean} | null} */
  let press = null;
  /** @type {{spot: Spot, release: PointerEvent} | null} */
  let firstTap = null;
  let lastRelease = -Infinity;

  game.addEventListener("draw", () => (press = firstTap = null));

  board.table.addEventListener("pointerdown", (start) => {
    if (!start.isPrimary || start.button !== 0) return;
    press = { spot: board.spotUnder(start), start, isDrag: false };
  });

  addEventListener("pointermove", (event) => {
    if (!press?.spot || !event.isPrimary || !hand.canLift(press.spot)) return;
    const { spot, start } = press;
    if (!press.isDrag && distance(start, event) >= SLIP_PIXELS) {
      press.isDrag = true;
      hand.lift(spot);
    }
    if (press.isDrag && !hand.lifted) return cancel(); // Escape put the cards back
    board.drag(spot, event.clientX - start.clientX, event.clientY - start.clientY);
  });

  addEventListener("pointerup", (release) => {
    if (!press || !release.isPrimary) return;
    const { spot, start, isDrag } = press;
    [press, lastRelease] = [null, release.timeStamp];
    if (spot && isDrag) {
      const isRemoval = spot.count === FULL_RUN && isOver(byId("runs"), release);
      hand.drop(isRemoval ? 0 : landingColumn(spot, release));
      board.release();
      return;
    }
    board.release();
    if (!spot) hand.putBack();
    else if (distance(start, release) < 2 * SLIP_PIXELS) tap(spot, start, release);
  });

  addEventListener("pointercancel", cancel);

  // Enter, Space and screen readers click with a detail of 0.
  board.table.addEventListener("click", ({ target, detail, timeStamp }) => {
    const spot = board.spotOf(target);
    if (spot && detail === 0 && timeStamp - lastRelease > SAME_PRESS_MS) hand.tap(spot);
  });

  function cancel() {
    if (press?.isDrag) hand.putBack();
    press = null;
    board.release();
  }

  /** @param {Spot} spot @param {PointerEvent} start @param {PointerEvent} release */
  function tap(spot, start, release) {
    const first = firstTap;
    const isSecond =
      first?.spot.column === spot.column &&
      start.timeStamp - first.release.timeStamp < DOUBLE_PRESS_MS &&
      (first.spot.count === spot.count || distance(first.release, start) < SLIP_PIXELS / 2);
    firstTap = !isSecond && hand.canLift(spot) ? { spot, release } : null;
    if (isSecond) hand.sendToBestSpot(first.spot);
    else hand.tap(spot);
  }

  /**
   * The column that the dragged cards overlap most, of those that they fit if any. Off the table, their own.
   * @param {Spot} spot
   * @param {PointerEvent} release
   */
  function landingColumn(spot, release) {
    const card = board.elements(spot)[0].getBoundingClientRect();
    const overlaps = board.columns.map((lane, index) => {
      const { left, right } = lane.getBoundingClientRect();
      const share = (Math.min(right, card.right) - Math.max(left, card.left)) / card.width;
      return { column: index + 1, share };
    });
    if (!isOver(board.table, release) || overlaps[spot.column - 1].share > STILL_HOME)
      return spot.column;
    const touched = overlaps.filter(({ share }) => share > 0).sort((a, b) => b.share - a.share);
    const fitting = touched.find(({ column }) => hand.destinations.includes(column));
    return (fitting ?? touched[0] ?? spot).column;
  }
}
