"""Which pages may call the service."""

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp

from spiderbank._service.messages import refusal
from spiderbank_solver.errors import quote


class OriginCheck(CORSMiddleware):
    """Any header may come, such as the Authorization that a proxy in front of us wants."""

    def __init__(self, app: ASGIApp, origins: tuple[str, ...]) -> None:
        super().__init__(
            app,
            allow_origins=origins,
            allow_methods=["GET", "POST"],
            allow_headers=["*"],
            expose_headers=["Retry-After"],
        )

    def preflight_response(self, request_headers: Headers) -> Response:
        response = super().preflight_response(request_headers)
        if response.status_code == 200:
            return response
        message, origin = bytes(response.body).decode(), request_headers["origin"]
        if not self.is_allowed_origin(origin):
            message = f"pages from {quote(origin)} may not call this service: name it with --cors"
        kept = {
            key: text for key, text in response.headers.items() if not key.startswith("content")
        }
        return refusal(message, response.status_code, kept)
