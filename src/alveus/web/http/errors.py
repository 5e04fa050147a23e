"""The refusals that the page tells apart, each with its HTTP status."""

from __future__ import annotations

from starlette.responses import JSONResponse
from typing_extensions import TypedDict

from alveus.support.errors import AlveusError
from alveus.support.messages import Message
from alveus.web.http.browsers import BROWSER_OF_REQUEST


class ErrorBody(TypedDict):
    """What a refused request gets, and a socket before it is closed."""

    error: str


class ForbiddenError(AlveusError):
    """That is not for this browser to do."""


class NotFoundError(AlveusError):
    """No such game."""


class StaleError(AlveusError):
    """The request was made for a state of the game that has passed."""


class TooLargeError(AlveusError):
    """The request's body is past its limit."""


class LimitError(AlveusError):
    """This browser, or the whole server, has used up an allowance."""


class StorageError(AlveusError):
    """What the server keeps cannot be opened, read or written."""


STATUSES: dict[type[AlveusError], int] = {
    ForbiddenError: 403,
    NotFoundError: 404,
    StaleError: 409,
    TooLargeError: 413,
    LimitError: 429,
    StorageError: 507,
}


def public_message(error: AlveusError) -> str:
    """What the current browser may know of an error. A fault of the database names a path."""
    browser = BROWSER_OF_REQUEST.get(None)
    if isinstance(error, StorageError) and not (browser and browser.host):
        return str(Message("serve.hosts_disk"))
    return str(error)


def refusal(error: AlveusError) -> JSONResponse:
    return JSONResponse(ErrorBody(error=public_message(error)), STATUSES.get(type(error), 400))
