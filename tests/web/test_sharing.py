"""Who can reach a shared server, and who its host is."""

import socket
from ipaddress import ip_address
from types import SimpleNamespace

import httpx
import psutil
import pytest

from alveus.support.errors import AlveusError
from alveus.web.http import server as serving
from alveus.web.http.site import Site, network_addresses, read_public
from web.harness import SHARED, in_this_process, refusal

PUBLIC = "https://games.example"


def test_share_says_so_and_prints_a_code_and_the_hosts_link(serve):
    server = serve(*SHARED)
    said = "".join(server.process.stdout.readline() for _ in range(20))
    assert "SHARED: everybody on your network" in said and said.count("█") > 100
    # Loopback proves nothing, for a proxy's requests come from there too.
    status, error = refusal(server.post("/games/claim"))
    assert status == 403 and "Only the host's browser" in error.replace("’", "'")
    key, late = server.host_key(), server.guest("late")
    assert late.post("/host", secret="a guess").status_code == 403
    assert server.post("/host", secret=key).is_success
    assert server.post("/games/claim").is_success
    assert 'data-host="1"' in server.http.get("/").text
    assert late.post("/host", secret=key).status_code == 403
    assert 'data-host="0"' in late.http.get("/").text


def test_a_browser_that_played_before_the_server_was_shared_is_the_hosts(tmp_path):
    with in_this_process(tmp_path) as host:
        game_id = host.start("rota")
    with in_this_process(tmp_path, share=True) as host:
        assert host.post("/games/claim").is_success and host.moves(game_id) == []
        assert host.guest("ann").post("/games/claim").status_code == 403


def test_in_a_class_the_hosts_link_works_on_its_own_computer_alone():
    site = Site(8000, ip_address("0.0.0.0"), share=True)

    def use(address):
        site.use_key(site.key, SimpleNamespace(client=SimpleNamespace(host=address)))

    with pytest.raises(AlveusError, match="only on the computer that runs the server"):
        use("192.168.1.7")
    use("127.0.0.1")
    assert site.key is None


def test_behind_a_proxy(tmp_path):
    with in_this_process(tmp_path, public=PUBLIC) as client:
        proxied = {"host": "games.example", "origin": PUBLIC, "x-forwarded-for": "192.0.2.9"}
        with httpx.Client(base_url=client.url, headers=proxied, trust_env=False) as stranger:
            cookie = stranger.get("/").headers["set-cookie"].lower()
            assert all(word in cookie for word in ("secure", "httponly", "samesite=lax"))
            assert "by a cookie" in stranger.get("/api/games").json()["error"]

        def status(**headers):
            return client.http.get("/api/games", headers=proxied | headers).status_code

        assert status() == status(host=f"127.0.0.1:{client.port}") == 200
        assert status(host="other.example") == status(origin="http://games.example") == 403
        card = client.post("/address", path="/game/1#key").json()
        assert card["address"] == f"{PUBLIC}/game/1#key" and card["code"].startswith(
            "data:image/svg"
        )


def test_a_server_that_is_not_shared_refuses_a_proxy(server):
    answer = server.http.get("/api/games", headers={"x-forwarded-for": "192.0.2.9"})
    assert answer.status_code == 403 and "--public-url" in answer.json()["error"]


@pytest.mark.parametrize(
    ("given", "read"),
    [
        (" HTTPS://Games.Example:443/ ", PUBLIC),
        ("http://[fd00::2]:8080", "http://[fd00::2]:8080"),
        ("https://München.example", "https://xn--mnchen-3ya.example"),
    ],
)
def test_a_public_address_is_read_as_a_browser_writes_it(given, read):
    assert read_public(given) == read


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ({"public_url": "games.example"}, "such as https://games.example.org"),
        ({"public_url": "https://a b"}, "such as https://games.example.org"),
        ({"public_url": f"{PUBLIC}/alveus/"}, f"of its own, such as {PUBLIC}."),
        ({"host": "games.example"}, "goes in --public-url"),
        ({"share": True}, "on no network"),
    ],
)
def test_a_bad_flag_gets_one_message(monkeypatch, tmp_path, flags, said):
    monkeypatch.setattr(serving, "network_addresses", list)
    with pytest.raises(AlveusError, match=said):
        serving.serve([], 0, False, None, tmp_path / "games.sqlite3", **flags)


def test_the_likeliest_network_comes_first(monkeypatch):
    cards = {"lo": "127.0.0.1", "a": "169.254.0.3", "b": "172.17.0.1", "c": "192.168.1.5"}
    cards |= {"down": "192.168.0.2", "virtual": "192.168.56.1", "school": "10.4.0.17"}
    found = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in cards.items()}
    states = {name: SimpleNamespace(isup=name != "down") for name in cards}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    ordered = ["192.168.1.5", "10.4.0.17", "192.168.56.1", "172.17.0.1", "169.254.0.3"]
    assert list(map(str, network_addresses())) == ordered
