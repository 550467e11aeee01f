// Written by scripts/build_engine.py.

export const MODULE = { name: "kernel.wasm", stamp: 1471782061 };

export const KNOWN_ANSWER = {"seed": 3, "budget": 2000, "answer": "6-4 376"};

export const CONSTANTS = {"MAX_CARDS": 104, "UNSEEN": 15, "PAUSED": 0, "WON": 1, "LOST": 2, "SLICE_NODES": 100000, "BRIEF_STORE_BYTES": 20000000};

/** @type {Record<string, {crc: number, parts: Record<string, [number, number]>}>} */
export const DATA = {
  "spider-1suit.bin": { crc: 874229230, parts: {"network": [0, 96904], "tuning": [96904, 98528]} },
  "spider-2suit.bin": { crc: 694959811, parts: {"network": [0, 96904], "tuning": [96904, 98528]} },
  "spider-3suit.bin": { crc: 4030038657, parts: {"network": [0, 96904], "tuning": [96904, 98528]} },
  "spider-4suit.bin": { crc: 3238012464, parts: {"network": [0, 96904], "tuning": [96904, 98528]} },
  "spiderette-1suit.bin": { crc: 1864642451, parts: {"network": [0, 96904], "tuning": [96904, 98528]} },
  "spiderette-2suit.bin": { crc: 2976877663, parts: {"network": [0, 96904], "tuning": [96904, 98528]} },
  "spiderette-4suit.bin": { crc: 3110895566, parts: {"network": [0, 96904], "tuning": [96904, 98528]} },
  "wisp-4suit.bin": { crc: 3238544168, parts: {"network": [0, 96904], "tuning": [96904, 98528]} },
  "simple-simon-4suit.bin": { crc: 2206592783, parts: {"network": [0, 96904], "tuning": [96904, 98528]} },
  "open-spider-4suit.bin": { crc: 3238012464, parts: {"network": [0, 96904], "tuning": [96904, 98528]} },
};

/** @typedef {[offset: number, type: string, length: number]} Field */
/** @type {Record<string, {address: number, size: number, fields: Record<string, Field>}>} */
export const RECORDS = {
  lookahead: { address: 1048576, size: 54916816, fields: {"table": [8485664, "uint8", 1224], "table.columns": [8485664, "int64", 1], "table.deal_rule": [8485672, "int64", 1], "table.runs_stay": [8485680, "int64", 1], "table.stock_rows": [8485688, "int64", 1], "table.runs": [8485696, "int64", 1], "table.heights": [8485704, "int8", 10], "table.hidden": [8485714, "int8", 10], "table.cards": [8485724, "int8", 1040], "table.stock": [8486764, "int8", 124], "network": [8388608, "uint8", 96904], "peek": [8485512, "int64", 1], "plan": [8513280, "int32", 1011], "plan_length": [8485656, "int64", 1], "chance": [8485544, "int64", 1]} },
  proof: { address: 55967744, size: 548904, fields: {"table": [0, "uint8", 1224], "table.columns": [0, "int64", 1], "table.deal_rule": [8, "int64", 1], "table.runs_stay": [16, "int64", 1], "table.stock_rows": [24, "int64", 1], "table.runs": [32, "int64", 1], "table.heights": [40, "int8", 10], "table.hidden": [50, "int8", 10], "table.cards": [60, "int8", 1040], "table.stock": [1100, "int8", 124]} },
  store: { address: 56557568, size: 29000000, fields: {} },
  solve: { address: 85590016, size: 170037648, fields: {"table": [0, "uint8", 1224], "table.columns": [0, "int64", 1], "table.deal_rule": [8, "int64", 1], "table.runs_stay": [16, "int64", 1], "table.stock_rows": [24, "int64", 1], "table.runs": [32, "int64", 1], "table.heights": [40, "int8", 10], "table.hidden": [50, "int8", 10], "table.cards": [60, "int8", 1040], "table.stock": [1100, "int8", 124], "tuning": [1224, "uint8", 1624], "nodes": [2848, "int64", 1], "line": [2864, "int16", 8192], "line_length": [2856, "int64", 1]} },
};
