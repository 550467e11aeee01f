/**
 * The engine's side of the conversation with `Engine`: one job at a time, each of which can stop.
 * @typedef {{id: number, job?: keyof typeof JOBS, args?: unknown[]}} Order With no `job`, it stops one.
 * @typedef {{id: number, value?: any, fault?: {message: string, code: EngineError["code"]}}} Outcome
 * @typedef {{kernel: Kernel, pause: () => Promise<void>}} Run
 *   `pause` is awaited between slices of search, and stops one by throwing.
 */

import { EngineError } from "../errors.js";
import { answer } from "../hints/answer.js";
import { Kernel } from "./kernel.js";
import { solve, winnableDeal } from "./solve.js";

const JOBS = { load: async () => null, hint: answer, solve, winnableDeal };
const MS_BETWEEN_TURNS = 15;

/** Lets waiting messages in. A timer would do too, but browsers delay those. */
const giveTurn = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });

/** @param {(outcome: Outcome) => void} report @returns {(order: Order) => void} */
export function takeOrders(report) {
  /** @type {Kernel | undefined} */
  let kernel;
  let queue = Promise.resolve();
  let lastTurn = performance.now();
  const wanted = new Set();

  /** @param {Required<Order>} order */
  async function run({ id, job, args }) {
    const pause = async () => {
      if (performance.now() - lastTurn >= MS_BETWEEN_TURNS) {
        await giveTurn();
        lastTurn = performance.now();
      }
      if (!wanted.has(id)) throw new Error("stopped");
    };
    try {
      await pause();
      kernel ??= await Kernel.load();
      const work = /** @type {(...all: unknown[]) => Promise<unknown>} */ (JOBS[job]);
      report({ id, value: await work({ kernel, pause }, ...args) });
    } catch (error) {
      const { message, code } =
        error instanceof EngineError
          ? error
          : new EngineError(`the engine failed: ${error}`, "failed");
      report({ id, fault: { message, code } });
    }
    wanted.delete(id);
  }

  return ({ id, job, args = [] }) => {
    if (!job) return void wanted.delete(id);
    wanted.add(id);
    queue = queue.then(() => run({ id, job, args }));
  };
}
