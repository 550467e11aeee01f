// Written by scripts/build_engine.py.

/** @type {Record<string, Record<string, number>>} */
export const WEIGHTS = {
  "spider-1suit": {"off_suit": 63, "misfit": 103, "on_hidden": 160, "footing": 0, "run_square": 12, "empty": 19, "turn": 113, "turn_depth": 1, "clear": 159, "high_first": 1, "peek_suit": 52, "peek_fit": 35, "peek_home": 20, "peek_king": 20},
  "spider-2suit": {"off_suit": 288, "misfit": 289, "on_hidden": 127, "footing": 2, "run_square": 21, "empty": 62, "turn": 351, "turn_depth": 2, "clear": 228, "high_first": 7, "peek_suit": 56, "peek_fit": 39, "peek_home": 40, "peek_king": 15},
  "spider-3suit": {"off_suit": 400, "misfit": 401, "on_hidden": 383, "footing": 16, "run_square": 9, "empty": 400, "turn": 358, "turn_depth": 0, "clear": 216, "high_first": 16, "peek_suit": 42, "peek_fit": 19, "peek_home": 33, "peek_king": 9},
  "spider-4suit": {"off_suit": 228, "misfit": 229, "on_hidden": 336, "footing": 9, "run_square": 12, "empty": 255, "turn": 164, "turn_depth": 0, "clear": 256, "high_first": 12, "peek_suit": 33, "peek_fit": 31, "peek_home": 20, "peek_king": 16},
  "spiderette-1suit": {"off_suit": 65, "misfit": 126, "on_hidden": 171, "footing": 0, "run_square": 12, "empty": 36, "turn": 102, "turn_depth": 2, "clear": 173, "high_first": 4, "peek_suit": 51, "peek_fit": 49, "peek_home": 24, "peek_king": 14},
  "spiderette-2suit": {"off_suit": 151, "misfit": 152, "on_hidden": 137, "footing": 1, "run_square": 17, "empty": 94, "turn": 132, "turn_depth": 0, "clear": 267, "high_first": 5, "peek_suit": 39, "peek_fit": 25, "peek_home": 19, "peek_king": 19},
  "spiderette-4suit": {"off_suit": 182, "misfit": 183, "on_hidden": 356, "footing": 4, "run_square": 6, "empty": 297, "turn": 123, "turn_depth": 0, "clear": 219, "high_first": 15, "peek_suit": 45, "peek_fit": 34, "peek_home": 28, "peek_king": 27},
  "wisp-4suit": {"off_suit": 312, "misfit": 321, "on_hidden": 400, "footing": 4, "run_square": 7, "empty": 400, "turn": 265, "turn_depth": 0, "clear": 233, "high_first": 18, "peek_suit": 35, "peek_fit": 30, "peek_home": 33, "peek_king": 15},
  "simple-simon-4suit": {"off_suit": 398, "misfit": 400, "on_hidden": 328, "footing": 3, "run_square": 19, "empty": 155, "turn": 138, "turn_depth": 1, "clear": 207, "high_first": 11, "peek_suit": 30, "peek_fit": 38, "peek_home": 26, "peek_king": 10},
  "open-spider-4suit": {"off_suit": 400, "misfit": 401, "on_hidden": 303, "footing": 9, "run_square": 19, "empty": 239, "turn": 169, "turn_depth": 3, "clear": 252, "high_first": 16, "peek_suit": 35, "peek_fit": 28, "peek_home": 18, "peek_king": 17},
};
