"""The review of a game, the editor, shared addresses, records and the list of games."""

import re

import pytest
from playwright.sync_api import expect

import alveus

MARKUP = '<img src=x onerror="document.title=1"></textarea>"]}'


def lost_game(server):
    """An answer to the centre on an edge loses tic-tac-toe; every other move here is perfect."""
    game_id = server.start("tic-tac-toe")
    server.play(game_id, "b2", "b1", "a1", "c3", "a3", "a2", "c1")
    return game_id


def test_the_review_finds_the_losing_move_and_a_better_one(tab):
    game_id = lost_game(tab.server)
    tab.visit(f"/game/{game_id}/analysis")
    tab.page.locator(".review[data-done]").wait_for()
    expect(tab.page.locator(".moves .blunder .notation")).to_have_text(["b1"])
    expect(tab.page.locator(".graph i")).to_have_count(1)
    tab.page.get_by_role("tab", name="Mistakes").click()
    better = tab.page.locator(".mistakes button").last
    corner = better.inner_text()
    assert corner in ("a1", "a3", "c1", "c3")
    better.click()
    expect(tab.spot(corner)).to_have_accessible_name(f"{corner}: Black man")
    expect(tab.page.locator(".line b").first).to_have_text("A draw")


def test_stepping_through_a_game_and_trying_a_line(tab):
    game_id = lost_game(tab.server)
    tab.visit(f"/game/{game_id}/analysis#1")
    tab.ready()
    tab.page.keyboard.press("ArrowRight")
    expect(tab.spot("b1")).to_have_accessible_name("b1: Black man")
    tab.click("c1")
    expect(tab.page.locator(".tried .notation")).to_have_text(["c1"])
    tab.press("One move back")
    tab.press("To the end")
    expect(tab.note).to_have_text("White wins: three stand in a row.")
    assert len(tab.server.moves(game_id)) == 7


def analyse_rota(tab, *moves):
    game_id = tab.server.start("rota")
    tab.server.play(game_id, *moves)
    tab.visit(f"/game/{game_id}/analysis")
    return game_id


def test_the_analysis_follows_a_game_in_another_tab(open_tab):
    tab, other = open_tab(), open_tab()
    game_id = analyse_rota(tab, "b2", "a1")
    tab.analysed()
    other.visit(f"/game/{game_id}")
    other.click("c3")
    tab.shows_moves("b2", "a1", "c3")
    assert tab.pieces(1).count("c3") == 0
    tab.press("To the end")
    expect(tab.spot("c3")).to_have_accessible_name("c3: White man")
    tab.analysed()
    other.press("Undo")
    tab.shows_moves("b2", "a1")
    expect(tab.spot("c3")).to_have_accessible_name(re.compile("c3: empty"))


def test_a_move_is_tried_though_the_game_has_changed_unannounced(tab):
    game_id = analyse_rota(tab, "b2", "a1")
    tab.analysed()
    tab.server.play(game_id, "c3")
    tab.click("c1")
    tab.shows_moves("b2", "a1", "c1", "c3")
    expect(tab.page.locator(".tried .notation")).to_have_text(["c1"])

    tab.analysed()
    for _ in range(2):
        tab.server.act(game_id, "undo").raise_for_status()
    tab.click("a3")
    expect(tab.page.locator(".tried .notation")).to_have_text(["a1", "c1", "a3"])
    tab.page.reload()
    expect(tab.page.locator(".tried .notation")).to_have_text(["a1", "c1", "a3"])
    expect(tab.spot("a3")).to_have_accessible_name("a3: Black man")
    tab.refused(409)


def test_the_review_begins_when_the_game_has_its_first_move(tab):
    game_id = analyse_rota(tab)
    tab.page.locator(".line").first.wait_for()
    tab.server.play(game_id, "b2")
    tab.press("Flip")
    tab.analysed()
    tab.shows_moves("b2")
    tab.refused(409)


def test_the_position_outlives_a_game_that_is_deleted(tab):
    game_id = analyse_rota(tab, "b2", "a1")
    tab.analysed()
    tab.server.http.delete(f"/api/games/{game_id}").raise_for_status()
    tab.click("c3")
    expect(tab.heading).to_have_text("The game is deleted.")
    tab.page.get_by_role("link", name="Analysis board").click()
    expect(tab.heading).to_have_text("White to move")
    expect(tab.spot("a1")).to_have_accessible_name("a1: Black man")
    tab.refused(404)


def test_a_position_is_set_up_shared_and_played_on(open_tab):
    tab = open_tab()
    tab.visit("/editor/latrunculi-1?width=5")
    text = tab.page.get_by_label("In the notation")
    tab.press("Clear")
    expect(tab.button("Play from here")).to_be_disabled()
    for piece, spots in (("Black man", "a4 c1 e5"), ("White man", "b4"), ("Remove a piece", "e5")):
        tab.page.get_by_role("radio", name=piece).check()
        for spot in spots.split():
            tab.spot(spot).click()
    expect(text).to_have_value("c1 a4 / b4 / 1")
    tab.spot("c1").drag_to(tab.spot("c2"))
    expect(text).to_have_value("c2 a4 / b4 / 1")
    tab.press("Analyse")
    expect(tab.page.locator(".line").first).to_contain_text("Wins in 1c2-c4xb4")
    tab.press("Share")
    address = tab.page.get_by_label("Its address").input_value()

    friend = open_tab()
    friend.page.goto(address)
    friend.ready()
    assert (friend.pieces(1), friend.page.locator(".spot").count()) == (["a4", "c2"], 40)
    friend.press("Play on")
    friend.press("Play")
    assert friend.game_id
    friend.click("c2", "c4")
    expect(friend.heading).to_have_text("You win")


