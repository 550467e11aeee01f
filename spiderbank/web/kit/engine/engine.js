/**
 * The engine as callers see it. It checks each request, and hands it to a worker.
 * @import {GameName, HintOptions, HintReply, PositionData, SolveOptions, SolveReply, WinnableDeal} from "../types.js"
 * @import {Order, Outcome} from "./jobs.js"
 * @typedef {{send: (order: Order) => void, close: () => void}} Thread
 */

import { deal } from "../deals.js";
import { EngineError, checkChoice, checkFlag, checkInteger } from "../errors.js";
import { LastLine } from "../lines.js";
import { checkPosition, requireKnownCards } from "../positions.js";
import { checkRequest } from "../requests.js";
import { LIMITS } from "./built/limits.js";

/**
 * Starts the engine. It rejects with an `EngineError` where it cannot run.
 * @param {{worker?: boolean, signal?: AbortSignal}} [options]
 *   With `worker: false`, and in Node, it runs in short slices on the caller's own thread.
 */
export async function loadEngine({ worker = typeof Worker === "function", signal } = {}) {
  if (typeof WebAssembly !== "object") {
    throw new EngineError("WebAssembly is not available here", "unsupported");
  }
  return Engine.start(worker ? startWorker : startHere, signal);
}

/** @param {(outcome: Outcome) => void} report @param {(error: EngineError) => void} fail @returns {Promise<Thread>} */
async function startWorker(report, fail) {
  try {
    // Bundlers look for exactly this form.
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => report(data);
    worker.onerror = (event) => {
      event.preventDefault();
      if (event.message) fail(new EngineError(`the worker failed: ${event.message}`, "failed"));
      else fail(new EngineError("the engine's worker was blocked or did not load", "download"));
    };
    return { send: (order) => worker.postMessage(order), close: () => worker.terminate() };
  } catch (error) {
    throw new EngineError(`the engine's worker was refused: ${error}`, "unsupported");
  }
}

/** @param {(outcome: Outcome) => void} report @returns {Promise<Thread>} */
async function startHere(report) {
  const { takeOrders } = await import("./jobs.js").catch((error) => {
    throw new EngineError(`the engine did not load: ${error}`, "download");
  });
  return { send: takeOrders(report), close() {} };
}

export class Engine {
  /** @type {Thread | undefined} */
  #thread;
  /** @type {Map<number, {resolve: (value: any) => void, reject: (error: unknown) => void}>} */
  #waiting = new Map();
  #lastId = 0;
  #lastLine = new LastLine();

  /** Use `loadEngine`. @internal @param {typeof startWorker} startThread @param {AbortSignal} [signal] */
  static async start(startThread, signal) {
    const engine = new Engine();
    engine.#thread = await startThread(
      (outcome) => engine.#receive(outcome),
      (error) => engine.#shutDown(error),
    );
    try {
      await engine.#ask("load", [], signal);
    } catch (error) {
      engine.close();
      throw error;
    }
    return engine;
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
    const reply = await this.#ask("hint", [request, mode, budget], signal);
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
    return this.#ask("solve", [checked, limits], signal);
  }

  /**
   * The first deal from `seed` on that the solver wins. With no seed, it starts at a random one.
   * @param {GameName} game
   * @param {number} suits
   * @param {{seed?: number, relaxed?: boolean, signal?: AbortSignal}} [options]
   * @returns {Promise<WinnableDeal>}
   */
  async winnableDeal(game, suits, { seed, relaxed = false, signal } = {}) {
    seed ??= Math.floor(Math.random() * 2 ** 32);
    deal(game, suits, seed); // for its checks
    return this.#ask("winnableDeal", [game, suits, seed, checkFlag("relaxed", relaxed)], signal);
  }

  /** Frees the worker and its memory. Calls that are waiting, and later ones, reject. */
  close() {
    this.#shutDown(new EngineError("the engine is closed", "closed"));
  }

  /** @param {Order["job"]} job @param {unknown[]} args @param {AbortSignal} [signal] */
  async #ask(job, args, signal) {
    signal?.throwIfAborted();
    if (!this.#thread) throw new EngineError("the engine is closed", "closed");
    const id = ++this.#lastId;
    const abort = () => this.#stop(id, signal?.reason);
    signal?.addEventListener("abort", abort);
    try {
      return await new Promise((resolve, reject) => {
        this.#waiting.set(id, { resolve, reject });
        this.#thread?.send({ id, job, args });
      });
    } finally {
      this.#waiting.delete(id);
      signal?.removeEventListener("abort", abort);
    }
  }

  /** @param {Outcome} outcome */
  #receive({ id, value, fault }) {
    if (fault) this.#waiting.get(id)?.reject(new EngineError(fault.message, fault.code));
    else this.#waiting.get(id)?.resolve(value);
  }

  /** @param {number} id @param {unknown} reason */
  #stop(id, reason) {
    this.#waiting.get(id)?.reject(reason);
    this.#thread?.send({ id });
  }

  /** @param {EngineError} reason */
  #shutDown(reason) {
    for (const id of this.#waiting.keys()) this.#stop(id, reason);
    this.#thread?.close();
    this.#thread = undefined;
  }
}
