/**
 * The engine's side of the `Connection`: one job at a time, each of which can stop.
 * @typedef {{message: string, code: EngineError["code"]}} Fault
 * @typedef {{id: number, job: keyof typeof JOBS, request: any}} Job
 * @typedef {Job | {stop: number} | {file: Uint8Array<ArrayBuffer> | Fault}} Order
 * @typedef {{id: number, value?: any, progress?: number, fault?: Fault} | {wants: string}} Report
 *   The caller's side fetches each file that the engine `wants`, since only it may know how.
 */

import { EngineError } from "../errors.js";
import { checkKnownAnswer, hint, review, solve, winnableDeal } from "./answers.js";
import { Kernel } from "./kernel.js";

const JOBS = { load: checkKnownAnswer, hint, review, solve, winnableDeal };
const MS_BETWEEN_TURNS = 15;

/** Lets waiting messages in. A timer would do too, but browsers delay those. */
const giveTurn = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });

/** @param {(report: Report) => void} report @returns {(order: Order) => void} */
export function takeOrders(report) {
  /** @type {Kernel | undefined} */
  let kernel;
  let queue = Promise.resolve();
  let lastTurn = performance.now();
  const wanted = new Set();
  /** @type {(file: Uint8Array<ArrayBuffer> | Fault) => void} */
  let deliver;

  /** @param {string} name @returns {Promise<Uint8Array<ArrayBuffer>>} */
  const read = (name) =>
    new Promise((resolve, reject) => {
      deliver = (file) =>
        "code" in file ? reject(new EngineError(file.message, file.code)) : resolve(file);
      report({ wants: name });
    });

  /** @param {Job} job */
  async function run({ id, job, request }) {
    const pause = async (progress = 0) => {
      if (performance.now() - lastTurn >= MS_BETWEEN_TURNS) {
        report({ id, progress });
        await giveTurn();
        lastTurn = performance.now();
      }
      if (!wanted.has(id)) throw new Error("stopped");
    };
    try {
      await pause();
      kernel ??= await Kernel.load(read, request.mostBytes); // the first job is `load`
      report({ id, value: await JOBS[job]({ kernel, pause }, request) });
    } catch (error) {
      const { message, code } =
        error instanceof EngineError
          ? error
          : new EngineError(`the engine failed: ${error}`, "failed");
      report({ id, fault: { message, code } });
    }
    wanted.delete(id);
  }

  return (order) => {
    if ("stop" in order) return void wanted.delete(order.stop);
    if ("file" in order) return deliver(order.file);
    wanted.add(order.id);
    queue = queue.then(() => run(order));
  };
}
