/**
 * The engine as callers see it. It checks each request, and hands it to a worker.
 * @import {EngineOptions, GameName, HintOptions, HintReply, PositionData, Review, ReviewOptions,
 *   SolveOptions, SolveReply, StatedRules, WinnableDeal} from "../types.js"
 */

import { deal } from "../deals.js";
import { EngineError, InputError, checkChoice, checkFlag, checkInteger } from "../errors.js";
import { LastLine } from "../lines.js";
import { checkPosition, requireKnownCards } from "../positions.js";
import { checkRequest } from "../requests.js";
import { speaker } from "../wording.js";
import { LIMITS } from "./built/games.js";
import { Connection } from "./connection.js";
import { Files } from "./files.js";

const DOWNLOAD_MS = 30_000;
const MEGABYTES = { least: 4, usual: 256, most: 2000 };
const SEEDS_TRIED = 1000;

/**
 * Starts the engine. It rejects with an `EngineError` where it cannot run.
 * @param {EngineOptions} [options]
 */
export async function loadEngine({
  worker = typeof Worker === "function",
  files,
  memory = MEGABYTES.usual,
  timeout = DOWNLOAD_MS,
  signal,
} = {}) {
  if (typeof WebAssembly !== "object") {
    throw new EngineError("WebAssembly is not available here", "unsupported");
  }
  const mostBytes = 1e6 * checkInteger("memory (in MB)", memory, MEGABYTES.least, MEGABYTES.most);
  const connection = new Connection(new Files(files, timeout), worker);
  try {
    await connection.ask("load", { mostBytes }, signal);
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
   * @param {{ask(job: string, request: object, signal?: AbortSignal,
   *   progress?: (done: number) => void): Promise<any>, close(): void}} connection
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
  async hint(position, { mode = "fair", moves, budget, line, solution, wording, signal } = {}) {
    mode = checkChoice("mode", mode, /** @type {const} */ (["fair", "peek", "solve"]));
    const { present, ...request } = checkRequest(position, { moves, line, solution });
    if (mode === "solve") requireKnownCards(present, "solve mode");
    if (line === undefined) request.line = this.#lastLine.from(present) ?? null;
    const [say, asked] = [speaker(wording), { ...request, mode, budget: checkBudget(budget, 0) }];
    const reply = await this.#connection.ask("hint", asked, signal);
    this.#lastLine.keep(request.position, request.moves, reply);
    for (const hint of reply.hints) hint.text = say(hint.text, hint);
    reply.message &&= say(reply.message, reply);
    return reply;
  }

  /**
   * Where the game that `moves` played from `opening` went wrong.
   * @param {PositionData} opening
   * @param {ReviewOptions} [options]
   * @returns {Promise<Review>}
   */
  async review(opening, { moves, budget, solution, wording, progress, signal } = {}) {
    const request = checkRequest(opening, { moves, solution });
    if (progress !== undefined && typeof progress !== "function") {
      throw new InputError("progress must be a function");
    }
    const [say, asked] = [speaker(wording), { ...request, budget: checkBudget(budget, 0) }];
    const reply = await this.#connection.ask("review", asked, signal, progress);
    for (const { better } of reply.mistakes) better.text = say(better.text, better);
    return reply;
  }

  /**
   * Searches for a win or a proof of loss. `shorten` is how hard to work at a short win.
   * @param {PositionData} position
   * @param {SolveOptions} [options]
   * @returns {Promise<SolveReply>}
   */
  async solve(position, { budget, shorten, signal } = {}) {
    const request = {
      budget: checkBudget(budget, 1),
      shorten: checkInteger("shorten", shorten ?? 0, 0, LIMITS.MAX_SHORTEN),
      position: checkPosition(position),
    };
    requireKnownCards(request.position, "solving");
    return this.#connection.ask("solve", request, signal);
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
    const position = deal(game, suits, seed, { relaxed: checkFlag("relaxed", relaxed), rules });
    const request = { position, seed, tries: SEEDS_TRIED };
    const found = await this.#connection.ask("winnableDeal", request, signal);
    if (found) return found;
    throw new InputError(
      `none of the ${SEEDS_TRIED} deals of this game from seed ${seed} on was won`,
    );
  }

  /** Frees the worker and its memory. Calls that are waiting, and later ones, reject. */
  close() {
    this.#connection.close();
  }
}

/** With none, the engine takes the usual one for the request. @param {unknown} budget @param {number} least */
const checkBudget = (budget, least) =>
  budget === undefined || budget === null
    ? null
    : checkInteger("budget", budget, least, LIMITS.MAX_BUDGET);
