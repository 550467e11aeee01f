/**
 * The chance through a game, as a graph that is also a slider.
 * @import {Moment} from "./commentary.js"
 */

import { byId, create, svg } from "./dom.js";

/** A tap this near to a moment is meant for it. */
const SNAP_PIXELS = 12;

export class Graph {
  element = byId("graph");
  #length = 1;
  /** @type {number[] | null} */
  #chances = null;
  /** @type {Moment[]} */
  #moments = [];

  /** @param {(played: number) => void} seek Shows the table after that many moves. */
  constructor(seek) {
    const { element } = this;
    /** @param {PointerEvent} event @param {Moment[]} magnets */
    const follow = ({ clientX }, magnets) => {
      const { left, width } = element.getBoundingClientRect();
      const place = ((clientX - left) / width) * this.#length;
      const [nearest] = magnets
        .map(({ number }) => number - 1)
        .filter((played) => (Math.abs(played - place) / this.#length) * width < SNAP_PIXELS)
        .sort((first, second) => Math.abs(first - place) - Math.abs(second - place));
      seek(nearest ?? Math.round(place));
    };
    let pressedAt = NaN;
    element.onpointerdown = (event) => {
      element.setPointerCapture(event.pointerId);
      pressedAt = event.clientX;
      follow(event, this.#moments);
    };
    element.onpointermove = (event) => {
      const isSlip = Math.abs(event.clientX - pressedAt) < SNAP_PIXELS / 3;
      if (!element.hasPointerCapture(event.pointerId) || isSlip) return;
      pressedAt = NaN;
      follow(event, []);
    };
  }

  /**
   * @param {string[]} moves
   * @param {number[] | null} chances One more than the moves, or none for a game that is not calibrated.
   * @param {Moment[]} moments
   * @param {number | null} lostAfter The moves after which the game is proved lost.
   */
  draw(moves, chances, moments, lostAfter) {
    [this.#length, this.#chances, this.#moments] = [moves.length, chances, moments];
    const points = (chances ?? []).map((chance, played) => `${played},${1 - chance}`).join(" ");
    const deals = moves.map((move, played) => (move === "deal" ? `M${played} 0v1` : ""));
    const lost = lostAfter ?? moves.length;
    const frame = { viewBox: `0 0 ${moves.length} 1`, preserveAspectRatio: "none" };
    const plot = svg(
      "svg",
      frame,
      svg("rect", { class: "lost", x: lost, width: moves.length - lost, height: 1 }),
      svg("path", { class: "rules", d: `M0 .5H${moves.length}${deals.join("")}` }),
      svg("polygon", { class: "area", points: `0,1 ${points} ${moves.length},1` }),
      svg("polyline", { class: "line", points }),
    );
    const marks = moments.map(({ number, kind }) =>
      this.#placed(create("i", { className: `mark ${kind}` }), number - 1),
    );
    byId("plot").replaceChildren(plot, ...marks);
    this.element.classList.toggle("bare", !chances);
    this.element.setAttribute("aria-valuemax", String(moves.length));
  }

  /** @param {number} played @param {string} inWords */
  point(played, inWords) {
    this.#placed(byId("cursor"), played);
    this.element.setAttribute("aria-valuenow", String(played));
    this.element.setAttribute("aria-valuetext", inWords);
  }

  /** @param {HTMLElement} element @param {number} played */
  #placed(element, played) {
    element.style.setProperty("--across", `${(100 * played) / this.#length}%`);
    element.style.setProperty("--down", `${100 * (1 - (this.#chances?.[played] ?? 0.5))}%`);
    return element;
  }
}
