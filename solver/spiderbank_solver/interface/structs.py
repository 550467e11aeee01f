"""Requests and replies. A reply's fields are in the order, and have the names, of its JSON."""

from spiderbank_solver.capacities import (
    CHANCE_POINTS,
    FULL_RUN,
    MAX_CARDS,
    MAX_COLUMNS,
    MAX_MOVES,
    MAX_RUNS,
)
from spiderbank_solver.game.catalog import NAMED_GAMES, READY
from spiderbank_solver.game.notation import SUITS
from spiderbank_solver.game.record import DEAL_RULES, RUNS_RULES
from spiderbank_solver.interface.shapes import (
    CARD,
    CHANCE,
    FLAG,
    INTEGER,
    LONG,
    MOVE,
    Choice,
    Field,
    List,
    Sentence,
    Several,
    Struct,
)

VERSION = 1
"""Raise it with any change to a struct, a choice or a function that has been released."""

MAX_HINTS = 1 + max(
    # Any part of a run into any empty column, one part onto each other column, and a removal.
    filled * (FULL_RUN * (MAX_COLUMNS - filled) + filled)
    for filled in range(MAX_COLUMNS + 1)
)
MAX_PLAN = 64
MAX_REMARKS = 3


def _choice(name: str, values: str, doc: str) -> Choice:
    return Choice(name, tuple(values.split()), doc)


SUIT = Choice("Suit", tuple(SUITS), "Spades, hearts, diamonds and clubs.")
GAME = Choice("Game", tuple(NAMED_GAMES), "The named games.")
WEIGHTS = Choice("Weights", tuple(READY), "The games that have a file of weights, by its name.")
DEAL_RULE = Choice("DealRule", DEAL_RULES, "When the stock may be dealt with a column empty.")
RUNS_RULE = Choice("RunsRule", RUNS_RULES, "What becomes of a finished run.")
KIND = _choice(
    "Kind",
    "play deal winnable_deal solve hint destination review grade play_out",
    "What a request asks. `play` only makes the moves. It, `deal` and `destination` need no "
    "weights.",
)
MODE = _choice("Mode", "fair peek solve", "What a hint may see: the faces, the table, or all.")
STATUS = _choice("Status", "playing won lost", "From the rules or a proof, never from a guess.")
VERDICT = _choice("Verdict", "won lost unknown", "A replayed win, a proved loss, or neither.")
EFFECT = _choice("Effect", "turns_card clears_run empties_column", "What a move does.")
GOAL = _choice("Goal", "clears_run turns_card empties_column builds_suit", "What a plan is for.")
REASON_OF_DETAIL = {
    "clears_run": "clears_run",
    "turns_card": "turns_card",
    "empties_column": "empties_column",
    "builds_suit": "builds_suit",
    "uncovers_card": "uncovers_card",
    "fills_to_deal": "fills_to_deal",
    "deal": "deal",
    "prepares_goal": "prepares",
    "moves_onto": "prepares",
    "moves_to_column": "prepares",
    "leads_nowhere": "no_progress",
    "too_few_cards": "no_progress",
    "loses_game": "no_progress",
}
DETAIL = Choice("Detail", tuple(REASON_OF_DETAIL), "Which facts a hint has.")
REASON = Choice("Reason", tuple(dict.fromkeys(REASON_OF_DETAIL.values())), "Why a move is made.")
SENTENCE = _choice(
    "Sentence",
    " ".join(DETAIL.values) + " turns_hidden_card can_be_won"
    " cannot_be_won cannot_be_won_undo_one cannot_be_won_undo_more"
    " ran_out ran_out_undo_one ran_out_undo_more",
    "The keys of `sentences` in sentences.json.",
)

_MOVES = List(MOVE, MAX_MOVES)
_LINE = List(MOVE, MAX_MOVES, is_text=True)

