"""The engine's functions. None allocates, keeps state of its own, or traps.

A negative result is always an error. Structs must be aligned to 8 bytes. One engine serves one
thread at a time, and any number of engines may work at once.
"""

from spiderbank_solver.interface.shapes import INTEGER, LONG, Choice, Function, Parameter
from spiderbank_solver.interface.structs import GAME, KIND, REPLY, REQUEST, RULES

ERROR_MESSAGES = {
    "bad_argument": "a pointer is null or misaligned, or a number is out of range",
    "wrong_version": "a struct has the size or version of another release",
    "too_little_memory": "the engine has too little memory for this request",
    "not_created": "the memory holds no engine: call create first, and do not move it",
    "bad_weights": "the weights are damaged, or from another release",
    "wrong_weights": "the weights that nearest_weights names for these rules are not loaded",
    "bad_rules": "the rules are not those of a game that can be dealt",
    "bad_position": "the position does not hold this game's cards, or cannot arise in it",
    "unknown_cards": "the request needs a card that is given as unknown",
    "illegal_move": "one of the moves is illegal",
    "out_of_order": "there is no request to step, or its reply is not ready",
    "replay_failed": "the search claimed a win that does not replay: please report this",
}
RESULT = Choice(
    "Result",
    (*reversed(ERROR_MESSAGES), "ok", "paused"),
    "What a function returns. `paused` comes from `step`, and means that there is more to do.",
    first=-len(ERROR_MESSAGES),
)

_ENGINE = Parameter("engine", "engine", is_written=True)
_SIZE = Parameter("size", INTEGER)

FUNCTIONS = (
    Function("version", (), "The version of this interface."),
    Function(
        "default_request",
        (Parameter("request", REQUEST, is_written=True), _SIZE, Parameter("kind", KIND)),
        "Fill in a request of `size` bytes with the defaults of its kind, and no rules or cards.",
    ),
    Function(
        "named_rules",
        (
            Parameter("rules", RULES, is_written=True),
            Parameter("game", GAME),
            Parameter("suits", INTEGER),
        ),
        "Fill in the rules of a named game, at 1 to 4 suits.",
    ),
    Function(
        "nearest_weights",
        (Parameter("rules", RULES),),
        "Which of the Weights an engine needs for these rules.",
    ),
    Function(
        "memory_needed",
        (Parameter("request", REQUEST),),
        "The bytes in which an engine answers this request at full strength. More changes nothing. "
        "Less may cost an `unknown` or a weaker hint, and never a wrong verdict.",
        returns=LONG,
    ),
    Function(
        "create",
        (_ENGINE, Parameter("size", LONG)),
        "Make an engine in `size` bytes of the caller's memory, which need not be zeroed and must "
        "not move. That pointer is the engine. To destroy it, free the memory.",
    ),
    Function(
        "load_weights",
        (_ENGINE, Parameter("weights", "bytes"), Parameter("size", LONG)),
        "Copy in one game's file of weights, in place of the last. It cancels any request.",
    ),
    Function(
        "begin",
        (_ENGINE, Parameter("request", REQUEST)),
        "Check and copy a request, in place of any that is under way.",
    ),
    Function(
        "step",
        (_ENGINE, Parameter("nodes", INTEGER)),
        "Work for about that many nodes, from 1 up; 1,000 take under a millisecond. Returns `ok` "
        "once the reply is ready. The reply does not depend on how the work was sliced.",
    ),
    Function("progress", (_ENGINE,), "Roughly how much of the work is done, from 0 to 1000."),
    Function("cancel", (_ENGINE,), "Drop the request that is under way, if there is one."),
    Function(
        "read",
        (_ENGINE, Parameter("reply", REPLY, is_written=True), _SIZE),
        "Copy out the reply, into a struct of `size` bytes.",
    ),
)
