"""The server's event loop.

On Windows asyncio closes the listening socket for good when a phone hangs up before it is
accepted. Its other loop has no such fault, but fails beyond 512 connections.
"""

from __future__ import annotations

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any

PAUSE = 0.01  # seconds, so that a lasting fault does not keep a core busy


async def accepted(
    accept: Callable[[socket.socket], Awaitable[Any]], listener: socket.socket
) -> Any:
    """The next connection that holds."""
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() < 0:
                raise
            await asyncio.sleep(PAUSE)


def new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":

        class Patient(asyncio.IocpProactor):
            def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
                return asyncio.ensure_future(accepted(super().accept, listener))

        return asyncio.ProactorEventLoop(Patient())
    return asyncio.new_event_loop()
