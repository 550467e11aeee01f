/**
 * The engine as callers see it. It checks each request, and hands it to a worker.
 * @import {EngineOptions, GameName, HintOptions, HintReply, PositionData, SolveOptions, SolveReply, StatedRules, WinnableDeal} from "../types.js"
 */

import { deal } from "../deals.js";
import { EngineError, checkChoice, checkFlag, checkInteger } from "../errors.js";
import { LastLine } from "../lines.js";
import { checkPosition, requireKnownCards } from "../positions.js";
import { checkRequest } from "../requests.js";
import { LIMITS } from "./built/limits.js";
import { Connection } from "./connection.js";
import { Files } from "./files.js";

const DOWNLOAD_MS = 30_000;

/**
 * Starts the engine. It rejects with an `EngineError` where it cannot run.
 * @param {EngineOptions} [options]
 */
export async function loadEngine({
  worker = typeof Worker === "function",
  files,
  timeout = DOWNLOAD_MS,
  signal,
} = {}) {
  if (typeof WebAssembly !== "object") {
    throw new EngineError("WebAssembly is not available here", "unsupported");
  }
  const connection = new Connection(new Files(files, timeout), worker);
  try {
    await connection.ask("load", [], signal);
  } catch (error) {
    connection.close();
    throw error;
  }
  return new Engine(connection);
}

export class Engine {
  #connection;
  #lastLine = new LastLine();

  /**
   * Use `loadEngine`. The type is spelled out, so that users' declarations reach nothing private.
   * @param {{ask(job: string, args: unknown[], signal?: AbortSignal): Promise<any>, close(): void}} connection
   */
  constructor(connection) {
    this.#connection = connection;
  }

  /**
   * Hints for `position` after `moves`. In solve mode, it follows its last line while that wins.
   * @param {PositionData} position
   * @param {HintOptions} [options]
   * @returns {Promise<HintReply>}
   */
  async hint(position, { mode = "fair", moves, budget, line, solution, signal } = {}) {
    mode = checkChoice("mode", mode, /** @type {const} */ (["fair", "peek", "solve"]));
    budget ??= mode === "solve" ? LIMITS.SOLVE_HINT_BUDGET : LIMITS.HINT_BUDGET;
    checkInteger("budget", budget, 0, LIMITS.MAX_BUDGET);
    const request = checkRequest(position, { moves, line, solution });
    if (mode === "solve") requireKnownCards(request.position, "solve mode");
    if (line === undefined) request.line = this.#lastLine.from(request.position) ?? null;
    const reply = await this.#connection.ask("hint", [request, mode, budget], signal);
    this.#lastLine.keep(request.start, request.moves, reply);
    return reply;
  }

  /**
   * Searches for a win or a proof of loss. `shorten` is how hard to work at a short win.
   * @param {PositionData} position
   * @param {SolveOptions} [options]
   * @returns {Promise<SolveReply>}
   */
  async solve(position, { budget, shorten, signal } = {}) {
    const limits = {
      budget: checkInteger("budget", budget ?? LIMITS.DEFAULT_BUDGET, 1, LIMITS.MAX_BUDGET),
      shorten: checkInteger("shorten", shorten ?? 0, 0, LIMITS.MAX_SHORTEN),
    };
    const checked = checkPosition(position);
    requireKnownCards(checked, "solving");
    return this.#connection.ask("solve", [checked, limits], signal);
  }

  /**
   * The first deal from `seed` on that the solver wins. With no seed, it starts at a random one.
   * @param {GameName} game
   * @param {number} suits
   * @param {{seed?: number, relaxed?: boolean, rules?: StatedRules, signal?: AbortSignal}} [options]
   * @returns {Promise<WinnableDeal>}
   */
  async winnableDeal(game, suits, { seed, relaxed = false, rules, signal } = {}) {
    seed ??= Math.floor(Math.random() * 2 ** 32);
    const opening = deal(game, suits, seed, { relaxed: checkFlag("relaxed", relaxed), rules });
    return this.#connection.ask("winnableDeal", [opening, seed], signal);
  }

  /** Frees the worker and its memory. Calls that are waiting, and later ones, reject. */
  close() {
    this.#connection.close();
  }
}
