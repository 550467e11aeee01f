/** @import * as Replies from "./engine/built/replies.js" */

/**
 * @typedef {import("./engine/built/games.js").NamedGame | (string & {})} GameName
 *   A named game, or the name of a studio's own.
 * @typedef {"easy" | "medium" | "hard" | "expert"} Tier
 * @typedef {{down: string[], up: string[]}} Column Each list runs from bottom to top.
 *
 * @typedef {object} Rules All that differs from one game to another.
 * @property {GameName} name
 * @property {number[]} heights The cards in each column at the start.
 * @property {number[]} face_down How many of those are face down.
 * @property {string} pack The suit of each run.
 * @property {"strict" | "relaxed" | "short"} deal
 * @property {"leave" | "stay"} runs
 * @property {number[]} [tiers]
 * @property {number[]} [chances]
 *
 * @typedef {Partial<Omit<Rules, "deal" | "runs" | "pack">>
 *   & {deal?: string, runs?: string, pack?: string | readonly string[]}} StatedRules
 *   Whatever a game's name leaves unsaid, as loosely typed as JSON imports are.
 * @typedef {{game?: string | null, suits?: number | null, relaxed?: boolean, rules?: StatedRules}} StatedGame
 *
 * @typedef {object} Position
 * @property {GameName} game
 * @property {number} suits
 * @property {Column[]} columns
 * @property {string[]} stock In dealing order.
 * @property {boolean} [relaxed]
 * @property {Pick<Rules, "deal" | "runs"> & Partial<Rules>} [rules]
 *
 * @typedef {object} PositionData What a function takes: a `Position`, or one from a JSON file.
 * @property {string} game
 * @property {number} suits
 * @property {readonly {down?: readonly string[], up?: readonly string[]}[]} columns
 * @property {readonly string[]} stock
 * @property {boolean} [relaxed]
 * @property {StatedRules} [rules]
 * @property {readonly string[]} [cleared]
 *
 * @typedef {{from: number, to: number, count: number}} Move
 *   Columns count from 1. A deal is all 0, and the removal of a finished run has `to` 0.
 * @typedef {string | readonly string[]} Moves A list, or text with spaces or commas between them.
 *
 * @typedef {Replies.Mode} Mode
 * @typedef {Replies.Verdict} Verdict
 * @typedef {Replies.Effect} Effect
 * @typedef {Replies.Goal} Goal
 * @typedef {Replies.Reason} Reason
 * @typedef {Replies.Detail} Detail
 * @typedef {Replies.Hint} Hint
 * @typedef {Replies.Hints} HintReply
 * @typedef {Replies.Solved} SolveReply
 * @typedef {Replies.Review} Review
 *
 * @typedef {object} Wording A translation of the table of sentences, or of part of it.
 * @property {Record<string, string>} [sentences]
 * @property {Record<string, Record<string, string>>} [words]
 *
 * @typedef {object} HintOptions
 * @property {Mode} [mode]
 * @property {Moves} [moves] Played since the position given.
 * @property {number} [budget]
 * @property {Moves | null} [solution] A known win for the position given, as a bank has.
 * @property {Moves | null} [line] A win after `moves`, in place of the remembered one.
 * @property {Wording} [wording]
 * @property {AbortSignal} [signal]
 *
 * @typedef {Omit<HintOptions, "mode" | "line"> & {progress?: (done: number) => void}} ReviewOptions
 *   `progress` is told how much is done, from 0 to 1.
 *
 * @typedef {{budget?: number, shorten?: number, signal?: AbortSignal}} SolveOptions
 * @typedef {{seed: number, position: Position, solution: string}} WinnableDeal
 *
 * @typedef {object} EngineOptions
 * @property {boolean} [worker] If false, and in Node, it runs in short slices on your own thread.
 * @property {string | URL | ((name: string) => Bytes | Promise<Bytes>)} [files] The address or
 *   path of the kit's folder, or a function that gives the bytes of a file in `engine/built`.
 * @property {number} [memory] The most that it may take, in megabytes.
 * @property {number} [timeout] Milliseconds that each file may take.
 * @property {AbortSignal} [signal]
 *
 * @typedef {ArrayBuffer | Uint8Array} Bytes
 * @typedef {import("./engine/engine.js").Engine} Engine
 * @typedef {import("./banks.js").Level} Level
 * @typedef {import("./banks.js").Levels} Levels
 * @typedef {import("./banks.js").Pars} Pars
 *
 * @typedef {object} Bank An exported seeds, cards or ids file, as loosely typed as JSON imports are.
 * @property {string} format
 * @property {number} version
 * @property {string} game
 * @property {number} suits
 * @property {boolean} relaxed
 * @property {StatedRules} [rules]
 * @property {(number | string)[]} [seeds]
 * @property {(number | string)[]} [ids]
 * @property {string} [tiers]
 * @property {{seed?: number | string, id?: string | number, tier?: string, position: PositionData}[]} [deals]
 * @property {BankEntry[]} [retired] Those that are no longer listed, but can still be dealt.
 *
 * @typedef {{seed?: number | string, id?: string | number, tier?: string, position?: PositionData}} BankEntry
 *
 * @typedef {object} Calendar An exported `.daily.json` file.
 * @property {string} format
 * @property {number} version
 * @property {string} start
 * @property {Record<string, string | number>} dates
 * @property {string[]} [week]
 * @property {{from: string, old: string | number, new: string | number}[]} [replacements]
 *
 * @typedef {{key: string | number, tier: Tier | null, position: Position}} BankDeal
 *   `key` is the seed, or the id of one of a game's own deals.
 */

export {};
