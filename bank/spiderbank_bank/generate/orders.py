"""The main job: verified banks of winnable deals, from seeds or from a game's own deals."""

from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from spiderbank_bank.files import locked, prepare_folder
from spiderbank_bank.generate.filling import Asked, Order, fill, on_existing
from spiderbank_bank.grades.tiers import GRADER, check_tier, require_tiers
from spiderbank_bank.model import EXPLICIT, Bank, game_fields
from spiderbank_bank.own_deals.deal_file import DealFile, OwnDeals
from spiderbank_bank.playtest.players import check_games, new_playtest, tell_of_mixed_players
from spiderbank_bank.run.driver import open_workers
from spiderbank_bank.run.journal import open_journal
from spiderbank_bank.run.tasks import Job
from spiderbank_bank.run.workers import check_jobs, check_scheduler
from spiderbank_bank.storage import MAX_BANK_DEALS, check_chance, write_bank
from spiderbank_solver.checks import check_flag, check_integer, check_path, check_switch
from spiderbank_solver.errors import InputError
from spiderbank_solver.game.numbering import Variant, check_start_seed, check_variants
from spiderbank_solver.game.stated_rules import StatedRules
from spiderbank_solver.input.text import PathLike
from spiderbank_solver.limits import DEFAULT_MEMORY, Limits, check_limits

GENERATE_BUDGET = 10**6
DEFAULT_COUNT = 100


@dataclass(frozen=True)
class Generated:
    path: Path
    bank: Bank
    added: int
    """How many of its deals this run added."""


def generate(
    game: str | None,
    suits: int | Iterable[int] | None,
    *,
    out: PathLike,
    count: int = DEFAULT_COUNT,
    start_seed: int | str = 1,
    relaxed: bool = False,
    numbering: str = "spiderbank",
    rules: StatedRules = None,
    budget: int = GENERATE_BUDGET,
    memory: int = DEFAULT_MEMORY,
    shorten: int = 1,
    grade: bool | None = None,
    tier: str | None = None,
    playtest: bool | None = None,
    games: int | None = None,
    min_chance: float | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    force: bool = False,
    progress: bool = False,
) -> list[Generated]:
    """Write a bank of `count` deals for each suit count into the folder `out`, or extend it.

    `game` and `suits` may be None, for those of `rules` or else the usual ones.
    `grade=None` grades a new bank and follows an existing one. `playtest=None` follows one too,
    and playtests a new bank only if `games` or `min_chance` is given. `jobs=None` uses every core.
    """
    variants = check_variants(game, suits, relaxed, numbering, rules)
    count = check_integer("count", count, 1, MAX_BANK_DEALS)
    start = check_start_seed(start_seed, count, variants[0].numbering)
    limits = check_limits(budget, memory, shorten)
    asked = _check_asked(grade, tier, playtest, games, min_chance)
    orders = [_order(out, v, limits, asked, count, start, None) for v in variants]
    return _carry_out(orders, asked, check_jobs(jobs), scheduler, force, progress)


def generate_from(
    deals: DealFile,
    *,
    out: PathLike,
    count: int | None = None,
    budget: int = GENERATE_BUDGET,
    memory: int = DEFAULT_MEMORY,
    shorten: int = 1,
    grade: bool | None = None,
    tier: str | None = None,
    playtest: bool | None = None,
    games: int | None = None,
    min_chance: float | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    force: bool = False,
    progress: bool = False,
) -> list[Generated]:
    """Bank the winnable ones of the deals that `read_deals` gave: all, or the first `count`."""
    if not isinstance(deals, DealFile):
        raise InputError("generate_from takes what read_deals returns")
    count = MAX_BANK_DEALS if count is None else check_integer("count", count, 1, MAX_BANK_DEALS)
    limits = check_limits(budget, memory, shorten)
    asked = _check_asked(grade, tier, playtest, games, min_chance)
    orders = [_order(out, own.variant, limits, asked, count, 1, own) for own in deals._groups]
    return _carry_out(orders, asked, check_jobs(jobs), scheduler, force, progress)


def _check_asked(
    grade: object, tier: object, playtest: object, games: object, min_chance: object
) -> Asked:
    asked = Asked(
        None if grade is None else check_flag("grade", grade),
        check_tier(tier),
        None if playtest is None else check_switch("playtest", playtest),
        check_games(games),
        check_chance("min chance", min_chance) or None,
    )
    if asked.tier and asked.grade is False:
        raise InputError("collecting one tier needs grading")
    if games is None and min_chance is None:
        return asked
    if asked.playtest is False:
        raise InputError("--games and --min-chance need a playtest")
    return replace(asked, playtest=True)


def _order(
    out: PathLike,
    variant: Variant,
    limits: Limits,
    asked: Asked,
    count: int,
    start: int,
    own: OwnDeals | None,
) -> Order:
    tier, grade = asked.tier, asked.grade is not False
    if tier:
        require_tiers(variant.rules)
    playtest = (
        new_playtest(variant.rules, asked.games, asked.min_chance) if asked.playtest else None
    )
    variant = replace(variant, numbering=EXPLICIT) if own else variant
    bank = Bank(
        **game_fields(variant), tier=tier, grader=GRADER if grade else None, playtest=playtest
    )
    job = Job(variant, limits, keep_solutions=True, grade=grade, tier=tier, playtest=playtest)
    return Order(Path(check_path("out", out), f"{bank.name}.json"), job, bank, count, start, own)


def _carry_out(
    orders: list[Order],
    asked: Asked,
    jobs: int,
    scheduler: str | None,
    force: bool,
    progress: bool,
) -> list[Generated]:
    force, progress = check_switch("force", force), check_switch("progress", progress)
    scheduler, results, journals = check_scheduler(scheduler), [], []
    with ExitStack() as stack:
        for order in orders:
            prepare_folder(order.path.parent)
            if order.path.is_dir():
                raise InputError(f"cannot write to {order.path}: it is a folder")
            stack.enter_context(locked(order.path))
        orders = [on_existing(order, asked, force=force, jobs=jobs) for order in orders]
        if work := [order.job for order in orders if not order.is_filled]:
            workers = stack.enter_context(open_workers(work, jobs, scheduler))
        for order in orders:
            bank = order.bank
            journals.append(order.journal_path())
            if not order.is_filled:
                with open_journal(journals[-1], order.settings) as journal:
                    bank = fill(order, workers, journal, progress=progress)
                tell_of_mixed_players(order.path, bank)
            if not order.is_filled or order.is_recalibrated:
                write_bank(order.path, bank)
            results.append(Generated(order.path, bank, len(bank.deals) - len(order.bank.deals)))
        # Only now, or a broken run with --force would have to make its first banks again.
        for path in journals:
            path.unlink(missing_ok=True)
    return results
