/**
 * Who answers a question about the game: the site's service while it answers, and otherwise the engine on the device.
 * @import {Engine} from "../kit/index.js"
 * @import {HintReply} from "../kit/types.js"
 * @import {Library} from "./library.js"
 * @import {Session} from "./session.js"
 */

import { Client, EngineError, loadEngine } from "../kit/index.js";

/** For the service, and for the bank's solutions. */
const WAIT_MS = 6000;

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
    try {
      this.#engine ??= loadEngine();
      return await (await this.#engine).hint(deal.position, options);
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      // The next question starts a new engine, in case this one only failed to download.
      this.#engine?.then((engine) => engine.close()).catch(() => {});
      this.#engine = null;
      return null;
    }
  }

  /** It only improves the answer, so a slow or failed download does not prevent one. @param {Session["deal"]} deal */
  async #knownWin(deal) {
    const loading = this.#library.solution(deal).catch(() => null);
    /** @type {Promise<null>} */
    const deadline = new Promise((end) => setTimeout(end, WAIT_MS, null));
    return (await Promise.race([loading, deadline])) ?? undefined;
  }
}
