// Written by scripts/build_engine.py.

export const MODULE = {"name": "kernel.wasm", "stamp": 382720847};

export const WEIGHTS = {"size": 116968, "crcs": [3825762209, 477649415, 2188737506, 44240494, 4248912643, 516122062, 2506549437, 3909609046, 4250169003, 338047058]};

export const KNOWN_ANSWER = {"seeds": [1, 2, 3, 4], "budget": 500, "heading": [199, 254, 97, 191, 1, 0, 0, 0, 1, 0, 0, 0, 1], "network": {"at": 1776, "length": 57596, "spread": 257}, "answer": "3-8 37 6-5 78 6-9 46 10-4 70"};

/**
 * @typedef {object} Field
 * @property {string} kind Of the value, or of each item of a list.
 * @property {string} of The name of its struct or choice, if it has one.
 * @property {number} at
 * @property {number} size Of the value, or of each item.
 * @property {boolean} [optional]
 * @property {number} [countAt] Where the length of a list is.
 * @property {boolean} [isText] Whether a list is joined by spaces.
 * @property {number} [hasAt] Where the flag of an optional struct is.
 */

/** @type {Record<string, {size: number, omitsNone: boolean, fields: Record<string, Field>}>} */
export const STRUCTS = {
  "Rules": {"size": 180, "omitsNone": false, "fields": {"heights": {"kind": "number", "of": "", "countAt": 0, "at": 4, "size": 4}, "face_down": {"kind": "number", "of": "", "countAt": 44, "at": 48, "size": 4}, "pack": {"kind": "choice", "of": "Suit", "countAt": 88, "at": 92, "size": 4}, "deal": {"kind": "choice", "of": "DealRule", "at": 124, "size": 4}, "runs": {"kind": "choice", "of": "RunsRule", "at": 128, "size": 4}, "chances": {"kind": "chance", "of": "", "countAt": 132, "at": 136, "size": 4}}},
  "Column": {"size": 112, "omitsNone": false, "fields": {"face_down": {"kind": "number", "of": "", "at": 0, "size": 4}, "cards": {"kind": "card", "of": "", "countAt": 4, "at": 8, "size": 1}}},
  "Position": {"size": 1232, "omitsNone": false, "fields": {"columns": {"kind": "struct", "of": "Column", "countAt": 0, "at": 4, "size": 112}, "stock": {"kind": "card", "of": "", "countAt": 1124, "at": 1128, "size": 1}}},
  "Request": {"size": 61480, "omitsNone": false, "fields": {"size": {"kind": "number", "of": "", "at": 0, "size": 4}, "version": {"kind": "number", "of": "", "at": 4, "size": 4}, "kind": {"kind": "choice", "of": "Kind", "at": 8, "size": 4}, "mode": {"kind": "choice", "of": "Mode", "at": 12, "size": 4}, "budget": {"kind": "number", "of": "", "at": 16, "size": 8, "optional": true}, "seed": {"kind": "number", "of": "", "at": 24, "size": 8}, "tries": {"kind": "number", "of": "", "at": 32, "size": 4}, "shorten": {"kind": "number", "of": "", "at": 36, "size": 4}, "column": {"kind": "number", "of": "", "at": 40, "size": 4}, "count": {"kind": "number", "of": "", "at": 44, "size": 4, "optional": true}, "player": {"kind": "number", "of": "", "at": 48, "size": 4}, "rules": {"kind": "struct", "of": "Rules", "at": 52, "size": 180}, "position": {"kind": "struct", "of": "Position", "at": 232, "size": 1232}, "moves": {"kind": "move", "of": "", "countAt": 1464, "at": 1468, "size": 2}, "line": {"kind": "move", "of": "", "countAt": 21468, "at": 21472, "size": 2}, "solution": {"kind": "move", "of": "", "countAt": 41472, "at": 41476, "size": 2}}},
  "Solved": {"size": 20016, "omitsNone": false, "fields": {"verdict": {"kind": "choice", "of": "Verdict", "at": 0, "size": 4}, "solution": {"kind": "move", "of": "", "isText": true, "countAt": 4, "at": 8, "size": 2, "optional": true}, "nodes": {"kind": "number", "of": "", "at": 20008, "size": 8}}},
  "Hint": {"size": 224, "omitsNone": false, "fields": {"move": {"kind": "move", "of": "", "at": 0, "size": 4}, "score": {"kind": "number", "of": "", "at": 4, "size": 4}, "reason": {"kind": "choice", "of": "Reason", "at": 8, "size": 4}, "text": {"kind": "choice", "of": "Sentence", "at": 12, "size": 4}, "from": {"kind": "number", "of": "", "at": 16, "size": 4, "optional": true}, "to": {"kind": "number", "of": "", "at": 20, "size": 4, "optional": true}, "count": {"kind": "number", "of": "", "at": 24, "size": 4}, "cards": {"kind": "card", "of": "", "countAt": 28, "at": 32, "size": 1}, "effects": {"kind": "several", "of": "Effect", "at": 48, "size": 4}, "loses": {"kind": "flag", "of": "", "at": 52, "size": 4}, "detail": {"kind": "choice", "of": "Detail", "at": 56, "size": 4}, "turned": {"kind": "card", "of": "", "at": 60, "size": 4, "optional": true}, "uncovered": {"kind": "card", "of": "", "at": 64, "size": 4, "optional": true}, "onto": {"kind": "card", "of": "", "at": 68, "size": 4, "optional": true}, "dealt": {"kind": "number", "of": "", "at": 72, "size": 4, "optional": true}, "run_length": {"kind": "number", "of": "", "at": 76, "size": 4, "optional": true}, "run_suit": {"kind": "choice", "of": "Suit", "at": 80, "size": 4, "optional": true}, "goal": {"kind": "choice", "of": "Goal", "at": 84, "size": 4, "optional": true}, "goal_moves": {"kind": "number", "of": "", "at": 88, "size": 4, "optional": true}, "plan": {"kind": "move", "of": "", "countAt": 92, "at": 96, "size": 2}}},
  "Hints": {"size": 118664, "omitsNone": true, "fields": {"status": {"kind": "choice", "of": "Status", "at": 0, "size": 4}, "mode": {"kind": "choice", "of": "Mode", "at": 4, "size": 4}, "verdict": {"kind": "choice", "of": "Verdict", "at": 8, "size": 4, "optional": true}, "line": {"kind": "move", "of": "", "isText": true, "countAt": 12, "at": 16, "size": 2, "optional": true}, "undo": {"kind": "number", "of": "", "at": 20016, "size": 4, "optional": true}, "undo_line": {"kind": "move", "of": "", "isText": true, "countAt": 20020, "at": 20024, "size": 2, "optional": true}, "message": {"kind": "choice", "of": "Sentence", "at": 40024, "size": 4, "optional": true}, "chance": {"kind": "chance", "of": "", "at": 40028, "size": 4, "optional": true}, "used_hidden_cards": {"kind": "flag", "of": "", "at": 40032, "size": 4}, "hints": {"kind": "struct", "of": "Hint", "countAt": 40036, "at": 40040, "size": 224}}},
  "TurningPoint": {"size": 21248, "omitsNone": false, "fields": {"earliest": {"kind": "number", "of": "", "at": 0, "size": 4}, "latest": {"kind": "number", "of": "", "at": 4, "size": 4, "optional": true}, "move": {"kind": "move", "of": "", "at": 8, "size": 4, "optional": true}, "position": {"kind": "struct", "of": "Position", "at": 12, "size": 1232}, "line": {"kind": "move", "of": "", "isText": true, "countAt": 1244, "at": 1248, "size": 2}}},
  "Mistake": {"size": 236, "omitsNone": false, "fields": {"number": {"kind": "number", "of": "", "at": 0, "size": 4}, "move": {"kind": "move", "of": "", "at": 4, "size": 4}, "cost": {"kind": "chance", "of": "", "at": 8, "size": 4, "optional": true}, "better": {"kind": "struct", "of": "Hint", "at": 12, "size": 224}}},
  "BadLuck": {"size": 12, "omitsNone": false, "fields": {"number": {"kind": "number", "of": "", "at": 0, "size": 4}, "move": {"kind": "move", "of": "", "at": 4, "size": 4}, "cost": {"kind": "chance", "of": "", "at": 8, "size": 4, "optional": true}}},
  "Win": {"size": 20016, "omitsNone": false, "fields": {"score": {"kind": "number", "of": "", "at": 0, "size": 4}, "par": {"kind": "number", "of": "", "at": 4, "size": 4, "optional": true}, "par_moves": {"kind": "number", "of": "", "at": 8, "size": 4, "optional": true}, "shortened": {"kind": "move", "of": "", "isText": true, "countAt": 12, "at": 16, "size": 2}}},
  "Review": {"size": 82048, "omitsNone": false, "fields": {"status": {"kind": "choice", "of": "Status", "at": 0, "size": 4}, "length": {"kind": "number", "of": "", "at": 4, "size": 4}, "opening": {"kind": "choice", "of": "Verdict", "at": 8, "size": 4}, "verdict": {"kind": "choice", "of": "Verdict", "at": 12, "size": 4}, "turning_point": {"kind": "struct", "of": "TurningPoint", "hasAt": 16, "at": 20, "size": 21248, "optional": true}, "chances": {"kind": "chance", "of": "", "countAt": 21268, "at": 21272, "size": 4, "optional": true}, "mistakes": {"kind": "struct", "of": "Mistake", "countAt": 61276, "at": 61280, "size": 236}, "bad_luck": {"kind": "struct", "of": "BadLuck", "countAt": 61988, "at": 61992, "size": 12}, "win": {"kind": "struct", "of": "Win", "hasAt": 62028, "at": 62032, "size": 20016, "optional": true}}},
  "Reply": {"size": 221992, "omitsNone": false, "fields": {"size": {"kind": "number", "of": "", "at": 0, "size": 4}, "version": {"kind": "number", "of": "", "at": 4, "size": 4}, "kind": {"kind": "choice", "of": "Kind", "at": 8, "size": 4}, "status": {"kind": "choice", "of": "Status", "at": 12, "size": 4}, "position": {"kind": "struct", "of": "Position", "at": 16, "size": 1232}, "seed": {"kind": "number", "of": "", "at": 1248, "size": 8}, "best": {"kind": "move", "of": "", "at": 1256, "size": 4, "optional": true}, "success": {"kind": "number", "of": "", "at": 1260, "size": 4}, "solved": {"kind": "struct", "of": "Solved", "at": 1264, "size": 20016}, "hints": {"kind": "struct", "of": "Hints", "at": 21280, "size": 118664}, "review": {"kind": "struct", "of": "Review", "at": 139944, "size": 82048}}},
};

