/**
 * The caller's side of the conversation with jobs.js, which runs in a worker or on this thread.
 * @import {Files} from "./files.js"
 * @import {Job, Order, Report} from "./jobs.js"
 * @typedef {{started: Promise<unknown>, send: (order: Order) => void, close: () => void}} Thread
 * @typedef {{resolve(value: any): void, reject(error: unknown): void, progress?(done: number): void}} Call
 */

import { EngineError } from "../errors.js";

export class Connection {
  #files;
  /** @type {Thread | undefined} */
  #thread;
  /** @type {Map<number, Call>} */
  #waiting = new Map();
  #lastId = 0;

  /** @param {Files} files @param {boolean} inWorker */
  constructor(files, inWorker) {
    this.#files = files;
    /** @param {Report} report */
    const receive = (report) => this.#receive(report);
    /** @param {EngineError} error */
    const fail = (error) => this.close(error);
    const thread = inWorker ? startWorker(files.folder, receive, fail) : startHere(receive);
    this.#thread = thread;
    files.inTime("the engine's script", () => thread.started).catch(fail);
  }

  /** @param {Job["job"]} job @param {object} request @param {AbortSignal} [signal] @param {Call["progress"]} [progress] */
  async ask(job, request, signal, progress) {
    signal?.throwIfAborted();
    if (!this.#thread) throw closed();
    const id = ++this.#lastId;
    const abort = () => this.#stop(id, signal?.reason);
    signal?.addEventListener("abort", abort);
    try {
      return await new Promise((resolve, reject) => {
        this.#waiting.set(id, { resolve, reject, progress });
        this.#thread?.send({ id, job, request });
      });
    } finally {
      this.#waiting.delete(id);
      signal?.removeEventListener("abort", abort);
    }
  }

  /** @param {EngineError} reason What the calls that are waiting reject with. */
  close(reason = closed()) {
    for (const id of this.#waiting.keys()) this.#stop(id, reason);
    this.#files.stop?.(reason.message);
    this.#thread?.close();
    this.#thread = undefined;
  }

  /** @param {Report} report */
  async #receive(report) {
    if ("wants" in report) {
      const file = await this.#files
        .read(report.wants)
        .catch(({ message, code }) => ({ message, code }));
      return this.#thread?.send({ file });
    }
    const { id, value, progress, fault } = report;
    const call = this.#waiting.get(id);
    if (fault) call?.reject(new EngineError(fault.message, fault.code));
    else if (progress === undefined) call?.resolve(value);
    else call?.progress?.(progress);
  }

  /** @param {number} id @param {unknown} reason */
  #stop(id, reason) {
    this.#waiting.get(id)?.reject(reason);
    this.#thread?.send({ stop: id });
  }
}

const closed = () => new EngineError("the engine is closed", "closed");

/**
 * @param {string | undefined} folder
 * @param {(report: Report) => void} receive
 * @param {(error: EngineError) => void} fail
 * @returns {Thread}
 */
function startWorker(folder, receive, fail) {
  try {
    const worker = folder
      ? new Worker(`${folder}/worker.js`, { type: "module" })
      : new Worker(new URL("./worker.js", import.meta.url), { type: "module" }); // bundlers look for exactly this form
    worker.onmessage = ({ data }) => receive(data);
    const started = new Promise((resolve, reject) => {
      worker.addEventListener("message", resolve);
      worker.onerror = (event) => {
        event.preventDefault();
        if (event.message) fail(new EngineError(`the worker failed: ${event.message}`, "failed"));
        else reject("the worker was blocked or not found");
      };
    });
    return { started, send: (order) => worker.postMessage(order), close: () => worker.terminate() };
  } catch (error) {
    throw new EngineError(`the engine's worker was refused: ${error}`, "unsupported");
  }
}

/** @param {(report: Report) => void} receive @returns {Thread} */
function startHere(receive) {
  const started = import("./jobs.js").then(({ takeOrders }) => takeOrders(receive));
  // A failure to start is reported through `started`.
  return {
    started,
    send: (order) =>
      void started.then(
        (take) => take(order),
        () => {},
      ),
    close() {},
  };
}
