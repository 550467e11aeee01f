/** Keeps the keyboard's focus from vanishing with whatever held it. */

import { isAsking } from "./dom.js";

/** @param {() => void} rescue Puts the focus on the table. */
export function keepFocus(rescue) {
  let isHeld = false;
  addEventListener("focusin", () => (isHeld = true));
  addEventListener("pointerdown", () => (isHeld = false));
  new MutationObserver(() => {
    if (!isHeld || !document.hasFocus() || isAsking()) return;
    const holder = document.activeElement;
    if (holder === document.body || !holder?.getClientRects().length) rescue();
  }).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden", "open"],
  });
}