/** @type {Record<string, string[]>} */
export const CHOICES = {
  "Suit": ["S", "H", "D", "C"],
  "Game": ["spider", "spiderette", "wisp", "simple-simon", "open-spider"],
  "Weights": ["spider-1suit", "spider-2suit", "spider-3suit", "spider-4suit", "spiderette-1suit", "spiderette-2suit", "spiderette-4suit", "wisp-4suit", "simple-simon-4suit", "open-spider-4suit"],
  "DealRule": ["strict", "relaxed", "short"],
  "RunsRule": ["leave", "stay"],
  "Kind": ["play", "deal", "winnable_deal", "solve", "hint", "destination", "review", "grade", "play_out"],
  "Mode": ["fair", "peek", "solve"],
  "Status": ["playing", "won", "lost"],
  "Verdict": ["won", "lost", "unknown"],
  "Effect": ["turns_card", "clears_run", "empties_column"],
  "Goal": ["clears_run", "turns_card", "empties_column", "builds_suit"],
  "Detail": ["clears_run", "turns_card", "empties_column", "builds_suit", "uncovers_card", "fills_to_deal", "deal", "prepares_goal", "moves_onto", "moves_to_column", "leads_nowhere", "too_few_cards", "loses_game"],
  "Reason": ["clears_run", "turns_card", "empties_column", "builds_suit", "uncovers_card", "fills_to_deal", "deal", "prepares", "no_progress"],
  "Sentence": ["clears_run", "turns_card", "empties_column", "builds_suit", "uncovers_card", "fills_to_deal", "deal", "prepares_goal", "moves_onto", "moves_to_column", "leads_nowhere", "too_few_cards", "loses_game", "turns_hidden_card", "can_be_won", "cannot_be_won", "cannot_be_won_undo_one", "cannot_be_won_undo_more", "ran_out", "ran_out_undo_one", "ran_out_undo_more"],
};

/** @type {Record<string, [name: string, message: string]>} */
export const ERRORS = {
  "-1": ["bad_argument", "a pointer is null or misaligned, or a number is out of range"],
  "-2": ["wrong_version", "a struct has the size or version of another release"],
  "-3": ["too_little_memory", "the engine has too little memory for this request"],
  "-4": ["not_created", "the memory holds no engine: call create first, and do not move it"],
  "-5": ["bad_weights", "the weights are damaged, or from another release"],
  "-6": ["wrong_weights", "the weights that nearest_weights names for these rules are not loaded"],
  "-7": ["bad_rules", "the rules are not those of a game that can be dealt"],
  "-8": ["bad_position", "the position does not hold this game's cards, or cannot arise in it"],
  "-9": ["unknown_cards", "the request needs a card that is given as unknown"],
  "-10": ["illegal_move", "one of the moves is illegal"],
  "-11": ["out_of_order", "there is no request to step, or its reply is not ready"],
  "-12": ["replay_failed", "the search claimed a win that does not replay: please report this"],
};

export const PAUSED = 1;
