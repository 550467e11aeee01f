// For engine.py: answers each line of [method, position, options] calls, timing each call.

import { createInterface } from "node:readline";
import { loadEngine } from "../spiderbank/web/kit/index.js";

let memory;
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (bytes) => {
  const made = await instantiate(bytes);
  ({ memory } = made.instance.exports);
  return made;
};
const engine = await loadEngine();
WebAssembly.instantiate = instantiate;

for await (const line of createInterface(process.stdin)) {
  const [replies, seconds] = [[], []];
  for (const [method, position, options] of JSON.parse(line)) {
    const before = process.cpuUsage();
    replies.push(await engine[method](position, { ...options, line: null }));
    const { user, system } = process.cpuUsage(before);
    seconds.push((user + system) / 1e6);
  }
  console.log(JSON.stringify({ replies, seconds, memory: memory.buffer.byteLength }));
}
