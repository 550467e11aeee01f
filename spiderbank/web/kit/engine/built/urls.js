// Written by scripts/build_engine.py.

/** @type {Record<string, () => URL>} */
export const URLS = {
  "kernel.wasm": () => new URL("./kernel.wasm", import.meta.url),
  "spider-1suit.bin": () => new URL("./spider-1suit.bin", import.meta.url),
  "spider-2suit.bin": () => new URL("./spider-2suit.bin", import.meta.url),
  "spider-3suit.bin": () => new URL("./spider-3suit.bin", import.meta.url),
  "spider-4suit.bin": () => new URL("./spider-4suit.bin", import.meta.url),
  "spiderette-1suit.bin": () => new URL("./spiderette-1suit.bin", import.meta.url),
  "spiderette-2suit.bin": () => new URL("./spiderette-2suit.bin", import.meta.url),
  "spiderette-4suit.bin": () => new URL("./spiderette-4suit.bin", import.meta.url),
  "wisp-4suit.bin": () => new URL("./wisp-4suit.bin", import.meta.url),
  "simple-simon-4suit.bin": () => new URL("./simple-simon-4suit.bin", import.meta.url),
  "open-spider-4suit.bin": () => new URL("./open-spider-4suit.bin", import.meta.url),
};
