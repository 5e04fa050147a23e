"""The page's scripts and styles. Their address changes whenever one of them does, so a browser
may keep them, and need not ask after a hundred files for each page that it opens."""

from __future__ import annotations

import mimetypes
import zlib
from pathlib import Path

from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

STATIC = Path(__file__).parent.parent / "static"
ROUTE = "/static/{stamp}"
KINDS = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def address_of(folder: Path) -> str:
    files = sorted(path for path in folder.rglob("*") if path.suffix in KINDS)
    return ROUTE.format(stamp=zlib.crc32(b"".join(map(Path.read_bytes, files))))


class PageFiles(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=STATIC)
        for suffix, kind in KINDS.items():
            mimetypes.add_type(kind, suffix)  # any program may have told Windows otherwise

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["cache-control"] = "private, max-age=2592000, immutable"
        return response
