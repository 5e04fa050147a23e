"""Listening, until Ctrl-C."""

from __future__ import annotations

import asyncio
import errno
import gc
import io
import socket
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from ipaddress import ip_address
from pathlib import Path
from types import FrameType

import uvicorn

from alveus.support.errors import AlveusError, whole_number
from alveus.support.messages import Message
from alveus.web.games.ruleset_library import RulesetLibrary
from alveus.web.games.service import GameService
from alveus.web.games.store import GameStore, default_path
from alveus.web.http.app import make_app
from alveus.web.http.event_loop import new_loop
from alveus.web.http.site import LOOPBACK, Address, Site, network_addresses, read_host, read_public
from alveus.web.jobs.studies import STUDY_RUNNER

USUAL_PORT = 8000
PORTS_TRIED = 20
OPEN_FILES = 8192  # each page holds a few connections, and macOS allows 256 unless it is asked
SWITCH = 0.001  # seconds: a request waits so long for a busy thread, at each of its many pauses
PING = 10  # seconds between pings, and for an answer: a player who is cut off shows within both


def listen(port: int | None, host: Address | None = None) -> socket.socket:
    """A socket on the port that was asked for. For None, on the first free one from the usual."""
    host = host or ip_address(LOOPBACK)
    try:
        _bind(host, 0).close()
    except OSError:
        raise AlveusError(Message("serve.host_refused", host=host)) from None
    if port is None:
        return _first_free(host, USUAL_PORT)
    whole_number("--port", port, 0, 65535)
    try:
        return _bind(host, port)
    except OSError as error:
        taken = error.errno == errno.EADDRINUSE
        with _first_free(host, port + 1 if taken else USUAL_PORT) as other:
            free = other.getsockname()[1]
        key = "port_taken" if taken else "port_refused"
        why = str(error.strerror).partition(" (")[0]  # the address follows in brackets
        raise AlveusError(Message(f"serve.{key}", port=port, free=free, why=why)) from None


def _bind(host: Address, port: int) -> socket.socket:
    six = host.version == 6
    listener = socket.create_server(
        (str(host), port),
        family=socket.AF_INET6 if six else socket.AF_INET,
        dualstack_ipv6=six and host.is_unspecified and socket.has_dualstack_ipv6(),
    )
    # Connections inherit this. Without it a short answer waits 40 ms behind its own headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _first_free(host: Address, first: int) -> socket.socket:
    for port in range(first, min(first + PORTS_TRIED, 65536)):
        try:
            return _bind(host, port)
        except OSError:
            continue
    return _bind(host, 0)


class _Server(uvicorn.Server):
    def __init__(self, service: GameService, site: Site) -> None:
        config = uvicorn.Config(
            make_app(service, site),
            log_level="warning",
            lifespan="off",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=3,
            ws_max_size=1024,
            ws_ping_interval=PING,
            ws_ping_timeout=PING,
            ws_per_message_deflate=False,  # it would hold some 100 KB for each page
        )
        super().__init__(config)
        self.service = service

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.service.stop_work()  # or else Ctrl-C would wait for it
        STUDY_RUNNER.stop()
        super().handle_exit(sig, frame)


def allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        if 0 <= now < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def _print_code(address: str) -> None:
    """A QR code. Its blocks are the light parts, so the colours are set, whatever the theme."""
    import segno
    from rich.console import Console

    blocks = io.StringIO()
    segno.make_qr(address).terminal(blocks, compact=True, border=2)
    Console().print(blocks.getvalue(), style="bright_white on black", soft_wrap=True)


def _announce(site: Site, database: Path) -> None:
    address, *others = (f"{origin}/" for origin in site.origins)
    print(Message("serve.ready", address=address, path=database))
    if site.shared:
        print(f"\n{Message('serve.shared_by_proxy' if site.public else 'serve.shared')}")
        if site.public:
            print(Message("serve.proxy_to", address=site.local))
        if others:
            print(Message("serve.other_addresses", addresses=others))
        print()
        _print_code(address)
        print(Message("serve.host_link", address=site.host_link))
    sys.stdout.flush()


def serve(
    files: list[Path],
    port: int | None,
    open_browser: bool,
    seed: int | None,
    database: Path | None,
    share: bool = False,
    host: str | None = None,
    public_url: str | None = None,
) -> None:
    address = read_host(("0.0.0.0" if share else LOOPBACK) if host is None else host)
    public = None if public_url is None else read_public(public_url)
    networks = network_addresses() if address.is_unspecified else []
    if share and address.is_unspecified and not networks and not public:
        raise AlveusError(Message("serve.no_network"))
    library = RulesetLibrary(files)
    for fault in library.faults:
        print(Message("serve.left_out", fault=fault), file=sys.stderr)
    allow_many_connections()
    with listen(port, address) as listener, closing(GameStore(database or default_path())) as store:
        site = Site(listener.getsockname()[1], address, share, public, networks)
        server = _Server(GameService(library, store, seed), site)
        _announce(site, store.path)
        if open_browser:  # some browsers do not return until they are closed
            first = site.host_link if site.shared else f"{site.local}/"
            threading.Thread(target=webbrowser.open, args=(first,), daemon=True).start()
        sys.setswitchinterval(SWITCH)
        gc.freeze()  # or each full collection would go through all that was imported
        with asyncio.Runner(loop_factory=new_loop) as runner:
            runner.run(server.serve([listener]))
