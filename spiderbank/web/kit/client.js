/**
 * A client for the service.
 * @import {GameName, HintOptions, HintReply, Position, PositionData, Review, ReviewOptions,
 *   SolveOptions, SolveReply, StatedRules, Tier} from "./types.js"
 */

import { InputError } from "./errors.js";
import { LastLine } from "./lines.js";
import { splitMoves } from "./notation.js";
import { checkPosition } from "./positions.js";
import { replay } from "./rules.js";

const LONGEST_TIMER = 2 ** 31 - 1;

/** `status` is the HTTP status, or 0 if the service did not answer. */
export class ServiceError extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.name = "ServiceError";
    this.status = status;
  }
}

export class Client {
  #url;
  #timeout;
  #lastLine = new LastLine();

  /** @param {string | URL} url @param {{timeout?: number}} [options] The timeout is in milliseconds. */
  constructor(url, { timeout = 15_000 } = {}) {
    this.#url = String(url).replace(/\/$/, "");
    this.#timeout = timeout;
  }

  /** @returns {Promise<{status: string, version: string}>} */
  health() {
    return this.#call("health", {});
  }

  /**
   * @param {GameName} game
   * @param {number} suits
   * @param {number} seed
   * @param {{relaxed?: boolean, rules?: StatedRules}} [options]
   * @returns {Promise<Position>}
   */
  deal(game, suits, seed, { relaxed, rules } = {}) {
    return this.#call("v1/deal", { game, suits, seed, relaxed, rules: JSON.stringify(rules) });
  }

  /**
   * @param {GameName} game
   * @param {number} suits
   * @param {{tier?: Tier, date?: string}} [options]
   * @returns {Promise<{seed: number, tier: Tier, grade: number, position: Position, solution: string}>}
   */
  pick(game, suits, options = {}) {
    return this.#call("v1/pick", { game, suits, ...options });
  }

  /** @param {PositionData} position @param {SolveOptions} [options] @returns {Promise<SolveReply>} */
  solve(position, { signal, ...options } = {}) {
    return this.#call("v1/solve", options, position, signal);
  }

  /**
   * Hints for `position` after `moves`. In solve mode, the rest of the last line is passed back.
   * @param {PositionData} position
   * @param {Omit<HintOptions, "wording">} [options]
   * @returns {Promise<HintReply>}
   */
  async hint(position, { mode = "fair", moves = [], budget, line, solution, signal } = {}) {
    const played = [...splitMoves(moves)];
    const game = mode === "solve" ? followed(position, played) : null;
    if (game && line === undefined) line = this.#lastLine.from(game.present);
    const body = { ...position, moves: played, line, solution };
    const reply = await this.#call("v1/hint", { mode, budget }, body, signal);
    if (game) this.#lastLine.keep(game.start, played, reply);
    return reply;
  }

  /**
   * Where the game that `moves` played from `opening` went wrong.
   * @param {PositionData} opening
   * @param {Omit<ReviewOptions, "wording" | "progress">} [options]
   * @returns {Promise<Review>}
   */
  review(opening, { moves = [], budget, solution, signal } = {}) {
    return this.#call("v1/review", { budget }, { ...opening, moves, solution }, signal);
  }

  /** @param {string} route @param {object} query @param {object} [body] @param {AbortSignal} [signal] */
  async #call(route, query, body, signal) {
    signal?.throwIfAborted();
    const given = Object.entries(query).filter(
      ([, value]) => value !== undefined && value !== null,
    );
    const post = {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    };
    const stopper = new AbortController();
    const stop = () => stopper.abort();
    const timer = setTimeout(stop, Math.min(this.#timeout, LONGEST_TIMER));
    signal?.addEventListener("abort", stop);
    const response = await fetch(`${this.#url}/${route}?${new URLSearchParams(given)}`, {
      signal: stopper.signal,
      ...(body && post),
    }).catch(() => null);
    const data = await response?.json().catch(() => null);
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
    signal?.throwIfAborted();
    if (!response) throw new ServiceError("the service did not answer", 0);
    if (response.ok && data) return data;
    throw new ServiceError(
      data?.error ?? `the service answered ${response.status} without JSON`,
      response.status,
    );
  }
}

/**
 * Null if the kit cannot read the game. The service reads more forms, and has the last word.
 * @param {PositionData} position
 * @param {string[]} moves
 */
function followed(position, moves) {
  try {
    const start = checkPosition(position);
    return { start, present: replay(start, moves) };
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}
