"""Lessons and puzzles, played by clicks."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

import alveus
from alveus.play.rulebook import rulebook
from alveus.solver import lookup
from alveus.web.views.choices import choices
from web.harness import CUT_OFF, PATIENCE, PHONE, in_this_process

OWN_BOARD = """
extends = "terni-lapilli"
[board]
shape = "points"
lines = ["e5 f5 g5", "e6 f6 g6", "e7 f7 g7", "e5 e6 e7", "g5 g6 g7", "f5 f6 f7"]
points = { e5 = [0,0], f5 = [1,0], g5 = [2,0], e6 = [0,1], f6 = [1,1], g6 = [2,1], e7 = [0,2], f7 = [1,2], g7 = [2,2] }
"""  # noqa: E501


# Loading the page anew for each game would take longer than its lesson.
OPEN_LESSON = """async (name) => {
  history.replaceState(null, "", `/learn/${name}`);
  const { learnPage } = await pageModule("pages/learn.js");
  await learnPage(document.querySelector("main"), name);
}"""
MIDDLE = """async (selector) => {
  for (let tries = 0; tries < 6000 && !document.querySelector(selector); tries++)
    await new Promise((done) => setTimeout(done, 10));
  document.querySelector(selector).scrollIntoView({ block: "nearest" });
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done))); // it is laid out
  const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""


def tap(tab, selector):
    """A real click, with one frame where a locator waits for several."""
    tab.page.mouse.click(*tab.page.evaluate(MIDDLE, selector))


def click_through(tab, move):
    """Make a move as a player would."""
    stages, picked = move.turn.stages(), None
    for before, after in pairwise(stages):
        offered = choices(before, move.player)
        [choice] = [each for each in offered if each["steps"] == [after.step]]
        source, target = choice["from"], target_of(choice)
        if target is None:
            tab.ready()
            tab.press(choice["label"])
            continue
        under_way = source == picked and {each["from"] for each in offered} <= {source, None}
        waiting = all(each["from"] in (None, f"hand-{move.player}") for each in offered)
        for spot in [target] if source is None or under_way or waiting else [source, target]:
            tap(tab, f'.frame[data-ready="true"] .spot[data-spot="{spot}"]')
        if sum((each["from"], target_of(each)) == (source, target) for each in offered) > 1:
            tab.press(choice["label"])
        picked = choice["to"]
    if move.position.throw and any(action.die for action in move.turn.actions()):
        # Until the last step is answered, the first button may be Pass.
        tap(tab, 'main:has(.frame[data-ready="true"]) .prompt button.primary:enabled')


def target_of(choice):
    captured = choice["captures"][0]["spot"] if choice["captures"] else None
    return None if choice["stops"] else choice["to"] or captured


def solve(tab, rules, exercise):
    position = rules.position(exercise["position"])
    player = position.turn
    for text in exercise["moves"]:
        move = position.read_move(text)
        if move.player == player:
            click_through(tab, move)
        position = move.after
    tab.page.evaluate(MIDDLE, '.prompt[data-state="solved"]')


def finish_lesson(tab, key):
    tab.page.evaluate(OPEN_LESSON, key)
    steps = tab.server.post("/lesson", ruleset=key).json()["steps"]
    for step in steps[1:]:
        print(key, step["exercise"])  # shown if it fails
        tap(tab, ".prompt a.primary")
        solve(tab, alveus.load(key), step["exercise"])
    assert tab.button("Play the computer").is_visible(), key
    return steps


def test_the_lesson_of_every_game_is_finished_and_ends_in_a_game(open_tab):
    tab = open_tab(viewport=PHONE)
    tab.skip_painting()
    tab.visit("/learn/rota")
    tab.page.locator(".spot").first.wait_for()
    for name in alveus.games():
        steps = finish_lesson(tab, name)
        told = {rule["text"] for step in steps for rule in (step, *step["more"])}
        rules = rulebook(alveus.load(name)).rules
        assert len(steps) > 2 and told >= {rule.text for rule in rules}, name
    tab.press("Play the computer")
    game = tab.server.game(tab.game_id)
    assert (game["rules"]["key"], [p["level"] for p in game["players"]]) == (name, [None, 1])


