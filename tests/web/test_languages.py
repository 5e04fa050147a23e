"""The page in its browser's language, or in the one chosen."""

import re

import pytest
from playwright.sync_api import expect

from web.harness import CUT_OFF, PHONE


def test_the_page_follows_the_browser_until_a_language_is_chosen(open_tab):
    tab = open_tab(locale="it-IT")
    tab.visit("/rules/nine-mens-morris")
    expect(tab.page.locator("html")).to_have_attribute("lang", "it")
    expect(tab.page.locator("main h1")).to_have_text("Mulino")

    tab.page.get_by_label("Lingua", exact=True).select_option(label="Русский")
    expect(tab.page.locator("main h1")).to_have_text("Мельница")
    tab.visit("/")
    expect(tab.page.locator("html")).to_have_attribute("lang", "ru")
    expect(tab.page.locator("main")).to_contain_text(re.compile(r"\d верси[ийя]"))


def test_the_page_has_the_plurals_of_russian_and_those_of_english_that_stands_in(open_tab):
    tab = open_tab(locale="ru")

    def with_english(route):
        english = {"=1": "a game", "other": "{count} games"}
        route.fulfill(json=route.fetch().json() | {"trial": english})

    tab.page.route("**/api/texts", with_english)
    tab.visit("/games")
    worded = """async key => {
        const { t } = await pageModule("texts.js");
        return [1, 3, 5, 21].map((count) => t(key, { count }));
    }"""
    assert tab.page.evaluate(worded, "gallery.variants")[1:] == [
        "3 версии",
        "5 версий",
        "21 версия",
    ]
    assert tab.page.evaluate(worded, "trial") == ["a game", "3 games", "5 games", "21 games"]


def test_each_request_is_answered_in_its_own_language(server):
    def refusal(**headers):
        return server.http.get("/api/games/none", headers=headers).json()["error"]

    assert refusal(**{"accept-language": "es-AR"}).startswith("Esa partida")
    assert refusal(**{"accept-language": "es", "cookie": "alveus-language=ru"}).startswith("Такой")
    assert refusal(cookie="alveus-language=../en").startswith("There is")


@pytest.mark.parametrize("viewport", [PHONE, {"width": 1200, "height": 760}], ids=str)
def test_nothing_is_cut_off_in_russian(open_tab, server, viewport):
    tab = open_tab(locale="ru-RU", viewport=viewport)
    game = server.start("latrunculi-3")
    pages = ("/", "/games", "/rules/twelve-mens-morris", "/editor/rithmomachia")
    for path in (*pages, f"/game/{game}", f"/game/{game}/analysis"):
        tab.visit(path)
        tab.page.locator("details").evaluate_all("all => all.forEach(part => part.open = true)")
        assert (path, tab.overflow(), tab.page.evaluate(CUT_OFF)) == (path, 0, [])

    tab.page.locator("main button:visible").first.evaluate("b => b.append('ш'.repeat(300))")
    assert tab.page.evaluate(CUT_OFF)
