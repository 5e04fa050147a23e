"""The application: the page's files, and the routes under /api that only the page uses."""

from __future__ import annotations

import html
import secrets
from string import Template

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from alveus.support.errors import AlveusError
from alveus.support.messages import Message, quoted, spoken
from alveus.web.classes.service import ClassService
from alveus.web.games.service import GameService
from alveus.web.http.browsers import COOKIE, COOKIE_DAYS, current_browser
from alveus.web.http.errors import refusal
from alveus.web.http.guard import RequestGuard
from alveus.web.http.language import in_browsers_language
from alveus.web.http.page_files import ROUTE, STATIC, PageFiles, address_of
from alveus.web.http.pending import noting_pending
from alveus.web.http.site import Site
from alveus.web.routes import (
    boards,
    catalogue,
    classes,
    friends,
    games,
    lab,
    making,
    records,
    sheets,
    solving,
    survey,
    teaching,
    wear,
)


def add_routes(app: FastAPI) -> None:
    playing = (catalogue, games, friends, records, boards, solving, teaching, classes)
    for routes in (*playing, lab, wear, survey, making, sheets):
        app.include_router(routes.router, prefix="/api")


def make_app(service: GameService, site: Site) -> ASGIApp:
    app = FastAPI(openapi_url=None)
    app.state.service, app.state.site, app.state.classes = service, site, ClassService(service)
    shell = Template((STATIC / "index.html").read_text(encoding="utf-8"))
    add_routes(app)
    app.mount(ROUTE, PageFiles())
    static = address_of(STATIC)

    pending: set[str] = set()

    @app.get("/api/pending/{name}")
    async def is_pending(name: str) -> bool:
        return name in pending

    @app.get("/{address:path}")
    async def page(request: Request, address: str) -> HTMLResponse:
        """Every other address is the page's own to make sense of."""
        if address.startswith("api/"):
            raise HTTPException(404)
        text = shell.substitute(
            static=static,
            lang=spoken.get(),
            host=int(current_browser().host),
            shared=int(site.shared),
            no_script=html.escape(str(Message("serve.no_script"))),
            too_old=html.escape(str(Message("serve.too_old"))),
        )
        response = HTMLResponse(text)
        response.set_cookie(
            COOKIE,
            request.cookies.get(COOKIE) or secrets.token_urlsafe(24),
            max_age=COOKIE_DAYS * 24 * 3600,
            secure=site.is_secure(request),
            httponly=True,
            samesite="lax",
        )
        return response

    @app.exception_handler(AlveusError)
    async def refuse(_: Request, error: AlveusError) -> JSONResponse:
        return refusal(error)

    @app.exception_handler(RequestValidationError)
    async def refuse_request(_: Request, error: RequestValidationError) -> JSONResponse:
        fault = error.errors()[0]
        field = quoted(".".join(str(part) for part in fault["loc"][1:] or fault["loc"]))
        why = Message("serve.bad_request", field=field, why=fault["msg"])
        return refusal(AlveusError(why))

    return in_browsers_language(RequestGuard(noting_pending(app, pending), service, site))
