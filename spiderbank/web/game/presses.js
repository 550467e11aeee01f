/**
 * Drops presses that the player did not mean: the second half of a double press, if it lands on the
 * stock or on something that the first half brought there.
 */

/** From the first release to the second press. Most systems allow as long. */
export const DOUBLE_PRESS_MS = 500;
/** How far a finger may slip in a tap, or stray between the taps of a pair. */
export const SLIP_PIXELS = 16;

/** @param {MouseEvent} first @param {MouseEvent} second */
export const distance = (first, second) =>
  Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);

/** The whole table counts as one control. @param {Event} event */
function controlOf({ target }) {
  if (!(target instanceof Element)) return null;
  return target.closest("#table") ?? target.closest("button, label, summary");
}

export function dropStrayPresses() {
  /** @type {{control: Element | null, release: PointerEvent} | null} */
  let last = null;
  /** @type {{control: Element | null, isStray: boolean}} */
  let press = { control: null, isStray: false };

  /** @param {PointerEvent} event */
  function pressed(event) {
    const control = controlOf(event);
    const isStray =
      last !== null &&
      event.timeStamp - last.release.timeStamp < DOUBLE_PRESS_MS &&
      (control === last.control
        ? control?.id === "stock"
        : distance(last.release, event) < SLIP_PIXELS);
    press = { control, isStray };
    if (isStray) event.stopPropagation();
  }

  /** @param {PointerEvent} release */
  function released(release) {
    if (!press.isStray) last = { control: press.control, release };
  }

  /** A touch clicks late, on whatever has appeared since it began. Keys click with a detail of 0. @param {MouseEvent} event */
  function clicked(event) {
    if (event.detail === 0 || (!press.isStray && controlOf(event) === press.control)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  addEventListener("pointerdown", pressed, { capture: true });
  addEventListener("pointerup", released, { capture: true });
  addEventListener("click", clicked, { capture: true });
}
