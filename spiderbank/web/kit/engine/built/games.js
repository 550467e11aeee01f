// Written by scripts/build_engine.py.

/** @typedef {"spider" | "spiderette" | "wisp" | "simple-simon" | "open-spider"} NamedGame */

/** @type {Record<string, {title: string, ready: number[], heights: number[], face_down: number[], packs: Record<number, string>}>} */
export const GAMES = {
  "spider": {"title": "Spider", "ready": [1, 2, 3, 4], "heights": [6, 6, 6, 6, 5, 5, 5, 5, 5, 5], "face_down": [5, 5, 5, 5, 4, 4, 4, 4, 4, 4], "packs": {"1": "SSSSSSSS", "2": "SHSHSHSH", "3": "SHSDSHSD", "4": "SHDCSHDC"}},
  "spiderette": {"title": "Spiderette", "ready": [1, 2, 4], "heights": [1, 2, 3, 4, 5, 6, 7], "face_down": [0, 1, 2, 3, 4, 5, 6], "packs": {"1": "SSSS", "2": "SHSH", "3": "SHSD", "4": "SHDC"}},
  "wisp": {"title": "Will o' the Wisp", "ready": [4], "heights": [3, 3, 3, 3, 3, 3, 3], "face_down": [2, 2, 2, 2, 2, 2, 2], "packs": {"1": "SSSS", "2": "SHSH", "3": "SHSD", "4": "SHDC"}},
  "simple-simon": {"title": "Simple Simon", "ready": [4], "heights": [8, 8, 8, 7, 6, 5, 4, 3, 2, 1], "face_down": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "packs": {"1": "SSSS", "2": "SHSH", "3": "SHSD", "4": "SHDC"}},
  "open-spider": {"title": "Open Spider", "ready": [4], "heights": [6, 5, 5, 6, 5, 5, 6, 5, 5, 6], "face_down": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "packs": {"1": "SSSSSSSS", "2": "SHSHSHSH", "3": "SHSDSHSD", "4": "SHDCSHDC"}},
};

export const LIMITS = {"MIN_COLUMNS": 2, "MAX_COLUMNS": 10, "MAX_CARDS": 104, "FULL_RUN": 13, "MAX_RUNS": 8, "MAX_STOCK_ROWS": 52, "MAX_MOVES": 10000, "CHANCE_POINTS": 11, "MAX_BUDGET": 1000000000000, "MAX_SHORTEN": 4};
