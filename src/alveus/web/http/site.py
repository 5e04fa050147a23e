"""Where the server can be reached, and by whom."""

from __future__ import annotations

import re
import secrets
import socket
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from starlette.requests import HTTPConnection

from alveus.support.errors import AlveusError
from alveus.support.messages import Message, quoted
from alveus.web.http.errors import ForbiddenError

LOOPBACK = "127.0.0.1"
# Homes and schools use the first two. The third is often a bridge to containers.
USUAL_NETWORKS = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
_AUTHORITY = r"([a-z0-9_.-]+|\[[0-9a-f:.]+\])(?::([0-9]{1,5}))?"

Address = IPv4Address | IPv6Address


def as_address(name: str) -> Address | None:
    with suppress(ValueError):
        return ip_address(name.strip("[]"))
    return None


def read_host(text: str) -> Address:
    """The value of `--host`."""
    address = as_address(LOOPBACK if text == "localhost" else text)
    if address is None:
        raise AlveusError(Message("serve.bad_host", text=quoted(text)))
    return address


def read_public(text: str) -> str:
    """The value of `--public-url`, as a browser would write it in `Origin`."""
    with suppress(UnicodeError):
        scheme, _, rest = text.strip().rstrip("/").lower().partition("://")
        authority, slash, _ = rest.partition("/")
        name, colon, port = authority.partition(":")  # browsers send a name in its ASCII form
        found = re.fullmatch(_AUTHORITY, name.encode("idna").decode() + colon + port)
        if scheme in ("http", "https") and found and int(found[2] or 0) < 65536:
            usual = found[2] == {"http": "80", "https": "443"}[scheme]
            origin = f"{scheme}://{found[1] if usual else found[0]}"
            if slash:
                raise AlveusError(Message("serve.public_path", text=quoted(text), origin=origin))
            return origin
    raise AlveusError(Message("serve.bad_public", text=quoted(text)))


def network_addresses() -> list[Address]:
    """This computer's addresses on its networks, the likeliest to be a classroom's first."""
    import psutil

    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET
    ]
    usable = (address for address in found if not address.is_loopback)
    return sorted(usable, key=_unlikeliness)


def _unlikeliness(address: Address) -> tuple[bool, ...]:
    """Number 1 is a network's router, which this computer is to its own virtual machines."""
    elsewhere = (address not in network for network in USUAL_NETWORKS)
    return address.is_link_local, address.packed[-1] == 1, *elsewhere


@dataclass
class Site:
    port: int
    listening: Address = field(default_factory=lambda: ip_address(LOOPBACK))
    share: bool = False
    public: str | None = None  # the origin of a proxy
    networks: list[Address] = field(default_factory=list)  # if it listens on all of them
    key: str | None = field(default_factory=lambda: secrets.token_urlsafe(16))  # until it is used

    @property
    def shared(self) -> bool:
        """Whether anybody but the host may be asking."""
        return self.share or self.public is not None or not self.listening.is_loopback

    def _origin(self, address: Address) -> str:
        return f"http://{address if address.version == 4 else f'[{address}]'}:{self.port}"

    @property
    def local(self) -> str:
        """The origin for a browser on this computer."""
        loopback = ip_address(LOOPBACK if self.listening.version == 4 else "::1")
        return self._origin(loopback if self.listening.is_unspecified else self.listening)

    @property
    def origins(self) -> list[str]:
        """Those to give to others, the best first."""
        return [self.public] if self.public else [*map(self._origin, self.networks)] or [self.local]

    @property
    def host_link(self) -> str:
        """Browsers do not send what follows the #, so the key is in no proxy's log."""
        return f"{self.public or self.local}/host#{self.key}"

    def use_key(self, key: str, request: HTTPConnection) -> None:
        """A class may see the terminal, so with `--share` the key works on this computer alone."""
        if not (self.key and secrets.compare_digest(key.encode(), self.key.encode())):
            raise ForbiddenError(Message("serve.wrong_key"))
        peer = as_address(request.client.host if request.client else "")
        here = peer is not None and (peer.is_loopback or peer == self.listening)
        if self.share and not self.public and not here:
            raise ForbiddenError(Message("serve.key_elsewhere"))
        self.key = None

    def origins_for(self, host: str) -> set[str]:
        """The pages that may send a request with this `Host`. None, if it is not this server's."""
        found = re.fullmatch(_AUTHORITY, host)
        if found is None:
            return set()
        name, port, public = found[1], int(found[2] or 80), {self.public} if self.public else set()
        if self.public and name == re.sub(r"^\w+://|:\d+$", "", self.public):
            return public | ({f"http://{host}"} if port == self.port else set())
        # Another site can point a name of its own at this computer, but a bare address is ours.
        address = as_address(name)
        if self.shared:
            own = socket.gethostname().lower().removesuffix(".local")
            ours = address is not None or name in ("localhost", own, f"{own}.local")
        else:
            ours = port == self.port and (name == "localhost" or address == self.listening)
        return public | {f"http://{host}"} if ours else set()

    def is_secure(self, request: HTTPConnection) -> bool:
        """Whether a browser came by the proxy's https."""
        host = request.headers.get("host", "").lower()
        direct = f"http://{host}" in self.origins_for(host)
        told = request.headers.get("x-forwarded-proto") == "https"
        return (self.public or "").startswith("https:") and (told or not direct)
