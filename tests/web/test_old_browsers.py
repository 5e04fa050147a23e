"""What is too new is kept out of the page, and a browser that is too old is told so."""

import runpy

import pytest
from playwright.sync_api import expect

from web.harness import PHONE, ROOT

CHECK = runpy.run_path(ROOT / "scripts" / "old_browsers.py")


@pytest.mark.parametrize(
    ("suffix", "text", "found"),
    [
        (".css", "a { color: light-dark(red, blue) }", ["light-dark"]),
        (".css", "a { & b { color: red } }", ["nesting"]),
        (".css", "@media (width < 1px) {}", ["a range in a media query"]),
        (".css", "a:has(b) { height: 1dvh } /* light-dark */", []),
        (".js", 'h("nav", { popover: true })', ["popover"]),
        (".js", "text.split(/(?<=,)/)", ["a look behind"]),
    ],
)
def test_the_check_finds_what_safari_15_4_lacks(suffix, text, found):
    assert CHECK["too_new"](text, suffix) == found


def test_the_types_lose_what_it_lacks():
    def member(name, line):
        return f"/** [MDN Reference](/Web/API/URLSearchParams/{name})\n */\n{line};\n"

    types = member("size", "readonly size: number") + member("sort", "sort(): void")
    left = CHECK["without_late_members"](types)
    assert "size: number" not in left and "sort(): void" in left


def test_a_browser_that_is_too_old_is_told_so_in_its_language(open_tab):
    def as_if_it_lacked_has(route):
        route.fulfill(
            response=(got := route.fetch()), body=got.text().replace(":has(", ":unknown(")
        )

    tab = open_tab(locale="it")
    tab.visit("/games")
    expect(words := tab.page.get_by_text("Questo browser è troppo vecchio")).to_be_hidden()
    tab.page.route("**/*.css", as_if_it_lacked_has)
    tab.visit("/games")
    expect(words).to_be_in_viewport()


def test_the_menu_opens_and_shuts_by_finger_and_by_key(open_tab):
    tab = open_tab(viewport=PHONE)
    tab.visit("/games")
    link, keys = tab.page.locator("#pages a").first, tab.page.keyboard
    for shut in lambda: tab.press("Menu"), lambda: tab.page.mouse.click(5, 600):
        tab.press("Menu")
        expect(link).to_be_visible()
        shut()
        expect(link).to_be_hidden()
    tab.button("Menu").press("Enter")
    keys.press("Tab")
    expect(link).to_be_focused()
    keys.press("Escape")
    expect(link).to_be_hidden()
    expect(tab.button("Menu")).to_be_focused()
