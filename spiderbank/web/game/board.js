/**
 * Draws the table, and moves its cards from one step of a game to the next.
 * @import {Step} from "./session.js"
 * @typedef {{column: number, count: number}} Spot The top `count` cards of a column, which counts from 1.
 */

import { cardName, runLength } from "../kit/index.js";
import { byId, plural, suitIcon } from "./dom.js";

const CARD_SHAPE = 1.4;
const WIDEST_CARD = 104;
const GLIDE = { duration: 170, easing: "ease-out" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  table = byId("table");
  /** @type {Map<number, HTMLButtonElement>} */
  #cards = new Map();
  /** @type {Step | null} */
  #step = null;

  constructor() {
    new ResizeObserver(() => this.#layOut()).observe(this.table);
  }

  get columns() {
    return /** @type {HTMLElement[]} */ ([...this.table.children]);
  }

  /** Forgets the last deal's cards. */
  clear() {
    this.#cards.clear();
    this.#step = null;
    this.table.replaceChildren();
  }

  /** @param {Step} step */
  show(step) {
    const animate = this.#step !== null && !stillness.matches;
    const places = new Map(
      [...this.#cards].map(([id, card]) => [id, card.getBoundingClientRect()]),
    );
    const dealt = step.position.stock.length < (this.#step?.position.stock.length ?? 0);
    const cleared = step.finished.length > (this.#step?.finished.length ?? 0);
    this.#step = step;
    while (this.table.children.length < step.ids.length) this.table.append(newColumn());

    const staying = new Set(step.ids.flat());
    for (const [id, card] of this.#cards) {
      if (staying.has(id)) continue;
      this.#cards.delete(id);
      if (animate)
        flyAway(card, /** @type {DOMRect} */ (places.get(id)), byId(cleared ? "runs" : "stock"));
      else card.remove();
    }
    this.columns.forEach((column, index) => this.#fill(column, index + 1, step));
    this.#layOut();
    if (!animate) return;
    const source = byId(dealt ? "stock" : "runs").getBoundingClientRect();
    for (const [id, card] of this.#cards) glide(card, places.get(id) ?? source);
  }

  /** The elements of a spot, head first. An empty column gives its slot. @param {Spot} spot */
  elements({ column, count }) {
    return /** @type {HTMLElement[]} */ (
      [...this.columns[column - 1].children].slice(-Math.max(count, 1))
    );
  }

  /** The spot that an element shows. Its count is 0 off the cards. @param {EventTarget | null} target */
  spotOf(target) {
    const column = target instanceof Element ? target.closest(".column") : null;
    if (!column) return null;
    const card = /** @type {Element} */ (target).closest(".card");
    const count = card ? column.children.length - [...column.children].indexOf(card) : 0;
    return { column: this.columns.indexOf(/** @type {HTMLElement} */ (column)) + 1, count };
  }

  /** Gives a class to one spot's cards and no others. @param {string} name @param {Spot | null} spot */
  mark(name, spot) {
    for (const element of this.table.querySelectorAll(`.${name}`)) element.classList.remove(name);
    for (const element of spot ? this.elements(spot) : []) element.classList.add(name);
  }

  /** @param {HTMLElement} column @param {number} number @param {Step} step */
  #fill(column, number, { position, ids }) {
    const { down, up } = position.columns[number - 1];
    const slot = /** @type {HTMLButtonElement} */ (column.children[0]);
    column.ariaLabel = `Column ${number}, ${plural(down.length, "card")} face down`;
    slot.ariaLabel = `Empty column ${number}`;
    slot.hidden = up.length > 0;
    ids[number - 1].forEach((id, height) => {
      const card = this.#cards.get(id) ?? newButton("card");
      this.#cards.set(id, card);
      const face = up[height - down.length];
      const movable = up.length + down.length - height <= runLength(up);
      if (card.dataset.card !== (face ?? "")) paint(card, face);
      card.className = `card ${face ? (movable ? "movable" : "pinned") : "down"}`;
      card.style.transform = "";
      if (column.children[height + 1] !== card)
        column.insertBefore(card, column.children[height + 1] ?? null);
    });
  }

  /** Long columns close up, face-down cards first, so that every rank stays in view. */
  #layOut() {
    if (!this.#step) return;
    const { columns } = this.#step.position;
    const room = this.table.clientHeight - parseFloat(getComputedStyle(this.table).paddingTop) - 6;
    const pitch = (this.table.clientWidth - 2) / columns.length;
    const width = Math.floor(
      Math.min(pitch - Math.max(2, pitch * 0.06), WIDEST_CARD, Math.max(room / 5.6, 40)),
    );
    const strip = Math.min(Math.max(width * 0.3, 19), 27);
    this.table.style.setProperty("--width", `${width}px`);
    this.table.style.setProperty("--gap", `${Math.min(pitch - width, width * 0.16)}px`);
    this.columns.forEach((column, index) => {
      const { down, up } = columns[index];
      const [spare, covered] = [room - width * CARD_SHAPE, Math.max(up.length - 1, 1)];
      const downStep = clamp(
        (spare - covered * strip) / Math.max(down.length, 1),
        3,
        Math.max(width * 0.12, 7),
      );
      const upStep = clamp(
        (spare - down.length * downStep) / covered,
        13,
        Math.max(strip * 1.15, 27),
      );
      column.style.setProperty("--strip", `${Math.min(strip, upStep + 1, width * 0.56)}px`);
      /** @type {HTMLElement[]} */ ([...column.children]).slice(1).forEach((card, height) => {
        const hidden = Math.min(height, down.length);
        card.style.top = `${hidden * downStep + (height - hidden) * upStep}px`;
      });
    });
  }
}

/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {string} className */
const newButton = (className) =>
  Object.assign(document.createElement("button"), { className, tabIndex: -1 });

function newColumn() {
  const column = Object.assign(document.createElement("div"), {
    className: "column",
    role: "group",
  });
  column.append(newButton("slot"));
  return column;
}

/** A face-down card's face never reaches the page. @param {HTMLElement} card @param {string | undefined} face */
function paint(card, face) {
  const turning = card.dataset.card === "" && !stillness.matches;
  card.dataset.card = face ?? "";
  card.dataset.suit = face?.[1] ?? "";
  card.ariaLabel = face ? cardName(face) : "face-down card";
  card.ariaHidden = face ? null : "true";
  card.replaceChildren();
  if (!face) return;
  const [corner, pip] = [document.createElement("span"), suitIcon(face[1])];
  corner.className = "corner";
  corner.append(face[0].replace("T", "10"), suitIcon(face[1]));
  pip.classList.add("pip");
  card.append(corner, pip);
  if (turning) card.animate({ scale: ["0 1", "1 1"] }, GLIDE);
}

/** @param {HTMLElement} card @param {DOMRect} from */
function glide(card, from) {
  for (const animation of card.getAnimations()) if (animation.id === "glide") animation.cancel();
  const to = card.getBoundingClientRect();
  const [across, down] = [from.x + from.width / 2 - to.x - to.width / 2, from.y - to.y];
  if (Math.abs(across) + Math.abs(down) < 1) return;
  const zIndex = Math.abs(across) < 1 ? {} : { zIndex: [100, 100] };
  card.animate(
    { transform: [`translate(${across}px, ${down}px)`, "none"], ...zIndex },
    { ...GLIDE, id: "glide" },
  );
}

/** @param {HTMLElement} card @param {DOMRect} from @param {HTMLElement} goal */
function flyAway(card, from, goal) {
  const to = goal.getBoundingClientRect();
  card.style.cssText = `left: ${from.x}px; top: ${from.y}px; --width: ${from.width}px; --strip: 18px`;
  card.className = "card leaving";
  card.inert = true;
  document.body.append(card);
  const transform = ["none", `translate(${to.x - from.x}px, ${to.y - from.y}px) scale(0.4)`];
  const remove = () => card.remove();
  card
    .animate({ transform, opacity: [1, 0.3] }, { duration: 380, easing: "ease-in" })
    .finished.then(remove, remove);
}
