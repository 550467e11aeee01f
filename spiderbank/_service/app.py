"""The routes."""

import mimetypes
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from starlette.exceptions import HTTPException

from spiderbank._service.lanes import Lane
from spiderbank._service.messages import described_body, read_json, reply
from spiderbank._service.settings import Settings
from spiderbank._version import VERSION
from spiderbank_bank.shipped import pick_deal
from spiderbank_solver.errors import InputError
from spiderbank_solver.game.numbering import deal, default_suits
from spiderbank_solver.hints.answer import check_hint_budget, reply_to
from spiderbank_solver.hints.result import MODES
from spiderbank_solver.input.requests import echoed_id, parse_request
from spiderbank_solver.input.values import check_choice, check_integer
from spiderbank_solver.limits import DEFAULT_BUDGET, Pause, check_limits
from spiderbank_solver.search.solve import solve_checked

_ERROR = {"type": "object", "properties": {"error": {"type": "string"}}}
_REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"description": meaning, "content": {"application/json": {"schema": _ERROR}}}
    for status, meaning in (
        (413, "The body is too large."),
        (422, "Bad input, or a budget over the cap."),
        (503, "Too many searches are running and waiting."),
    )
}
_SELECT = {"type": "object", "description": 'Cards to place, as in {"from": 3, "count": 2}.'}
_MEDIA_TYPES = {"js": "text/javascript"}  # some systems' own tables have this one wrong


def create_app(settings: Settings, site: Mapping[str, bytes]) -> FastAPI:
    app = FastAPI(title="Spiderbank", version=VERSION, redoc_url=None)
    _add_refusals(app)
    _add_deals(app)
    _add_searches(app, settings)
    for path, content in site.items():
        for route in {f"/{path}", f"/{path}".removesuffix("index.html")}:
            app.add_route(route, _file(path, content), include_in_schema=False)
    if settings.origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.origins,
            allow_methods=["GET", "POST"],
            expose_headers=["Retry-After"],
        )
    return app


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


def _add_deals(app: FastAPI) -> None:
    refusals: dict[int | str, dict[str, Any]] = {422: _REFUSALS[422]}

    @app.get("/health")
    async def health() -> Response:
        """Answers as soon as the service is ready to search."""
        return reply({"status": "ok", "version": VERSION})

    @app.get("/v1/deal", responses=refusals)
    async def numbered_deal(
        seed: int,
        game: str = "spider",
        suits: int | None = None,
        relaxed: bool = False,
        numbering: str = "spiderbank",
    ) -> Response:
        """The opening position of a numbered deal."""
        suits = default_suits(numbering)[0] if suits is None else suits
        return reply(deal(game, suits, seed, relaxed=relaxed, numbering=numbering).to_dict())

    @app.get("/v1/pick", responses=refusals)
    async def winnable_deal(
        game: str = "spider", suits: int = 1, tier: str | None = None, date: str | None = None
    ) -> Response:
        """A deal from the ready-made banks, with its solution: that of `date`, or one at random."""
        return reply(pick_deal(game, suits, tier=tier, date=date).to_dict())


def _add_searches(app: FastAPI, settings: Settings) -> None:
    quick, deep = (Lane(settings.searches, settings.queue) for _ in range(2))

    async def read(request: Request) -> tuple[Any, dict[str, Any]]:
        """The body, and its keys that stand in for query parameters."""
        data = await read_json(request)
        request.state.echo = echoed_id(data)
        fields = data if isinstance(data, dict) else {}
        return data, {key: value for key, value in fields.items() if value is not None}

    def capped(budget: object, default: int, least: int) -> int:
        if budget is None:
            return min(default, settings.max_budget)
        return check_integer("budget", budget, least, settings.max_budget)

    @app.post("/v1/hint", responses=_REFUSALS, openapi_extra=described_body(select=_SELECT))
    async def hint(request: Request, mode: str = "fair", budget: float | None = None) -> Response:
        """Every legal move, best first. `mode` is fair, peek or solve."""
        data, given = await read(request)
        mode = check_choice("mode", given.get("mode", mode), MODES)
        nodes = capped(given.get("budget", budget), check_hint_budget(mode, None), 0)
        answer = await (deep if mode == "solve" else quick).run(
            request, lambda pause: reply_to(data, mode, nodes, settings.memory, pause)
        )
        return reply(request.state.echo | answer)

    @app.post("/v1/solve", responses=_REFUSALS, openapi_extra=described_body())
    async def solve(request: Request, budget: float | None = None, shorten: int = 0) -> Response:
        """A verdict of won, lost or unknown, with the solution if it is won."""
        data, given = await read(request)
        nodes = capped(given.get("budget", budget), DEFAULT_BUDGET, 1)
        limits = check_limits(nodes, settings.memory, given.get("shorten", shorten))

        def search(pause: Pause) -> dict[str, Any]:
            asked = parse_request(data)
            found = solve_checked(asked.position, limits, line=asked.line, pause=pause)
            return found.result().to_dict()

        return reply(request.state.echo | await deep.run(request, search))


def _file(path: str, content: bytes) -> Callable[[Request], Awaitable[Response]]:
    kind = _MEDIA_TYPES.get(path.rpartition(".")[2]) or mimetypes.guess_type(path)[0]

    async def send(request: Request) -> Response:
        return Response(content, media_type=kind, headers={"Cache-Control": "no-cache"})

    return send
