/** Small helpers for the page. Text always goes in through textContent. */

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} suit */
export function suitIcon(suit) {
  const namespace = "http://www.w3.org/2000/svg";
  const [icon, use] = [
    document.createElementNS(namespace, "svg"),
    document.createElementNS(namespace, "use"),
  ];
  use.setAttribute("href", `#suit-${suit}`);
  icon.setAttribute("aria-hidden", "true");
  icon.append(use);
  return icon;
}

/** Opens a dialog, and gives the value of the button that closes it. @param {string} id @returns {Promise<string>} */
export function ask(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  dialog.returnValue = "";
  if (!dialog.open) dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }),
  );
}

/**
 * Tells the player something, and perhaps offers a button to go with it.
 * @param {string} text
 * @param {{warning?: boolean, offer?: {label: string, accept: () => void}}} [options]
 */
export function say(text, { warning = false, offer } = {}) {
  const [message, button] = [byId("message"), byId("offer")];
  message.textContent =
    text && text[0].toUpperCase() + text.slice(1) + (/[.!?…]$/.test(text) ? "" : ".");
  message.classList.toggle("warning", warning);
  button.hidden = !offer;
  button.textContent = offer?.label ?? "";
  button.onclick = offer?.accept ?? null;
}

/** For screen readers only. @param {string} text */
export function narrate(text) {
  byId("narration").textContent = text;
}

/** @param {number} count @param {string} noun */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));
