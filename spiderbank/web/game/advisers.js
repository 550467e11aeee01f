/**
 * Who answers a question about the game: the site's service while it answers, and otherwise the engine on the device.
 * @import {Engine} from "../kit/index.js"
 * @import {HintReply, Position} from "../kit/types.js"
 * @import {Library} from "./library.js"
 * @import {Session} from "./session.js"
 */

import { Client, EngineError, loadEngine } from "../kit/index.js";

/** For the service, and for the bank's solutions. */
const WAIT_MS = 6000;

/** For the engine, whose files come from the host until the site has its offline copy. */
const ENGINE_WAIT_MS = 10_000;

/** Null if it takes longer. @template T @param {number} time @param {Promise<T>} promise @returns {Promise<T | null>} */
const within = (time, promise) =>
  Promise.race([promise, new Promise((end) => setTimeout(end, time, null))]);

export class Advisers {
  #library;
  #client;
  /** @type {Promise<Engine> | null} */
  #engine = null;

  /** @param {Library} library */
  constructor(library) {
    const { service } = (this.#library = library);
    this.#client = service
      ? new Client(new URL(service, location.href), { timeout: WAIT_MS })
      : null;
  }

  /**
   * Null if neither can answer.
   * @param {Session} session
   * @param {"fair" | "solve"} mode
   * @param {AbortSignal} signal
   * @returns {Promise<HintReply | null>}
   */
  async consult({ deal, moves }, mode, signal) {
    const played = [...moves];
    const solution = mode === "solve" ? await this.#knownWin(deal) : undefined;
    const options = { mode, moves: played, solution, signal };
    const served = await this.#client?.hint(deal.position, options).catch(() => null);
    if (served) return served;
    signal.throwIfAborted();
    return this.#withEngine(deal.position, signal, (engine) => engine.hint(deal.position, options));
  }

  /**
   * Null if neither can give one.
   * @param {Session} session
   * @param {AbortSignal} signal
   * @param {(share: number) => void} progress
   */
  async review({ deal, moves }, signal, progress) {
    const options = { moves: [...moves], solution: await this.#knownWin(deal), signal };
    // The engine comes first, since it tells its progress.
    const review = await this.#withEngine(deal.position, signal, (engine) =>
      engine.review(deal.position, { ...options, progress }),
    );
    return review ?? (await this.#client?.review(deal.position, options).catch(() => null)) ?? null;
  }

  /**
   * Null if the engine fails, or its files do not arrive in time.
   * @template T
   * @param {Position} position
   * @param {AbortSignal} signal
   * @param {(engine: Engine) => Promise<T>} request
   */
  async #withEngine(position, signal, request) {
    const loading = (this.#engine ??= loadEngine());
    try {
      // The least of questions makes it fetch all that this game needs.
      const readying = loading.then((engine) => engine.hint(position, { budget: 1, signal }));
      if (await within(ENGINE_WAIT_MS, readying)) return await request(await loading);
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
    }
    // The next question starts a new engine, in case this one only failed to download.
    loading.then((engine) => engine.close()).catch(() => {});
    if (this.#engine === loading) this.#engine = null;
    return null;
  }

  /** It only improves the answer, so a slow or failed download does not prevent one. @param {Session["deal"]} deal */
  async #knownWin(deal) {
    const loading = this.#library.solution(deal).catch(() => null);
    return (await within(WAIT_MS, loading)) ?? undefined;
  }
}
