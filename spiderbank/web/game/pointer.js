/**
 * Taps, double-taps and drags.
 * @import {Board, Spot} from "./board.js"
 * @import {Hand} from "./hand.js"
 */

const DOUBLE_TAP_MS = 320;
const DRAG_PIXELS = 8;

/** @param {Board} board @param {Hand} hand @param {() => void} redraw Returns strayed cards to their places. */
export function listenToPointer(board, hand, redraw) {
  /** @type {{spot: Spot, x: number, y: number, dragged: HTMLElement[]} | null} */
  let press = null;
  let justDragged = false;
  let lastLift = -Infinity;

  board.table.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    const spot = board.spotOf(event.target);
    justDragged = false;
    press =
      spot && hand.canLift(spot) ? { spot, x: event.clientX, y: event.clientY, dragged: [] } : null;
  });

  addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary) return;
    const [across, down] = [event.clientX - press.x, event.clientY - press.y];
    if (press.dragged.length === 0) {
      if (Math.hypot(across, down) < DRAG_PIXELS) return;
      hand.lift(press.spot);
      press.dragged = hand.lifted ? board.elements(press.spot) : [];
    }
    if (!hand.lifted) return endDrag(null); // Escape or an undo took the cards back
    for (const card of press.dragged) {
      card.classList.add("dragged");
      card.style.transform = `translate(${across}px, ${down}px)`;
    }
  });

  /** @param {number | null} column */
  function endDrag(column) {
    justDragged = Boolean(press?.dragged.length);
    press = null;
    if (!justDragged) return;
    if (column) hand.drop(column);
    else hand.putBack();
    if (board.table.querySelector(".dragged")) redraw();
  }

  addEventListener("pointerup", (event) => {
    if (!event.isPrimary) return;
    const box = press?.dragged[0]?.getBoundingClientRect();
    const middle = box ? box.x + box.width / 2 : -1;
    const under = board.columns.map((column) => column.getBoundingClientRect());
    endDrag(under.findIndex(({ left, right }) => left <= middle && middle <= right) + 1 || null);
  });
  addEventListener("pointercancel", () => endDrag(null));

  // Enter, Space and screen readers click too, with a detail of 0.
  board.table.addEventListener("click", (event) => {
    if (justDragged && event.detail > 0) return;
    const [spot, { lifted }] = [board.spotOf(event.target), hand];
    if (!spot) return hand.putBack();
    const isSecondTap = event.detail > 0 && event.timeStamp - lastLift < DOUBLE_TAP_MS;
    if (isSecondTap && lifted?.column === spot.column) return hand.sendToBestSpot(lifted);
    hand.tap(spot);
    lastLift = hand.lifted && !lifted ? event.timeStamp : -Infinity;
  });
}
