/**
 * @typedef {"spider" | "spiderette"} GameName
 * @typedef {"easy" | "medium" | "hard" | "expert"} Tier
 * @typedef {{down: string[], up: string[]}} Column Each list runs from bottom to top.
 *
 * @typedef {object} Position
 * @property {GameName} game
 * @property {number} suits
 * @property {Column[]} columns
 * @property {string[]} stock In dealing order.
 * @property {boolean} [relaxed]
 *
 * @typedef {{from: number, to: number, count: number}} Move Columns count from 1. A deal is all 0.
 *
 * @typedef {object} Hint
 * @property {string} move
 * @property {number} score Only orders the moves of one reply.
 * @property {string} reason
 * @property {string} text
 * @property {number | null} from
 * @property {number | null} to
 * @property {number} count
 * @property {string[]} cards
 * @property {string[]} effects
 * @property {boolean} loses
 *
 * @typedef {object} HintReply
 * @property {"playing" | "won" | "lost"} status
 * @property {string} mode
 * @property {boolean} used_hidden_cards
 * @property {Hint[]} hints
 * @property {"won" | "lost" | "unknown"} [verdict]
 * @property {string} [line]
 * @property {number} [undo]
 * @property {string} [undo_line]
 * @property {string} [message]
 *
 * @typedef {object} Bank An exported `.seeds.json` or `.cards.json` file.
 * @property {string} format
 * @property {number} version
 * @property {GameName} game
 * @property {number} suits
 * @property {boolean} relaxed
 * @property {number[]} [seeds]
 * @property {string} [tiers]
 * @property {{seed?: number, id?: string | number, tier?: Tier, position: Position}[]} [deals]
 *
 * @typedef {object} Calendar An exported `.daily.json` file.
 * @property {string} format
 * @property {number} version
 * @property {string} start
 * @property {Record<string, string | number>} dates
 *
 * @typedef {{key: string | number, tier: Tier | null, position: Position}} BankDeal
 *   `key` is the seed, or the id of one of a game's own deals.
 */

export {};
