// Written by scripts/build_engine.py.

export const MODULE = { url: new URL("./kernel.wasm", import.meta.url), stamp: 870950771 };

export const CONSTANTS = {"MAX_CARDS": 104, "MAX_COLUMNS": 10, "UNSEEN": 15, "PAUSED": 0, "WON": 1, "LOST": 2, "SLICE_NODES": 100000, "BRIEF_STORE_BYTES": 20000000};

/** @type {Record<string, {url: URL, crc: number, parts: Record<string, [number, number]>}>} */
export const DATA = {
  "spider-1suit": { url: new URL("./spider-1suit.bin", import.meta.url), crc: 2948830730, parts: {"network": [0, 95048], "tuning": [95048, 96672]} },
  "spider-2suit": { url: new URL("./spider-2suit.bin", import.meta.url), crc: 4012431706, parts: {"network": [0, 95048], "tuning": [95048, 96672]} },
  "spider-4suit": { url: new URL("./spider-4suit.bin", import.meta.url), crc: 1603755621, parts: {"network": [0, 95048], "tuning": [95048, 96672]} },
  "spiderette-1suit": { url: new URL("./spiderette-1suit.bin", import.meta.url), crc: 2125783780, parts: {"network": [0, 95048], "tuning": [95048, 96672]} },
  "spiderette-2suit": { url: new URL("./spiderette-2suit.bin", import.meta.url), crc: 1768815616, parts: {"network": [0, 95048], "tuning": [95048, 96672]} },
  "spiderette-4suit": { url: new URL("./spiderette-4suit.bin", import.meta.url), crc: 3125883845, parts: {"network": [0, 95048], "tuning": [95048, 96672]} },
};

/** @typedef {[offset: number, type: string, length: number]} Field */
/** @type {Record<string, {address: number, size: number, fields: Record<string, Field>}>} */
export const RECORDS = {
  lookahead: { address: 1048576, size: 64588536, fields: {"table": [112, "uint8", 1152], "table.columns": [112, "int64", 1], "table.relaxed": [120, "int64", 1], "table.stock_rows": [128, "int64", 1], "table.runs": [136, "int64", 1], "table.heights": [144, "int8", 10], "table.hidden": [154, "int8", 10], "table.cards": [164, "int8", 1040], "table.stock": [1204, "int8", 60], "network": [1264, "uint8", 95048], "peek": [0, "int64", 1], "plan": [100044, "int32", 267], "plan_length": [104, "int64", 1]} },
  proof: { address: 65667072, size: 16899488, fields: {"table": [104, "uint8", 1152], "table.columns": [104, "int64", 1], "table.relaxed": [112, "int64", 1], "table.stock_rows": [120, "int64", 1], "table.runs": [128, "int64", 1], "table.heights": [136, "int8", 10], "table.hidden": [146, "int8", 10], "table.cards": [156, "int8", 1040], "table.stock": [1196, "int8", 60]} },
  store: { address: 82575360, size: 33000000, fields: {} },
  solve: { address: 115605504, size: 140170328, fields: {"table": [0, "uint8", 1152], "table.columns": [0, "int64", 1], "table.relaxed": [8, "int64", 1], "table.stock_rows": [16, "int64", 1], "table.runs": [24, "int64", 1], "table.heights": [32, "int8", 10], "table.hidden": [42, "int8", 10], "table.cards": [52, "int8", 1040], "table.stock": [1092, "int8", 60], "tuning": [1152, "uint8", 1624], "nodes": [2776, "int64", 1], "line": [2792, "int16", 8192], "line_length": [2784, "int64", 1]} },
};
