/** Finding the engine's files and getting their bytes. @import {EngineOptions} from "../types.js" */

import { EngineError, InputError, checkInteger, quote } from "../errors.js";
import { URLS } from "./built/urls.js";

const LONGEST_TIMER = 2 ** 31 - 1;
const ADVICE = "If a bundler moved the kit, tell loadEngine where its `files` are";

export class Files {
  #give;
  #timeout;
  /** Ends the download in progress. @type {((cause: string) => void) | undefined} */
  stop;

  /** @param {EngineOptions["files"]} source @param {number} timeout */
  constructor(source, timeout) {
    this.#timeout = checkInteger("timeout", timeout, 1, LONGEST_TIMER);
    if (typeof source === "function") this.#give = source;
    else if (typeof source === "string" || source instanceof URL) {
      /** The kit's `engine` folder, if the caller said where that is. */
      this.folder = `${String(source).replace(/\/$/, "")}/engine`;
    } else if (source !== undefined) {
      throw new InputError(`files must be a folder or a function, not ${quote(source)}`);
    }
  }

  /** @param {string} name @returns {Promise<Uint8Array<ArrayBuffer>>} */
  async read(name) {
    const give = this.#give;
    const bytes = await this.inTime(name, async (signal) => {
      if (give) return give(name);
      return download(this.folder ? `${this.folder}/built/${name}` : `${URLS[name]()}`, signal);
    });
    return new Uint8Array(bytes);
  }

  /**
   * What `load` gives, unless it fails or passes the deadline.
   * @template T
   * @param {string} name
   * @param {(signal: AbortSignal) => Promise<T>} load
   * @returns {Promise<T>}
   */
  async inTime(name, load) {
    const stopper = new AbortController();
    let timer;
    /** @type {Promise<never>} */
    const stopped = new Promise((_, reject) => {
      this.stop = reject;
      timer = setTimeout(reject, this.#timeout, `it took over ${this.#timeout} ms`);
    });
    try {
      return await Promise.race([load(stopper.signal), stopped]);
    } catch (error) {
      const advice = this.#give || this.folder ? "" : `. ${ADVICE}`;
      throw new EngineError(`${name} did not load: ${error}${advice}`, "download");
    } finally {
      clearTimeout(timer);
      stopper.abort();
    }
  }
}

/** From a web server or, in Node, from the disk. @param {string} place @param {AbortSignal} signal */
async function download(place, signal) {
  const isFileUrl = place.startsWith("file:");
  const isPath = !place.includes("://") && !("location" in globalThis);
  if ((isFileUrl || isPath) && "process" in globalThis) {
    const module = "node:fs/promises"; // a variable, so that bundlers leave it alone
    const { readFile } = await import(/* @vite-ignore */ /* webpackIgnore: true */ module);
    return readFile(isFileUrl ? new URL(place) : place);
  }
  const response = await fetch(place, { signal });
  // An app's own scheme in an iOS web view may answer with no status. The bytes are checked anyway.
  if (!response.ok && response.status !== 0)
    throw new Error(`status ${response.status} from ${place}`);
  return response.arrayBuffer();
}
