"""What the server refuses."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

import alveus
from alveus.play.built_in import ruleset_paths
from alveus.play.records.syntax import MAX_BYTES
from alveus.support.errors import AlveusError
from alveus.support.seeds import derive
from alveus.web.http import server as listening

ROTA = {"ruleset": "rota", "levels": [None, None]}


def test_it_listens_on_loopback_and_goes_on_from_a_taken_usual_port(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        usual = taken.getsockname()[1]
        monkeypatch.setattr(listening, "USUAL_PORT", usual)
        with listening.listen(None) as listener:
            host, port = listener.getsockname()
    assert host == "127.0.0.1" and port != usual
    with pytest.raises(AlveusError, match="from 0 to 65,535"):
        listening.listen(70_000)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "localhost:{port}", "origin": "http://localhost:{port}"}, 200),
        ({"origin": "http://127.0.0.1:{port}", "sec-fetch-site": "same-origin"}, 200),
        ({"host": "games.example:{port}"}, 403),
        ({"host": "games.example:{port}", "origin": "http://games.example:{port}"}, 403),
        ({"host": "127.0.0.1:1"}, 403),
        ({"origin": "http://games.example"}, 403),
        ({"origin": "http://127.0.0.1:1"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "cross-site"}, 403),
    ],
)
def test_host_and_origin(server, headers, status):
    headers = {name: value.format(port=server.port) for name, value in headers.items()}
    assert server.http.post("/api/games", json=ROTA, headers=headers).status_code == status
    assert server.http.get("/api/games", headers=headers).status_code == status


def test_a_link_from_elsewhere_opens_the_page_under_a_strict_policy(server):
    page = server.http.get("/analysis/rota", headers={"sec-fetch-site": "cross-site"})
    policy = page.raise_for_status().headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy and "http" not in policy


def test_a_name_is_never_a_path(server):
    path = str(ruleset_paths()["rota"])
    assert alveus.load(path) == alveus.load("rota")  # the library does take it for one
    for answer in (
        server.post("/games", **ROTA | {"ruleset": path}),
        server.post("/rules", ruleset=path),
        server.http.get("/api/picture", params={"ruleset": path}),
        server.http.post("/api/records", content=f'[Ruleset "{path}"]\n1. b2'),
    ):
        assert answer.status_code == 400 and "There is no game called" in answer.json()["error"]
    assert server.http.get("/static/0/%2e%2e/__init__.py").status_code == 404


def test_the_same_move_sent_many_times_is_played_once(server):
    game_id = server.start("calculi")
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(
            lambda cell: server.post(f"/games/{game_id}/move", revision=0, turn=1, text=cell),
            [f"{file}4" for file in "abcdefgh"],
        )
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7
    assert len(server.moves(game_id)) == 1
    assert server.act(game_id, "move", turn=1, text="a1").status_code == 409


def test_a_move_for_a_turn_that_was_taken_back_and_played_anew_is_refused(server):
    game_id = server.start("rota")
    server.play(game_id, "b2")
    server.act(game_id, "undo")
    server.play(game_id, "a1")
    assert server.post(f"/games/{game_id}/move", revision=1, turn=2, text="c3").status_code == 409


def test_a_double_click_and_a_second_tab_move_once(open_tab):
    tab = open_tab()
    game_id = tab.start("calculi")
    beside, elsewhere = open_tab(), open_tab(locale="en-GB")
    for other in (beside, elsewhere):
        other.visit(f"/game/{game_id}")
        other.ready()
    tab.ready()
    tab.spot("d4").dblclick()
    beside.shows_moves("d4")  # a tab of the same browser is told at once
    elsewhere.click("e5")
    expect(elsewhere.notice).to_contain_text("The game has moved on")
    elsewhere.refused(409)
    elsewhere.shows_moves("d4")
    assert tab.server.moves(game_id) == ["d4"]


def test_the_server_alone_throws_and_judges(server):
    game_id = server.start("tabula", "hand*15 / hand*15 / 1 / 123", levels=(None, 1))
    first_step = server.game(game_id)["scene"]["choices"][0]["steps"]
    for move, said in (
        ({"text": "666:hand-6,hand-6,hand-6"}, "the throw was 123"),
        ({"steps": [2**40]}, "not legal here"),
        ({"steps": first_step}, "as many dice as you can"),
    ):
        assert said in server.act(game_id, "move", **move).json()["error"]
    assert "not the computer's turn" in server.act(game_id, "reply").text
    assert "decides for itself" in server.act(game_id, "resign", player=2).text
    server.play(game_id, "hand-1,hand-2,hand-3")
    assert "It is the computer's turn" in server.act(game_id, "move", text="pass").text


def test_the_seed_never_reaches_the_browser(serve):
    server = serve()
    game_id = server.start("tabula")
    seed = str(derive(1, 0))
    assert seed.encode() in server.database.read_bytes()
    for path in ("/games", f"/games/{game_id}", f"/games/{game_id}/record"):
        text = server.http.get(f"/api{path}").raise_for_status().text
        assert seed not in text and not re.search(r"\[Seed", text)


@pytest.mark.parametrize(
    ("path", "body", "said"),
    [
        ("/games", ROTA | {"levels": [9, None]}, "levels"),
        ("/games", ROTA | {"levels": [1, 1]}, "A person must play"),
        ("/games", ROTA | {"options": {"mne": 3}}, "Did you mean men?"),
        ("/games", ROTA | {"position": "a1 b2 c3 / - / 2"}, "The game is over"),
        ("/scene", {"game": "nothing"}, "no such game"),
        ("/scene", {"ruleset": "rota", "tried": ["b2", "b2"]}, "occupied"),
        ("/edit", {"ruleset": "rota", "position": "bar / - / 1"}, "has no 'bar'"),
        ("/edit", {"ruleset": "tabula", "throw": "six"}, "not a throw"),
    ],
)
def test_a_bad_request_gets_one_message(server, path, body, said):
    answer = server.post(path, **body)
    assert answer.is_client_error and said in answer.json()["error"]


def test_too_large_a_record_is_refused_on_the_page(tab):
    tab.visit("/games")
    file = {"name": "big.txt", "mimeType": "text/plain", "buffer": b" " * (MAX_BYTES + 1)}
    tab.page.get_by_label("From a file").set_input_files(file)
    expect(tab.page.locator(".fault")).to_contain_text("the limit is 5 MB")
    tab.refused(413)
