"""The routes."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Annotated, Any

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import Field, WithJsonSchema
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from spiderbank._service import openapi
from spiderbank._service.lanes import Lane
from spiderbank._service.messages import read_json, reply
from spiderbank._service.openapi import described
from spiderbank._service.origins import OriginCheck
from spiderbank._service.settings import Settings
from spiderbank._version import VERSION
from spiderbank_bank.rules_file import parse_rules, with_options
from spiderbank_bank.shipped import pick_deal
from spiderbank_solver.checks import check_choice, check_integer
from spiderbank_solver.errors import InputError, naming
from spiderbank_solver.game.numbering import deal
from spiderbank_solver.host.hint_results import MODES
from spiderbank_solver.host.hints import check_hint_budget, reply_to
from spiderbank_solver.host.review import logged_request, review_data
from spiderbank_solver.host.solving import solve_checked
from spiderbank_solver.input.requests import echoed_id, parse_request
from spiderbank_solver.limits import DEFAULT_BUDGET, SOLVE_HINT_BUDGET, Pause, check_limits

_BODY_KEYS = ("deal", "runs", "relaxed", "rules", "moves", "first_column")
_MEDIA_TYPES = {
    "css": "text/css",
    "html": "text/html",
    "js": "text/javascript",
    "json": "application/json",
    "png": "image/png",
    "svg": "image/svg+xml",
    "wasm": "application/wasm",
}
"""`mimetypes` would ask the Windows registry, which any installed program may have spoiled."""


def create_app(settings: Settings, site: Mapping[str, bytes]) -> ASGIApp:
    app = FastAPI(title="Spiderbank", version=VERSION, redoc_url=None)
    _add_refusals(app)
    _add_deals(app)
    _add_searches(app, settings)
    for path, content in site.items():
        for route in {f"/{path}", f"/{path}".removesuffix("index.html")}:
            app.add_route(route, _file(path, content), include_in_schema=False)
    app.openapi()["components"] = {"schemas": openapi.components()}
    return OriginCheck(app, settings.origins)


def _add_refusals(app: FastAPI) -> None:
    def refuse(request: Request, message: str, status: int, headers: Any = None) -> Response:
        return reply(getattr(request.state, "echo", {}) | {"error": message}, status, headers)

    @app.exception_handler(InputError)
    async def bad_input(request: Request, error: InputError) -> Response:
        return refuse(request, str(error), 422)

    @app.exception_handler(RequestValidationError)
    async def bad_parameter(request: Request, error: RequestValidationError) -> Response:
        fault = error.errors()[0]
        return refuse(request, f"{fault['loc'][-1]}: {fault['msg']}", 422)

    @app.exception_handler(HTTPException)
    async def refused(request: Request, error: HTTPException) -> Response:
        return refuse(request, error.detail, error.status_code, error.headers)

    @app.exception_handler(Exception)
    async def failed(request: Request, error: Exception) -> Response:
        return refuse(request, "the service failed: its log has the cause", 500)


def _add_deals(app: FastAPI) -> None:
    @app.get("/health", **described("Health"))
    async def health() -> Response:
        """Answers as soon as the service is ready to search."""
        return reply({"status": "ok", "version": VERSION})

    @app.get("/v1/deal", **described("Position", 422))
    async def numbered_deal(
        seed: Annotated[int | str, Field(union_mode="left_to_right"), WithJsonSchema(openapi.SEED)],
        game: Annotated[dict[str, Any], Depends(_game)],
        numbering: Annotated[str, WithJsonSchema(openapi.NUMBERING)] = "spiderbank",
    ) -> Response:
        """The opening position of a numbered deal."""
        return reply(deal(seed=seed, numbering=numbering, **game).to_dict())

    @app.get("/v1/pick", **described("PickedDeal", 422))
    async def winnable_deal(
        game: Annotated[dict[str, Any], Depends(_game)],
        tier: Annotated[str | None, WithJsonSchema(openapi.TIER)] = None,
        date: Annotated[str | None, WithJsonSchema(openapi.DATE)] = None,
    ) -> Response:
        """A deal from the ready-made banks, with its solution: that of `date`, or one at random."""
        return reply(pick_deal(tier=tier, date=date, **game).to_dict())


async def _game(
    game: Annotated[str | None, WithJsonSchema(openapi.GAME)] = None,
    suits: Annotated[int | None, WithJsonSchema(openapi.SUITS)] = None,
    deal: Annotated[str | None, WithJsonSchema(openapi.DEAL_RULE)] = None,
    relaxed: bool = False,
    runs: Annotated[str | None, WithJsonSchema(openapi.RUNS_RULE)] = None,
    rules: Annotated[str | None, WithJsonSchema(openapi.RULES_TEXT)] = None,
) -> dict[str, Any]:
    with naming("rules"):
        stated = {} if rules is None else parse_rules(rules)
    return {"game": game, "suits": suits, "rules": with_options(stated, deal, relaxed, runs)}


def _add_searches(app: FastAPI, settings: Settings) -> None:
    quick, deep = (Lane(settings.searches, settings.queue) for _ in range(2))

    async def read(request: Request) -> tuple[Any, dict[str, Any]]:
        """The body, and its keys that stand in for query parameters."""
        data = await read_json(request, settings.wait_seconds)
        request.state.echo = echoed_id(data)
        for key in _BODY_KEYS:  # passed over, they would give an answer for another game
            if key in request.query_params:
                raise InputError(f'give "{key}" in the body, not in the query')
        fields = data if isinstance(data, dict) else {}
        return data, {key: value for key, value in fields.items() if value is not None}

    def capped(budget: object, default: int, least: int) -> int:
        if budget is None:
            return min(default, settings.max_budget)
        return check_integer("budget", budget, least, settings.max_budget)

    @app.post("/v1/hint", **described("HintReply", 413, 422, body="HintRequest"))
    async def hint(
        request: Request,
        mode: Annotated[str, WithJsonSchema(openapi.MODE)] = "fair",
        budget: Annotated[float | None, WithJsonSchema(openapi.BUDGET)] = None,
    ) -> Response:
        """Every legal move, best first. `mode` is fair, peek or solve."""
        data, given = await read(request)
        mode = check_choice("mode", given.get("mode", mode), MODES)
        nodes = capped(given.get("budget", budget), check_hint_budget(mode, None), 0)
        answer = await (deep if mode == "solve" else quick).run(
            request, lambda pause: reply_to(data, mode, nodes, settings.memory, pause)
        )
        return reply(request.state.echo | answer)

    @app.post("/v1/review", **described("ReviewReply", 413, 422, body="ReviewRequest"))
    async def review(
        request: Request, budget: Annotated[float | None, WithJsonSchema(openapi.BUDGET)] = None
    ) -> Response:
        """Where the game that played `moves` from this opening went wrong."""
        data, given = await read(request)
        nodes = capped(given.get("budget", budget), SOLVE_HINT_BUDGET, 0)

        def search(pause: Pause) -> dict[str, Any]:
            asked = logged_request(data, 1)
            return review_data(asked, nodes, settings.memory, pause) | asked.noted()

        return reply(request.state.echo | await deep.run(request, search))

    @app.post("/v1/solve", **described("SolveReply", 413, 422, body="SolveRequest"))
    async def solve(
        request: Request,
        budget: Annotated[float | None, WithJsonSchema(openapi.BUDGET)] = None,
        shorten: Annotated[int, WithJsonSchema(openapi.SHORTEN)] = 0,
    ) -> Response:
        """A verdict of won, lost or unknown, with the solution if it is won."""
        data, given = await read(request)
        nodes = capped(given.get("budget", budget), DEFAULT_BUDGET, 1)
        limits = check_limits(nodes, settings.memory, given.get("shorten", shorten))

        def search(pause: Pause) -> dict[str, Any]:
            asked = parse_request(data)
            found = solve_checked(asked.position, limits, line=asked.line, pause=pause)
            return found.result().to_dict() | asked.noted()

        return reply(request.state.echo | await deep.run(request, search))


def _file(path: str, content: bytes) -> Callable[[Request], Awaitable[Response]]:
    kind = _MEDIA_TYPES.get(path.rpartition(".")[2], "application/octet-stream")

    async def send(request: Request) -> Response:
        return Response(content, media_type=kind, headers={"Cache-Control": "no-cache"})

    return send
