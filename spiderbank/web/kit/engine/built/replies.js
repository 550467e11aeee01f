// Written by scripts/build_engine.py.

/** @import {Position} from "../../types.js" */

/**
 * A replayed win, a proved loss, or neither.
 * @typedef {"won" | "lost" | "unknown"} Verdict
 */

/**
 * Whether a position can be won.
 * @typedef {object} Solved
 * @property {Verdict} verdict `won` was replayed, `lost` is proved, `unknown` is neither.
 * @property {string | null} solution The winning moves.
 * @property {number} nodes What reaching the verdict cost. Shortening is not counted.
 */

/**
 * From the rules or a proof, never from a guess.
 * @typedef {"playing" | "won" | "lost"} Status
 */

/**
 * What a hint may see: the faces, the table, or all.
 * @typedef {"fair" | "peek" | "solve"} Mode
 */

/**
 * Why a move is made.
 * @typedef {"clears_run" | "turns_card" | "empties_column" | "builds_suit" | "uncovers_card" | "fills_to_deal" | "deal" | "prepares" | "no_progress"} Reason
 */

/**
 * What a move does.
 * @typedef {"turns_card" | "clears_run" | "empties_column"} Effect
 */

/**
 * Which facts a hint has.
 * @typedef {"clears_run" | "turns_card" | "empties_column" | "builds_suit" | "uncovers_card" | "fills_to_deal" | "deal" | "prepares_goal" | "moves_onto" | "moves_to_column" | "leads_nowhere" | "too_few_cards" | "loses_game"} Detail
 */

/**
 * Spades, hearts, diamonds and clubs.
 * @typedef {"S" | "H" | "D" | "C"} Suit
 */

/**
 * What a plan is for.
 * @typedef {"clears_run" | "turns_card" | "empties_column" | "builds_suit"} Goal
 */

/**
 * A legal move, and why to make it. A fact that its sentence does not use has no value.
 * @typedef {object} Hint
 * @property {string} move Such as 3-7x4, 3-out or deal.
 * @property {number} score It only orders the moves of one reply.
 * @property {Reason} reason As the top hint, `no_progress` means stuck.
 * @property {string} text The reason, for a player.
 * @property {number | null} from The column of the cards.
 * @property {number | null} to The column that they go to.
 * @property {number} count How many cards move; 0 for a deal.
 * @property {string[]} cards The cards that move.
 * @property {Effect[]} effects What it does. A deal shows none.
 * @property {boolean} loses Whether the game is proved lost after it. False is not safe.
 * @property {Detail} detail Which of the facts below it has.
 * @property {string | null} turned The card that it turns, if the mode may see it.
 * @property {string | null} uncovered The face-up card that it uncovers.
 * @property {string | null} onto The card that it moves onto.
 * @property {number | null} dealt How many cards a deal brings.
 * @property {number | null} run_length The length of the run that it builds.
 * @property {Suit | null} run_suit The suit of that run.
 * @property {Goal | null} goal What it prepares.
 * @property {number | null} goal_moves How many moves that takes.
 * @property {string[]} plan If it prepares: up to 64 moves, from its own on.
 */

/**
 * Every legal move of a position, in order.
 * @typedef {object} Hints
 * @property {Status} status Whether the game goes on.
 * @property {Mode} mode The mode that ranked the moves: `peek` if `solve` ran out.
 * @property {Verdict} [verdict] solve: whether it can still be won.
 * @property {string} [line] solve: a replayed win that begins with the top hint.
 * @property {number} [undo] solve, with no win: how far back there is one.
 * @property {string} [undo_line] A replayed win from there.
 * @property {string} [message] solve: the verdict, for a player.
 * @property {number} [chance] fair: how often these hints win from here, if the game is calibrated.
 * @property {boolean} used_hidden_cards Whether the mode looked at hidden cards.
 * @property {Hint[]} hints Best first.
 */

/**
 * Where a game stopped being winnable, with every card in sight. Moves count from 1.
 * @typedef {object} TurningPoint
 * @property {number} earliest The first move that may have lost it.
 * @property {number | null} latest The last; none if no loss was proved.
 * @property {string | null} move The move proved to have lost it, if they are one.
 * @property {Position} position The last position known to be winnable: before `earliest`.
 * @property {string} line A replayed win from there.
 */

/**
 * A move that a player could have known to be bad, with no sight of a hidden card.
 * @typedef {object} Mistake
 * @property {number} number Which move of the game, from 1.
 * @property {string} move The move that was made.
 * @property {number | null} cost The chance that it gave away.
 * @property {Hint} better The better move, and its reason.
 */

/**
 * A card turned or dealt that lowered the chance, whatever the move was worth.
 * @typedef {object} BadLuck
 * @property {number} number Which move of the game, from 1.
 * @property {string} move The move that showed it.
 * @property {number | null} cost The chance that it took away.
 */

/**
 * How short a won game was.
 * @typedef {object} Win
 * @property {number} score The player's score.
 * @property {number | null} par The score of the fair players' median win.
 * @property {number | null} par_moves The moves of that win.
 * @property {string} shortened The player's own line, shortened and replayed.
 */

/**
 * Where a played game went wrong.
 * @typedef {object} Review
 * @property {Status} status How the game stands after its last move.
 * @property {number} length How many moves were played.
 * @property {Verdict} opening Whether the opening could be won.
 * @property {Verdict} verdict Whether the last position can be won.
 * @property {TurningPoint | null} turning_point It uses hidden cards.
 * @property {number[] | null} chances The fair chance at the opening and after each move, if the game is calibrated.
 * @property {Mistake[]} mistakes The worst first.
 * @property {BadLuck[]} bad_luck The worst first.
 * @property {Win | null} win If the game was won.
 */

export {};
