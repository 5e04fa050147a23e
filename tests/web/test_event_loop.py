"""The server goes on listening where Windows would stop it."""

import asyncio
import socket

import pytest

from alveus.web.http.event_loop import accepted


def test_phones_that_hang_up_are_passed_over_until_the_listener_is_closed():
    callers = [None, None, "a phone", None]

    async def accept(_):
        if (caller := callers.pop(0)) is None:
            raise OSError(22, "The specified network name is no longer available")
        return caller

    with socket.socket() as listener:
        assert asyncio.run(accepted(accept, listener)) == "a phone"
    with pytest.raises(OSError, match="no longer available"):
        asyncio.run(accepted(accept, listener))
