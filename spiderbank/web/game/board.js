/**
 * Draws the table, and says what lies where.
 * @import {Step} from "./session.js"
 * @import {Scene} from "./transition.js"
 * @typedef {{column: number, count: number}} Spot The top `count` cards of a column, which counts from 1.
 */

import { runLength } from "../kit/index.js";
import { byId, create, plural } from "./dom.js";
import { paint } from "./faces.js";
import { cardSizes, cardTops, isFolded } from "./layout.js";
import { clearAir, glide, isStill } from "./motion.js";
import { dealOut, moveCards } from "./transition.js";

/** Above the cards, for the columns' numbers, and below them. */
const HEAD_ROOM = 17;
const FOOT_ROOM = 6;
const SMALL_CARD = 64;

export class Board {
  table = byId("table");
  /** @type {Map<number, HTMLElement>} */
  #cards = new Map();
  /** @type {Step | null} */
  #step = null;
  /** For each column, how far each card lies below the first. @type {number[][]} */
  #tops = [];
  #sizes = cardSizes(0, 0, 1);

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
    clearAir();
  }

  /** @param {Step} step @param {boolean} jumps Whether to show no motion. */
  show(step, jumps) {
    const moves = !jumps && !isStill();
    if (jumps) this.#stopMotion();
    const before = this.#step && moves ? this.#scene(this.#step) : null;
    const seen = new Map(
      [...(before?.cards ?? [])].map(([id, { element }]) => [id, element.getBoundingClientRect()]),
    );
    this.#step = step;
    while (this.columns.length < step.ids.length) this.#addColumn();
    const staying = new Set(step.ids.flat());
    for (const [id, card] of this.#cards) {
      if (staying.has(id)) continue;
      this.#cards.delete(id);
      card.remove();
    }
    this.columns.forEach((column, index) => this.#fill(column, index + 1, step));
    this.#layOut();
    if (!moves) return;
    const foot = this.table.getBoundingClientRect().bottom;
    if (before) moveCards(before, seen, this.#scene(step), { ...this.#sizes, foot });
    else dealOut(this.#scene(step));
  }

  /** Holds cards away from their place. @param {Spot} spot @param {number} across @param {number} down */
  drag(spot, across, down) {
    for (const card of this.elements(spot)) {
      for (const animation of card.getAnimations()) animation.cancel();
      card.classList.add("dragged");
      card.style.transform = `translate(${across}px, ${down}px)`;
    }
    this.elements(spot)[0].previousElementSibling?.classList.add("bared");
  }

  /** Lets go of any cards that are still held. */
  release() {
    for (const card of this.#cards.values()) {
      card.classList.remove("bared");
      if (!card.classList.contains("dragged")) continue;
      const held = card.getBoundingClientRect();
      card.classList.remove("dragged");
      card.style.transform = "";
      if (!isStill()) glide(card, held, card.getBoundingClientRect());
    }
  }

  /** Whether a column has face-up cards that are too closely packed to read. @param {number} column */
  hasFold(column) {
    return this.columns[column - 1].querySelector(".buried.folded") !== null;
  }

  /** The elements of a spot, head first. An empty column gives its slot. @param {Spot} spot */
  elements({ column, count }) {
    return /** @type {HTMLElement[]} */ (
      [...this.columns[column - 1].children].slice(-Math.max(count, 1))
    );
  }

  /** On a column's top card and below its rank, once it has landed. @param {number} column */
  pointOn(column) {
    const lane = this.columns[column - 1].getBoundingClientRect();
    const depth = (this.#tops[column - 1].at(-1) ?? 0) + this.#sizes.height * 0.7;
    return { x: lane.x + lane.width / 2, y: lane.y + HEAD_ROOM + depth };
  }

  /** The spot that an element shows. Its count is 0 off the cards. @param {EventTarget | null} target */
  spotOf(target) {
    const column = target instanceof Element ? target.closest(".column") : null;
    if (!column) return null;
    const card = /** @type {Element} */ (target).closest(".card");
    const count = card ? column.children.length - [...column.children].indexOf(card) : 0;
    return { column: this.columns.indexOf(/** @type {HTMLElement} */ (column)) + 1, count };
  }

  /** The spot that was pressed. Cards still in flight count as where they will land. @param {PointerEvent} event */
  spotUnder({ target, clientX, clientY }) {
    if (this.table.getAnimations({ subtree: true }).length === 0) return this.spotOf(target);
    const lanes = this.columns.map((column) => column.getBoundingClientRect());
    const index = lanes.findIndex(({ left, right }) => left <= clientX && clientX <= right);
    if (index < 0) return null;
    const [tops, depth] = [this.#tops[index], clientY - lanes[index].top - HEAD_ROOM];
    const isOnCards = depth >= 0 && depth <= (tops.at(-1) ?? -Infinity) + this.#sizes.height;
    const count = isOnCards ? tops.filter((top) => top > depth).length + 1 : 0;
    return { column: index + 1, count };
  }

  /** Gives a class to these spots' cards and no others. @param {string} name @param {Spot[]} spots */
  mark(name, spots) {
    for (const element of this.table.querySelectorAll(`.${name}`)) element.classList.remove(name);
    for (const element of spots.flatMap((spot) => this.elements(spot))) element.classList.add(name);
  }

  #stopMotion() {
    for (const animation of this.table.getAnimations({ subtree: true })) animation.cancel();
    clearAir();
  }

  #addColumn() {
    const column = create("div", { className: "column" });
    column.setAttribute("role", "group");
    column.dataset.number = String(this.columns.length + 1);
    column.append(create("button", { className: "slot", tabIndex: -1 }));
    this.table.append(column);
  }

  /** @param {HTMLElement} column @param {number} number @param {Step} step */
  #fill(column, number, { position, ids }) {
    const { down, up } = position.columns[number - 1];
    const slot = /** @type {HTMLElement} */ (column.children[0]);
    column.setAttribute("aria-label", `Column ${number}, ${plural(down.length, "card")} face down`);
    slot.setAttribute("aria-label", `Empty column ${number}`);
    slot.hidden = up.length > 0;
    const firstMovable = down.length + up.length - runLength(up);
    ids[number - 1].forEach((id, height) => {
      const card = this.#cards.get(id) ?? create("button", { tabIndex: -1 });
      this.#cards.set(id, card);
      const face = up[height - down.length];
      if (card.dataset.card !== (face ?? "")) paint(card, face);
      card.className = `card ${face ? (height >= firstMovable ? "movable" : "buried") : "down"}`;
      card.style.transform = "";
      if (column.children[height + 1] !== card)
        column.insertBefore(card, column.children[height + 1] ?? null);
    });
  }

  #layOut() {
    if (!this.#step) return;
    const { columns } = this.#step.position;
    const room = this.table.clientHeight - HEAD_ROOM - FOOT_ROOM;
    const sizes = (this.#sizes = cardSizes(this.table.clientWidth - 4, room, columns.length));
    for (const [name, pixels] of Object.entries({ ...sizes, head: HEAD_ROOM }))
      document.body.style.setProperty(`--${name}`, `${pixels}px`);
    document.body.classList.toggle("small-cards", sizes.width < SMALL_CARD);
    this.#tops = columns.map((column) => cardTops(column, sizes));
    this.#step.ids.forEach((ids, index) =>
      ids.forEach((id, height) => {
        const [{ style, classList }, tops] = [this.#card(id), this.#tops[index]];
        const showing = (tops[height + 1] ?? Infinity) - tops[height];
        style.top = `${HEAD_ROOM + tops[height]}px`;
        style.setProperty("--showing", `${Math.min(showing, sizes.height)}px`);
        classList.toggle("folded", isFolded(showing));
      }),
    );
  }

  /** @param {number} id */
  #card(id) {
    return /** @type {HTMLElement} */ (this.#cards.get(id));
  }

  /** Each card as it is laid out now. @param {Step} step @returns {Scene} */
  #scene(step) {
    const { width, gap } = this.#sizes;
    const cards = new Map();
    this.columns.forEach((column, index) => {
      const lane = column.getBoundingClientRect();
      step.ids[index].forEach((id, height) => {
        const element = this.#card(id);
        const box = {
          x: lane.x + gap / 2,
          y: lane.y + HEAD_ROOM + this.#tops[index][height],
          width,
        };
        cards.set(id, { element, face: element.dataset.card || undefined, box });
      });
    });
    return { step, cards };
  }
}