@pytest.mark.parametrize(
    ("field", "typo", "mended", "start"),
    [
        ("In the notation", "1 / 44x / 1", "1 / 4 / 1 / 123", "1 / 4 / 1 / 123"),
        ("Throw, if made", "12x", "123", "hand / hand / 1 / 123"),
    ],
)
def test_a_typo_starts_no_game_and_its_correction_needs_one_click(tab, field, typo, mended, start):
    tab.visit("/editor/tabula?men=1")
    expect(tab.page.get_by_label("In the notation")).not_to_have_value("")
    tab.page.get_by_label(field).fill(typo)
    tab.press("Play from here")
    expect(tab.page.locator(".fault")).to_contain_text("x")
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    expect(tab.page.get_by_label(field)).to_have_value(typo)
    tab.refused(400)
    tab.page.get_by_label(field).fill(mended)
    tab.press("Play from here")
    tab.press("Play")
    assert tab.server.game(tab.game_id)["scene"]["position"] == start


def test_a_link_that_is_clicked_straight_from_an_option_has_its_value(tab):
    tab.visit("/rules/latrunculi-1")
    tab.page.locator("#option-width").fill("5")
    tab.page.get_by_role("link", name="Analysis board").click()
    expect(tab.page.locator(".spot")).to_have_count(40)


def test_a_bad_address_gets_a_message(tab):
    tab.visit("/analysis/tabla")
    expect(tab.page.locator("main")).to_contain_text("Did you mean tabula?")
    tab.visit("/editor/rota?position=z9/-/1")
    expect(tab.page.locator("main")).to_contain_text("no place 'z9'")
    tab.refused(400)


def test_names_and_comments_stay_text_through_download_and_upload(open_tab, serve, tmp_path):
    tab = open_tab(serve())
    game_id = lost_game(tab.server)
    tab.visit(f"/game/{game_id}")
    with tab.page.expect_response(re.compile("/name$")):
        tab.page.get_by_label("White's name").fill(MARKUP)
        tab.page.keyboard.press("Tab")
    tab.visit(f"/game/{game_id}/analysis#2")
    tab.ready()
    tab.page.get_by_label("Comment on this move").fill(MARKUP)
    tab.page.keyboard.press("Tab")
    expect(tab.page.locator(".comment")).to_have_text(MARKUP)

    tab.visit("/games")
    with tab.page.expect_download() as download:
        tab.page.get_by_label("Download the record").click()
    [game] = alveus.read_games(download.value.path())
    assert (game.tags["First"], game.comments) == (MARKUP, {2: MARKUP})
    saved = tmp_path / "as Notepad saves it.txt"
    saved.write_text(download.value.path().read_text() * 2, encoding="utf-16", newline="\r\n")
    tab.page.get_by_label("From a file").set_input_files(saved)
    expect(tab.page.locator(".saved li")).to_contain_text([f"{MARKUP} against Black"] * 3)
    assert tab.page.locator('img[src="x"]').count() == 0


def test_pasting_resuming_and_deleting(open_tab, serve):
    tab = open_tab(serve())
    tab.visit("/games")
    text = tab.page.get_by_label("Or pasted here")
    text.fill('[Ruleset "rota"]\n\n1. b2\n2. b2')
    tab.press("Add")
    expect(tab.page.locator(".fault")).to_contain_text(re.compile("line 4.*b2 is occupied", re.I))
    tab.refused(400)
    text.fill('[Ruleset "rota"]\n\n1. b2\n2. a1')
    tab.press("Add")
    tab.page.get_by_role("link", name="Resume").click()
    tab.click("c3")
    tab.shows_moves("b2", "a1", "c3")

    tab.visit("/games")
    expect(tab.page.locator(".saved li")).to_contain_text("3 turns so far")
    tab.press("Delete")
    tab.page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(tab.page.locator("main .empty")).to_be_visible()
    assert tab.server.get("/games")["games"] == []


def test_a_bare_list_of_moves_in_windows_1251_is_added_once_its_game_is_named(open_tab, serve):
    tab = open_tab(serve())
    tab.visit("/games")
    comment = "Белые заняли середину доски, и чёрным приходится защищаться"
    record = f"1. b2 {{{comment}}} a1\r\n".encode("cp1251")
    file = {"name": "партия.txt", "mimeType": "text/plain", "buffer": record}
    tab.page.get_by_label("From a file").set_input_files(file)
    expect(tab.page.locator(".fault")).to_contain_text("does not say what is played")
    tab.refused(400)
    tab.page.get_by_label("The game, if the record does not say").select_option("rota")
    tab.press("Add")
    expect(tab.page.locator(".setup")).to_contain_text(re.compile("read as .*1251"))
    [game] = tab.server.get("/games")["games"]
    assert tab.server.moves(game["id"]) == ["b2", "a1"]
    assert tab.server.game(game["id"])["comments"] == {"1": comment}
