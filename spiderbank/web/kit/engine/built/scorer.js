// Written by scripts/build_engine.py.

/** @type {Record<string, Record<string, number>>} */
export const WEIGHTS = {
  "spider-1suit": {"off_suit": 63, "misfit": 103, "on_hidden": 160, "footing": 0, "run_square": 12, "empty": 19, "turn": 113, "turn_depth": 1, "clear": 159, "high_first": 1, "peek_suit": 52, "peek_fit": 35, "peek_home": 20, "peek_king": 20},
  "spider-2suit": {"off_suit": 288, "misfit": 289, "on_hidden": 127, "footing": 2, "run_square": 21, "empty": 62, "turn": 351, "turn_depth": 2, "clear": 228, "high_first": 7, "peek_suit": 56, "peek_fit": 39, "peek_home": 40, "peek_king": 15},
  "spider-3suit": {"off_suit": 228, "misfit": 229, "on_hidden": 336, "footing": 9, "run_square": 12, "empty": 255, "turn": 164, "turn_depth": 0, "clear": 256, "high_first": 12, "peek_suit": 33, "peek_fit": 31, "peek_home": 20, "peek_king": 16},
  "spider-4suit": {"off_suit": 228, "misfit": 229, "on_hidden": 336, "footing": 9, "run_square": 12, "empty": 255, "turn": 164, "turn_depth": 0, "clear": 256, "high_first": 12, "peek_suit": 33, "peek_fit": 31, "peek_home": 20, "peek_king": 16},
  "spiderette-1suit": {"off_suit": 65, "misfit": 126, "on_hidden": 171, "footing": 0, "run_square": 12, "empty": 36, "turn": 102, "turn_depth": 2, "clear": 173, "high_first": 4, "peek_suit": 51, "peek_fit": 49, "peek_home": 24, "peek_king": 14},
  "spiderette-2suit": {"off_suit": 151, "misfit": 152, "on_hidden": 137, "footing": 1, "run_square": 17, "empty": 94, "turn": 132, "turn_depth": 0, "clear": 267, "high_first": 5, "peek_suit": 39, "peek_fit": 25, "peek_home": 19, "peek_king": 19},
  "spiderette-4suit": {"off_suit": 182, "misfit": 183, "on_hidden": 356, "footing": 4, "run_square": 6, "empty": 297, "turn": 123, "turn_depth": 0, "clear": 219, "high_first": 15, "peek_suit": 45, "peek_fit": 34, "peek_home": 28, "peek_king": 27},
  "wisp-4suit": {"off_suit": 182, "misfit": 183, "on_hidden": 356, "footing": 4, "run_square": 6, "empty": 297, "turn": 123, "turn_depth": 0, "clear": 219, "high_first": 15, "peek_suit": 45, "peek_fit": 34, "peek_home": 28, "peek_king": 27},
  "simple-simon-4suit": {"off_suit": 228, "misfit": 229, "on_hidden": 336, "footing": 9, "run_square": 12, "empty": 255, "turn": 164, "turn_depth": 0, "clear": 256, "high_first": 12, "peek_suit": 33, "peek_fit": 31, "peek_home": 20, "peek_king": 16},
  "open-spider-4suit": {"off_suit": 228, "misfit": 229, "on_hidden": 336, "footing": 9, "run_square": 12, "empty": 255, "turn": 164, "turn_depth": 0, "clear": 256, "high_first": 12, "peek_suit": 33, "peek_fit": 31, "peek_home": 20, "peek_king": 16},
};
