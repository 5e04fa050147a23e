"""What the page is given holds for every ruleset, and its words are all in the catalogue."""

import random
import re
import shutil

import pytest

import alveus
from alveus.web.http.page_files import STATIC, address_of
from web.harness import FILES

SCRIPTS = "\n".join(path.read_text(encoding="utf-8") for path in STATIC.rglob("*.js"))


@pytest.mark.parametrize("name", alveus.games())
def test_steps_chosen_at_random_make_the_moves_of_a_real_game(server, name):
    rng, game_id = random.Random(name), server.start(name)
    game = alveus.Game(alveus.load(name), dice="manual")
    scene = server.game(game_id)["scene"]
    while len(game.moves) < 6 and not scene["outcome"]:
        spots = re.findall(r'class="spot" data-spot="([^"]+)"', scene["svg"])
        assert set(scene["labels"]) == set(spots)
        ends = rng.choice(spots), rng.choice(spots)
        why = server.post("/why", game=game_id, source=ends[0], target=ends[1])
        legal = ends in [(choice["from"], choice["to"]) for choice in scene["choices"]]
        assert why.json()["text"].startswith("That move is allowed" if legal else "Not allowed: ")
        steps = []
        while not (choice := rng.choice(scene["choices"]))["completes"]:
            steps += choice["steps"]
            scene = server.post("/scene", game=game_id, steps=steps).json()
        scene = server.act(game_id, "move", steps=steps + choice["steps"]).json()["scene"]
        game.play(scene["last"]["text"])
        assert scene["position"].startswith(str(game.position))
    assert server.post("/rules", ruleset=name).json()["rules"]
    place = next(iter(game.ruleset.family.board.index))
    for piece in server.post("/palette", ruleset=name).json()[::9]:
        put = [place, piece["player"], piece["kind"]]
        draft = server.post("/edit", ruleset=name, put=put).json()
        assert not draft["labels"][place].endswith("empty")


def test_no_script_turns_text_into_markup():
    assert not re.search(
        r"(inner|outer)HTML\s*\+?=[^=]|insertAdjacentHTML|document\.write", SCRIPTS
    )


@pytest.mark.parametrize("name", alveus.games())
def test_asking_why_a_legal_step_is_refused_tells_that_it_is_not(server, name):
    rng, game_id = random.Random(name), server.start(name)
    steps = [c for c in server.game(game_id)["scene"]["choices"] if c["to"]]
    for step in rng.sample(steps, min(len(steps), 3)):
        why = server.post("/why", game=game_id, source=step["from"], target=step["to"])
        assert why.json() == {"text": "That move is allowed."}


def test_a_legal_step_of_a_game_with_binding_is_not_explained_away(server):
    name = next(name for name in alveus.games() if alveus.load(name).family.lifts)
    asked = {"ruleset": name, "position": "a1 b1 / e5 f5 / 1", "source": "a1"}
    for target in "a2", "c1":
        assert server.post("/why", **asked, target=target).json()["text"] == "That move is allowed."


def test_a_browser_keeps_the_pages_files_only_while_none_changes(server, tmp_path):
    page = server.http.get("/")
    assert "no-cache" in page.headers["cache-control"] and f'"{FILES}/js/main.js"' in page.text
    assert "immutable" in server.http.get(f"{FILES}/js/main.js").headers["cache-control"]
    assert "immutable" not in server.http.get(f"{FILES}/js/gone.js").headers["cache-control"]
    copy = shutil.copytree(STATIC, tmp_path / "copy")
    assert address_of(copy) == FILES
    (copy / "js" / "dom.js").write_text("// another release")
    assert address_of(copy) != FILES