RULES = Struct(
    "Rules",
    "A game. `named_rules` fills it in for the named ones.",
    (
        Field("heights", List(INTEGER, MAX_COLUMNS), "Each column's cards at the start; 2 to 10."),
        Field("face_down", List(INTEGER, MAX_COLUMNS), "How many of those are face down."),
        Field("pack", List(SUIT, MAX_RUNS), "The suit of each run."),
        Field("deal", DEAL_RULE, "The rule for a deal with a column empty."),
        Field("runs", RUNS_RULE, "The rule for a finished run."),
        Field("chances", List(CHANCE, CHANCE_POINTS), "None, or the 11 that `calibrate` wrote."),
    ),
)
COLUMN = Struct(
    "Column",
    "One column of the table.",
    (
        Field("face_down", INTEGER, "How many of its cards are face down."),
        Field("cards", List(CARD, MAX_CARDS), "From bottom to top. Face-down ones may be unknown."),
    ),
)
POSITION = Struct(
    "Position",
    "The cards, less the runs that have left. JSON has it in the form of any other position.",
    (
        Field("columns", List(COLUMN, MAX_COLUMNS), "As many as the rules have."),
        Field("stock", List(CARD, MAX_CARDS), "In dealing order. Its cards may be unknown."),
    ),
)
_HEADER = (
    Field("size", INTEGER, "Of this struct, in bytes."),
    Field("version", INTEGER, "Of the interface."),
)
REQUEST = Struct(
    "Request",
    "A question. Start from `default_request`, and set only what its kind uses.",
    (
        *_HEADER,
        Field("kind", KIND, "What is asked."),
        Field("mode", MODE, "hint, play_out: what may be seen. play_out has no `solve`."),
        Field("budget", LONG, "Nodes, from 0 to 10^12, or none for the usual.", optional=True),
        Field("seed", LONG, "deal: from 0 to 2^32 - 1. winnable_deal: the first to try."),
        Field("tries", INTEGER, "winnable_deal: how many seeds to try at most."),
        Field("shorten", INTEGER, "solve, winnable_deal: how hard to shorten a win, from 0 to 4."),
        Field("column", INTEGER, "destination: the column of the cards, from 1."),
        Field("count", INTEGER, "destination: how many, or none for the top run.", optional=True),
        Field("player", INTEGER, "play_out: 0 follows the top hint; others vary, for playtests."),
        Field("rules", RULES, "The game."),
        Field("position", POSITION, "Where the moves start. The two kinds of deal ignore it."),
        Field("moves", _MOVES, "Played first. review: the game."),
        Field("line", _MOVES, "solve, hint: a win after `moves`, used if it still wins."),
        Field("solution", _MOVES, "hint, review: a win from `position`, used if it wins."),
    ),
)

SOLVED = Struct(
    "Solved",
    "Whether a position can be won.",
    (
        Field("verdict", VERDICT, "`won` was replayed, `lost` is proved, `unknown` is neither."),
        Field("solution", _LINE, "The winning moves.", optional=True),
        Field("nodes", LONG, "What reaching the verdict cost. Shortening is not counted."),
    ),
)
HINT = Struct(
    "Hint",
    "A legal move, and why to make it. A fact that its sentence does not use has no value.",
    (
        Field("move", MOVE, "Such as 3-7x4, 3-out or deal."),
        Field("score", INTEGER, "It only orders the moves of one reply."),
        Field("reason", REASON, "As the top hint, `no_progress` means stuck."),
        Field("text", Sentence(SENTENCE), "The reason, for a player."),
        Field("source", INTEGER, "The column of the cards.", optional=True, json_name="from"),
        Field("target", INTEGER, "The column that they go to.", optional=True, json_name="to"),
        Field("count", INTEGER, "How many cards move; 0 for a deal."),
        Field("cards", List(CARD, FULL_RUN), "The cards that move."),
        Field("effects", Several(EFFECT), "What it does. A deal shows none."),
        Field("loses", FLAG, "Whether the game is proved lost after it. False is not safe."),
        Field("detail", DETAIL, "Which of the facts below it has."),
        Field("turned", CARD, "The card that it turns, if the mode may see it.", optional=True),
        Field("uncovered", CARD, "The face-up card that it uncovers.", optional=True),
        Field("onto", CARD, "The card that it moves onto.", optional=True),
        Field("dealt", INTEGER, "How many cards a deal brings.", optional=True),
        Field("run_length", INTEGER, "The length of the run that it builds.", optional=True),
        Field("run_suit", SUIT, "The suit of that run.", optional=True),
        Field("goal", GOAL, "What it prepares.", optional=True),
        Field("goal_moves", INTEGER, "How many moves that takes.", optional=True),
        Field("plan", List(MOVE, MAX_PLAN), "If it prepares: up to 64 moves, from its own on."),
    ),
)
HINTS = Struct(
    "Hints",
    "Every legal move of a position, in order.",
    (
        Field("status", STATUS, "Whether the game goes on."),
        Field("mode", MODE, "The mode that ranked the moves: `peek` if `solve` ran out."),
        Field("verdict", VERDICT, "solve: whether it can still be won.", optional=True),
        Field("line", _LINE, "solve: a replayed win that begins with the top hint.", optional=True),
        Field("undo", INTEGER, "solve, with no win: how far back there is one.", optional=True),
        Field("undo_line", _LINE, "A replayed win from there.", optional=True),
        Field("message", Sentence(SENTENCE), "solve: the verdict, for a player.", optional=True),
        Field(
            "chance",
            CHANCE,
            "fair: how often these hints win from here, if the game is calibrated.",
            optional=True,
        ),
        Field("used_hidden_cards", FLAG, "Whether the mode looked at hidden cards."),
        Field("hints", List(HINT, MAX_HINTS), "Best first."),
    ),
    omits_none=True,
)