def test_a_users_own_board_gets_a_lesson_and_puzzles(tmp_path, monkeypatch):
    monkeypatch.setattr("alveus.web.routes.teaching.USUAL_COUNT", 2)
    monkeypatch.setattr("alveus.web.routes.teaching.SEARCH_SECONDS", PATIENCE)
    with in_this_process(tmp_path) as client:
        key = client.service.library.save("own", OWN_BOARD)
        steps = client.post("/lesson", ruleset=key).json()["steps"]
        assert [step["title"] for step in steps[1:]] == ["Placing", "Moving", "Three in a row"]
        puzzle, _ = client.post("/puzzles", ruleset=key).json()["puzzles"]
        position = client.service.library.ruleset(key, {}).position(puzzle["position"])
        del puzzle["grade"]
        right = [
            move
            for move in position.moves()
            if client.post("/attempt", ruleset=key, **puzzle, steps=move.steps()).json()[0]["right"]
        ]
        assert right == lookup(position, instant=True).best


def test_a_wrong_move_is_explained_and_taken_back(tab):
    tab.visit("/learn/latrunculi-1#3")
    expect(tab.page.locator(".taught h2")).to_have_text("Flanking")
    [man, _], enemies = tab.ready() and tab.pieces(1), tab.pieces(2)
    tab.click(man, "a1")
    expect(tab.note).to_contain_text("Not allowed: ")
    tab.click(man)
    tab.click(tab.offered("target")[0])
    expect(tab.note).to_contain_text("That is allowed, but it captures nothing.")
    assert tab.ready() and man in tab.pieces(1) and tab.pieces(2) == enemies


def test_a_try_is_refuted_and_hints_lead_to_the_win(open_tab):
    tab = open_tab(viewport=PHONE)
    tab.visit("/learn/terni-lapilli")
    expect(tab.page.locator(".epigraph")).to_contain_text("Parva tabella capit ternos")
    tab.page.get_by_role("link", name="Look before you attack").click()
    expect(tab.heading).to_have_text("White to move: win in 2 moves.")
    tab.click("a1", "b1")
    expect(tab.note).to_have_text("That loses the game. Black moves from c2 to b2.")
    tab.ready()
    tab.press("Hint")
    expect(tab.note).to_have_text("Hint: use the piece on a2.")
    assert not tab.page.locator(".advice").count()
    tab.press("Hint")
    expect(tab.page.locator(".advice")).to_have_count(1)
    tab.click("a2", "b2")
    expect(tab.note).to_contain_text("Now go on.")
    tab.click("b3", "c3")
    expect(tab.note).to_contain_text("a2-b2 threatens a1-b1, b3-c3, and Black has no defence.")
    assert (tab.barriers(), tab.overflow()) == ([], 0)


def test_solved_puzzles_are_remembered(open_tab):
    tab, rules = open_tab(viewport=PHONE), alveus.load("nine-mens-morris")
    puzzles = tab.server.post("/puzzles", ruleset=rules.name).json()["puzzles"]
    tab.visit(f"/puzzles/{rules.name}")
    solve(tab, rules, puzzles[0])
    tab.page.get_by_role("link", name="30. Hard").click()
    expect(tab.page.locator(".taught")).to_have_text("Puzzle 30 · Hard")
    solve(tab, rules, puzzles[29])
    tab.visit(f"/puzzles/{rules.name}")
    expect(tab.page.locator(".taught")).to_have_text("Puzzle 2 · Easy")
    expect(tab.page.locator(".beside p")).to_have_text("2 of 30 solved")
    assert (tab.barriers(), tab.overflow(), tab.page.evaluate(CUT_OFF)) == ([], 0, [])
    sheet = tab.page.get_by_role("link", name="Worksheet: a PDF for A4").get_attribute("href")
    assert tab.server.http.get(sheet).content.startswith(b"%PDF")


@pytest.mark.parametrize(
    ("name", "title"), [("petteia", "A shut-in army"), ("terni-lapilli", "Take the centre")]
)
def test_a_famous_win_is_a_step_of_the_lesson(server, name, title):
    assert title in [step["title"] for step in server.post("/lesson", ruleset=name).json()["steps"]]


def test_an_exercise_is_no_oracle_for_a_game_by_link(server):
    ann = server.guest("ann")
    ann.play(ann.invite(server.guest("bob"), "terni-lapilli"), "b2")
    asked = {"ruleset": "terni-lapilli", "position": "b2 hand*2 / hand*3 / 2", "moves": ["a1"]}
    assert ann.post("/exercise", **asked).status_code == 403
    assert server.post("/exercise", **asked).is_success
