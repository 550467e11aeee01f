// What happens to an engine over several calls, or where something is refused, for test_engine.py.

import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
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
function loadChanged(change) {
  const { instantiate } = WebAssembly;
  const changed = async (bytes) => {
    const { instance } = await instantiate(bytes);
    return { instance: { exports: { ...instance.exports, ...change(instance.exports) } } };
  };
  return replacing(WebAssembly, "instantiate", changed, kit.loadEngine);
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
      outcome(engine.hint(opening)),
    ),
    await outcome(engine.hint(opening)),
  ];
}

export async function damagedFiles() {
  const folder = mkdtempSync(join(tmpdir(), "kit-"));
  try {
    cpSync(new URL("../spiderbank/web/kit", import.meta.url), folder, { recursive: true });
    writeFileSync(join(folder, "package.json"), '{"type": "module"}');
    const { loadEngine } = await import(pathToFileURL(join(folder, "index.js")));
    const built = (name) => join(folder, "engine", "built", name);
    const [engine, data] = [await loadEngine(), built("spiderette-1suit.bin")];
    const outcomes = [];
    for (const content of ["", readFileSync(built("spiderette-2suit.bin")), readFileSync(data)]) {
      writeFileSync(data, content);
      outcomes.push(await outcome(engine.hint(opening)));
    }
    writeFileSync(built("kernel.wasm"), "<!doctype html>");
    const older = loadChanged(({ stamp }) => ({ stamp: () => stamp() + 1 }));
    return [...outcomes, await outcome(older), await outcome(loadEngine())];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The kernel is told of a win as soon as it starts, so the line that it holds wins nothing. */
export async function falseWin(entry, won) {
  const engine = await loadChanged(() => ({ [entry]: () => won }));
  const calls = [engine.solve(opening), engine.hint(opening, { mode: "solve" })];
  return Promise.all(calls.map((call) => call.catch((error) => error.message)));
}

/** The memory's size after each game's fair hint, and then after each game's solve. */
export async function memorySizes(games) {
  let memory;
  const engine = await loadChanged((exports) => void ({ memory } = exports));
  const sizes = [];
  for (const mode of ["fair", "solve"]) {
    for (const position of games) {
      await engine.hint(position, { mode });
      sizes.push(memory.buffer.byteLength);
    }
  }
  return sizes;
}
