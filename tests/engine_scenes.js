// What happens to an engine over several calls, or where something is refused, for test_engine.py.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { STRUCTS } from "../spiderbank/web/kit/engine/built/layout.js";
import * as kit from "../spiderbank/web/kit/index.js";

const ENDLESS = { budget: 10 ** 12 };
const opening = kit.deal("spiderette", 1, 1);

const outcome = (promise) =>
  promise.then(
    (value) => value?.verdict ?? value?.status ?? "resolved",
    (error) => `${error.name} ${typeof error.code === "string" ? error.code : ""}`.trim(),
  );

async function replacing(owner, name, value, work) {
  const original = owner[name];
  owner[name] = value;
  try {
    return await work();
  } finally {
    owner[name] = original;
  }
}

/** An engine whose module's exports pass through `change`. */
function loadChanged(change, options) {
  const { instantiate } = WebAssembly;
  const changed = async (bytes) => {
    const { instance } = await instantiate(bytes);
    return { instance: { exports: { ...instance.exports, ...change(instance.exports) } } };
  };
  return replacing(WebAssembly, "instantiate", changed, () => kit.loadEngine(options));
}

export async function aborting(hard) {
  const engine = await kit.loadEngine();
  const signal = AbortSignal.timeout(100);
  const calls = [
    engine.solve(hard, { ...ENDLESS, signal }),
    engine.hint(hard, { mode: "solve", ...ENDLESS, signal }),
    engine.winnableDeal("spider", 1, { signal: AbortSignal.abort() }),
    engine.solve(opening),
  ];
  return Promise.all(calls.map(outcome));
}

/** The process ends only if the search has stopped. */
export async function closing(hard) {
  const engine = await kit.loadEngine();
  setTimeout(() => engine.close(), 100);
  return [await outcome(engine.solve(hard, ENDLESS)), await outcome(engine.hint(opening))];
}

export async function refusals() {
  const load = () => outcome(kit.loadEngine());
  const failing = (error) => () => Promise.reject(error);
  const engine = await kit.loadEngine();
  const noRoom = () => new ArrayBuffer(-1);
  return [
    await replacing(globalThis, "WebAssembly", undefined, load),
    await replacing(globalThis, "WebAssembly", undefined, () => kit.hint(opening).status),
    await replacing(WebAssembly, "instantiate", failing(new WebAssembly.CompileError()), load),
    await replacing(WebAssembly, "instantiate", failing(new RangeError()), load),
    await replacing(WebAssembly.Memory.prototype, "grow", noRoom, () =>
      outcome(engine.solve(opening)),
    ),
    await outcome(engine.hint(opening)),
  ];
}

const built = (name) =>
  readFileSync(new URL(`../spiderbank/web/kit/engine/built/${name}`, import.meta.url));

/** Each module has one SIMD instruction swapped for another wherever it stands, as a faulty compiler might. */
export function miscompiled(swaps) {
  const loads = swaps.map(([right, wrong]) => {
    const text = built("kernel.wasm").toString("latin1");
    const bytes = Buffer.from(text.replaceAll(right, wrong), "latin1");
    return kit
      .loadEngine({ files: () => bytes })
      .catch((error) => `${error.code}: ${error.message}`);
  });
  return Promise.all(loads);
}

export function answersWithNoStatus() {
  const fetch = async (url) => ({
    ok: false,
    status: 0,
    arrayBuffer: async () => built(url.split("/").at(-1)),
  });
  return replacing(globalThis, "fetch", fetch, async () => {
    const engine = await kit.loadEngine({ files: "app://game/kit" });
    return outcome(engine.hint(opening));
  });
}

/** The host sends the start of the game's data and falls silent, but only the first time. */
export async function stalledDownload() {
  let stalls = 1;
  const host = createServer(({ url }, response) => {
    if (url.endsWith(".bin") && stalls-- > 0) response.write("\x1f");
    else response.end(built(url.split("/").at(-1)));
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  try {
    const files = new URL(`http://127.0.0.1:${host.address().port}/kit/`);
    const engine = await kit.loadEngine({ files, timeout: 2000 });
    const { code, message } = await engine.hint(opening).catch((error) => error);
    return [code, message, await outcome(engine.hint(opening))];
  } finally {
    host.close();
    host.closeAllConnections();
  }
}

export async function damagedFiles() {
  const given = { "kernel.wasm": built("kernel.wasm") };
  const load = () => kit.loadEngine({ files: (name) => given[name] });
  const [engine, data] = [await load(), "spiderette-1suit.bin"];
  const outcomes = [];
  for (given[data] of [undefined, built("spiderette-2suit.bin"), built(data)]) {
    outcomes.push(await outcome(engine.hint(opening)));
  }
  given["kernel.wasm"] = Buffer.from("<!doctype html>");
  const older = loadChanged(({ stamp }) => ({ stamp: () => stamp() + 1 }));
  return [...outcomes, await outcome(older), await outcome(load())];
}

/** Every line in the engine's replies loses its last move. */
export async function falseWins(calls) {
  const { Reply, Solved, Hints, Review, TurningPoint, Win } = STRUCTS;
  const [hints, review] = [Reply.fields.hints.at, Reply.fields.review.at];
  const counts = [
    Reply.fields.solved.at + Solved.fields.solution.countAt,
    hints + Hints.fields.line.countAt,
    hints + Hints.fields.undo_line.countAt,
    review + Review.fields.turning_point.at + TurningPoint.fields.line.countAt,
    review + Review.fields.win.at + Win.fields.shortened.countAt,
  ];
  const engine = await loadChanged(({ memory, spiderbank_read }) => ({
    spiderbank_read(engine, reply, size) {
      const [result, numbers] = [
        spiderbank_read(engine, reply, size),
        new Int32Array(memory.buffer),
      ];
      for (const at of counts) if (numbers[(reply + at) / 4] > 0) numbers[(reply + at) / 4]--;
      return result;
    },
  }));
  const made = calls.map(([method, ...values]) => engine[method](...values));
  return Promise.all(made.map((call) => call.catch((error) => error.message)));
}

/** The outcome of each call, and the size of the memory after it. */
export async function memorySizes(calls, options) {
  let memory;
  const engine = await loadChanged((exports) => void ({ memory } = exports), options);
  const sizes = [];
  for (const [method, ...values] of calls) {
    sizes.push([await outcome(engine[method](...values)), memory.buffer.byteLength]);
  }
  return sizes;
}

/** What a review reports, with the call aborted at its third report. */
export async function reviewProgress(start, moves) {
  const [engine, stopper, seen] = [await kit.loadEngine(), new AbortController(), []];
  const progress = (done) => done > 0 && seen.push(done) === 3 && stopper.abort();
  return [await outcome(engine.review(start, { moves, progress, signal: stopper.signal })), seen];
}