TURNING_POINT = Struct(
    "TurningPoint",
    "Where a game stopped being winnable, with every card in sight. Moves count from 1.",
    (
        Field("earliest", INTEGER, "The first move that may have lost it."),
        Field("latest", INTEGER, "The last; none if no loss was proved.", optional=True),
        Field("move", MOVE, "The move proved to have lost it, if they are one.", optional=True),
        Field("position", POSITION, "The last position known to be winnable: before `earliest`."),
        Field("line", _LINE, "A replayed win from there."),
    ),
)
MISTAKE = Struct(
    "Mistake",
    "A move that a player could have known to be bad, with no sight of a hidden card.",
    (
        Field("number", INTEGER, "Which move of the game, from 1."),
        Field("move", MOVE, "The move that was made."),
        Field("cost", CHANCE, "The chance that it gave away.", optional=True),
        Field("better", HINT, "The better move, and its reason."),
    ),
)
BAD_LUCK = Struct(
    "BadLuck",
    "A card turned or dealt that lowered the chance, whatever the move was worth.",
    (
        Field("number", INTEGER, "Which move of the game, from 1."),
        Field("move", MOVE, "The move that showed it."),
        Field("cost", CHANCE, "The chance that it took away.", optional=True),
    ),
)
WIN = Struct(
    "Win",
    "How short a won game was.",
    (
        Field("score", INTEGER, "The player's score."),
        Field("par", INTEGER, "The score of the fair players' median win.", optional=True),
        Field("par_moves", INTEGER, "The moves of that win.", optional=True),
        Field("shortened", _LINE, "The player's own line, shortened and replayed."),
    ),
)
REVIEW = Struct(
    "Review",
    "Where a played game went wrong.",
    (
        Field("status", STATUS, "How the game stands after its last move."),
        Field("length", INTEGER, "How many moves were played."),
        Field("opening", VERDICT, "Whether the opening could be won."),
        Field("verdict", VERDICT, "Whether the last position can be won."),
        Field("turning_point", TURNING_POINT, "It uses hidden cards.", optional=True),
        Field(
            "chances",
            List(CHANCE, MAX_MOVES + 1),
            "The fair chance at the opening and after each move, if the game is calibrated.",
            optional=True,
        ),
        Field("mistakes", List(MISTAKE, MAX_REMARKS), "The worst first."),
        Field("bad_luck", List(BAD_LUCK, MAX_REMARKS), "The worst first."),
        Field("win", WIN, "If the game was won.", optional=True),
    ),
)

REPLY = Struct(
    "Reply",
    "An answer. Only the fields of the request's kind are set.",
    (
        *_HEADER,
        Field("kind", KIND, "What was asked."),
        Field("status", STATUS, "Whether `position` is won, or plainly lost with no search."),
        Field("position", POSITION, "After the request's moves, or as dealt."),
        Field("seed", LONG, "deal, winnable_deal: the seed of `position`."),
        Field("best", MOVE, "destination: the best move for the cards.", optional=True),
        Field("success", INTEGER, "grade: from 0 to 200,000. The grade is 100 - success / 2000."),
        Field("solved", SOLVED, "solve, winnable_deal; play_out, where a game lost is `unknown`."),
        Field("hints", HINTS, "hint."),
        Field("review", REVIEW, "review."),
    ),
)

STRUCTS = (
    RULES, COLUMN, POSITION, REQUEST, SOLVED, HINT, HINTS, TURNING_POINT, MISTAKE, BAD_LUCK, WIN,
    REVIEW, REPLY,
)  # fmt: skip
"""Each after those that it holds."""
CHOICES = (
    SUIT, GAME, WEIGHTS, DEAL_RULE, RUNS_RULE, KIND, MODE, STATUS, VERDICT, EFFECT, GOAL, DETAIL,
    REASON, SENTENCE,
)  # fmt: skip
