"""Reading request bodies within their limits, and writing replies."""

import asyncio
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from fastapi import HTTPException, Request, Response
from starlette.requests import ClientDisconnect

from spiderbank._service.settings import BODY_SECONDS, MAX_BODY_BYTES
from spiderbank_solver.game.numbering import deal
from spiderbank_solver.input.json_text import parse_json
from spiderbank_solver.input.text import decode_text

_POSITION_SCHEMA = Path(__file__).parent.parent / "schemas" / "position.schema.json"


async def read_json(request: Request) -> Any:
    too_large = HTTPException(413, f"the request is over the limit of {MAX_BODY_BYTES:,} bytes")
    declared, body = request.headers.get("content-length", ""), bytearray()
    if declared.isdecimal() and (len(declared) > 20 or int(declared) > MAX_BODY_BYTES):
        raise too_large
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BODY_BYTES:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, f"the request did not arrive within {BODY_SECONDS} s") from None
    return parse_json(decode_text(bytes(body)))


def reply(data: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """As ASCII, because a caller's text may hold half a surrogate pair, which UTF-8 cannot."""
    return Response(json.dumps(data), status, headers, "application/json")


def described_body(**extra_keys: Any) -> dict[str, Any]:
    """For the OpenAPI page: bodies are read by the library's own parser, not by a model."""
    schema = json.loads(_POSITION_SCHEMA.read_text(encoding="utf-8"))
    del schema["$schema"]
    schema["properties"] |= extra_keys | {
        "id": {"description": "Echoed in the reply."},
        "moves": {"type": "string", "description": "Played from the position before answering."},
        "line": {"type": "string", "description": "The rest of an earlier reply's winning line."},
    }
    content = {"schema": schema, "example": deal("spiderette", 1, 1).to_dict()}
    return {"requestBody": {"required": True, "content": {"application/json": content}}}
