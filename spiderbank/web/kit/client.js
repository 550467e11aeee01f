/** A client for the service. @import {GameName, HintReply, Position, Tier} from "./types.js" */

import { splitMoves } from "./notation.js";
import { play, positionKey, replay } from "./rules.js";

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
  /** The rest of the last winning line, from each position on it. @type {Map<string, string>} */
  #lines = new Map();

  /** @param {string | URL} url @param {{timeout?: number}} [options] The timeout is in milliseconds. */
  constructor(url, { timeout = 15_000 } = {}) {
    this.#url = String(url).replace(/\/$/, "");
    this.#timeout = timeout;
  }

  /** @returns {Promise<{status: string, version: string}>} */
  health() {
    return this.#call("health", {});
  }

  /** @param {GameName} game @param {number} suits @param {number} seed @returns {Promise<Position>} */
  deal(game, suits, seed) {
    return this.#call("v1/deal", { game, suits, seed });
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

  /**
   * @param {Position} position
   * @param {{budget?: number, shorten?: number}} [options]
   * @returns {Promise<{verdict: "won" | "lost" | "unknown", solution: string | null, nodes: number}>}
   */
  solve(position, options = {}) {
    return this.#call("v1/solve", options, position);
  }

  /**
   * Hints for `position` after `moves`. In solve mode, the rest of the last line is passed back.
   * @param {Position} position
   * @param {{mode?: "fair" | "peek" | "solve", moves?: string | string[], budget?: number}} [options]
   * @returns {Promise<HintReply>}
   */
  async hint(position, { mode = "fair", moves = [], budget } = {}) {
    const played = splitMoves(moves);
    const present = mode === "solve" ? replay(position, played) : null;
    const line = present ? this.#lines.get(positionKey(present)) : undefined;
    /** @type {HintReply} */
    const reply = await this.#call(
      "v1/hint",
      { mode, budget },
      { ...position, moves: played, line },
    );
    if (present && reply.line) this.#remember(present, reply.line);
    if (reply.undo && reply.undo_line) {
      this.#remember(replay(position, played.slice(0, -reply.undo)), reply.undo_line);
    }
    return reply;
  }

  /** @param {Position} position @param {string} line */
  #remember(position, line) {
    this.#lines.clear();
    splitMoves(line).forEach((move, index, moves) => {
      this.#lines.set(positionKey(position), moves.slice(index).join(" "));
      position = play(position, move);
    });
  }

  /** @param {string} route @param {object} query @param {object} [body] */
  async #call(route, query, body) {
    const given = Object.entries(query).filter(
      ([, value]) => value !== undefined && value !== null,
    );
    const post = {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    };
    let response;
    try {
      response = await fetch(`${this.#url}/${route}?${new URLSearchParams(given)}`, {
        signal: AbortSignal.timeout(this.#timeout),
        ...(body && post),
      });
    } catch {
      throw new ServiceError("the service did not answer", 0);
    }
    const data = await response.json().catch(() => null);
    if (response.ok && data) return data;
    throw new ServiceError(
      data?.error ?? `the service answered ${response.status} without JSON`,
      response.status,
    );
  }
}
