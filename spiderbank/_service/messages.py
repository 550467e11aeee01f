"""Reading request bodies within their limits, and writing replies."""

import asyncio
import json
from collections.abc import Mapping
from typing import Any

from fastapi import HTTPException, Request, Response
from starlette.requests import ClientDisconnect

from spiderbank._service.settings import MAX_BODY_BYTES
from spiderbank_solver.input.json_text import parse_json
from spiderbank_solver.input.text import decode_text


async def read_json(request: Request, seconds: float) -> Any:
    too_large = HTTPException(413, f"the request is over the limit of {MAX_BODY_BYTES:,} bytes")
    declared, body = request.headers.get("content-length", ""), bytearray()
    if declared.isdecimal() and (len(declared) > 20 or int(declared) > MAX_BODY_BYTES):
        raise too_large
    try:
        async with asyncio.timeout(seconds):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BODY_BYTES:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        message = f"the request's body did not arrive within {seconds:g} s"
        raise HTTPException(408, message, {"Connection": "close"}) from None
    return parse_json(decode_text(bytes(body)))


def reply(data: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """As ASCII, because a caller's text may hold half a surrogate pair, which UTF-8 cannot."""
    return Response(json.dumps(data), status, headers, "application/json")


def refusal(message: str, status: int, headers: Mapping[str, str] | None = None) -> Response:
    return reply({"error": message}, status, headers)
