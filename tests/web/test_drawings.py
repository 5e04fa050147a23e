"""A drawing is not lost: not to the browser's storage, to another tab, or to another version."""

import io
import json
import random
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from web.harness import Tab
from web.test_carved import downloaded, drag, photograph, reload_once_stored

SAMPLE = Path(__file__).with_name("drawing-format-1.json")  # a triangle, over a photograph
DRAWN = json.loads(SAMPLE.read_bytes())
# The same, as Alveus 0.1.0 left it in Chromium, with a fourth stroke that was undone.
OLD = json.loads(SAMPLE.with_name("browser-storage-0.1.0.json").read_bytes())

TOP, FOOT = ((200, 200), (800, 200)), ((200, 600), (800, 600))
FILL = """() => {
  for (let size = 1 << 22, n = 0; size >= 1; ) {
    try { localStorage.setItem(n++, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""
BLOCK = """for (const name of ["localStorage", "indexedDB"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""


@pytest.fixture
def tab(open_tab):
    """In a browser of its own, whose storage is empty."""
    return open_tab(locale="en")


def store(tab, entries, photo=None):
    tab.visit("/survey/boards")
    tab.page.evaluate("(entries) => void Object.assign(localStorage, entries)", entries)
    put = "(p) => pageModule('survey/indexed-db.js')"
    put += ".then((m) => m.stored('photograph').set(p))"
    tab.page.evaluate(put, photo)


def draw(tab, *strokes):
    tab.page.evaluate("scrollTo(0, 0)")
    for stroke in strokes:
        drag(tab, *stroke)


def has_dots(tab, count):
    expect(tab.page.locator(".canvas .dot")).to_have_count(count)


def as_file(tab):
    return json.loads(downloaded(tab, tab.button("Download the drawing")).read_bytes())


def open_file(tab, data, name="mine.json"):
    file = {"name": name, "mimeType": "application/json", "buffer": data}
    tab.page.get_by_label("Open a drawing").set_input_files(file)


def choices(tab):
    return tab.page.locator("#drawings option")


def asks_before_leaving(tab):
    return tab.page.evaluate("!dispatchEvent(new Event('beforeunload', { cancelable: true }))")


def test_a_downloaded_drawing_goes_on_in_another_browser_beside_what_is_there(tab, open_tab):
    tab.visit("/survey/design")
    open_file(tab, SAMPLE.read_bytes())
    has_dots(tab, 3)
    draw(tab, ((500, 700), (500, 850)))
    file = downloaded(tab, tab.button("Download the drawing")).read_bytes()

    other = open_tab(locale="en")
    other.visit("/survey/design")
    draw(other, TOP)
    open_file(other, b"\xef\xbb\xbf" + file)
    has_dots(other, 4)
    reload_once_stored(other)
    again = as_file(other)
    assert again == json.loads(file)
    assert (again["settings"], again["photograph"]) == (DRAWN["settings"], DRAWN["photograph"])
    expect(other.page.get_by_label("Width (cm)")).to_have_value("30,5")
    assert other.barriers() == []
    other.page.locator("#drawings").select_option(index=1)
    has_dots(other, 2)
    other.press("Delete")
    other.page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    has_dots(other, 4)
    expect(choices(other)).to_have_count(1)


def test_a_file_that_is_no_whole_drawing_is_named_and_changes_nothing(tab):
    def changed(**parts):
        return json.dumps(DRAWN | parts).encode()

    sketch = DRAWN["sketch"]
    files = [
        (b'extends = "rota"', "is not a drawing"),
        (b"", "is not a drawing"),
        (SAMPLE.read_bytes()[:200], "damaged or cut short"),
        (changed(sketch=sketch | {"points": sketch["points"][:2]}), "damaged"),
        (changed(settings=DRAWN["settings"] | {"options": {"rota": None}}), "damaged"),
        (changed(photograph="/static/0/icon.svg"), "damaged"),
        (changed(format=2, sketch=None), "newer Alveus"),
        (changed(sketch=sketch | {"points": sketch["points"] * 121}), "too large"),
        (b" " * 20_000_001, "too large"),
    ]
    tab.visit("/survey/design")
    draw(tab, TOP)
    for number, (data, why) in enumerate(files):
        open_file(tab, data, f"<b>{number}.json")
        expect(tab.notice).to_contain_text(f"<b>{number}.json")
        assert why in tab.notice.inner_text()
    has_dots(tab, 2)
    expect(choices(tab)).to_have_count(1)


def test_what_the_first_release_left_opens_whole_and_only_once(tab):
    store(tab, OLD["localStorage"], OLD["photograph"])
    tab.visit("/survey/design")
    reload_once_stored(tab)
    assert as_file(tab) == DRAWN
    expect(choices(tab)).to_have_count(1)
    tab.press("Redo")
    has_dots(tab, 4)
    for dots in 3, 3, 2, 0:
        tab.press("Undo")
        has_dots(tab, dots)


def test_what_the_first_release_left_outlasts_a_storage_with_no_room_to_upgrade_it(tab):
    store(
        tab, {k: v for k, v in OLD["localStorage"].items() if "steps" not in k}, OLD["photograph"]
    )
    tab.page.evaluate(FILL)
    for _ in range(2):
        tab.visit("/survey/design")
        expect(tab.notice).to_contain_text("cannot keep the drawing")
        assert as_file(tab) == DRAWN


def test_a_full_storage_is_told_until_there_is_room_again(tab):
    tab.visit("/survey/design")
    draw(tab, TOP)
    assert not asks_before_leaving(tab)
    tab.page.evaluate(FILL)
    draw(tab, FOOT)
    expect(tab.notice).to_contain_text("its storage is full or blocked")
    assert asks_before_leaving(tab)
    tab.page.evaluate("localStorage.removeItem(0)")
    tab.page.get_by_label("Title").fill("Step")
    expect(tab.notice).to_have_count(0)
    tab.page.reload()
    has_dots(tab, 4)


def test_without_any_storage_drawings_are_made_opened_and_downloaded(tab):
    tab.page.add_init_script(BLOCK)
    tab.visit("/survey/design")
    draw(tab, TOP)
    expect(tab.page.locator(".drawing-manager .problem")).to_contain_text("cannot keep the drawing")
    open_file(tab, SAMPLE.read_bytes())
    has_dots(tab, 3)
    assert asks_before_leaving(tab)
    tab.page.locator("#drawings").select_option(index=1)
    has_dots(tab, 2)
    assert [(p["x"], p["y"]) for p in as_file(tab)["sketch"]["points"]] == list(TOP)
    assert not asks_before_leaving(tab)


def test_two_tabs_that_change_one_drawing_keep_a_version_each(tab):
    tab.visit("/survey/design")
    open_file(tab, SAMPLE.read_bytes())
    has_dots(tab, 3)
    second = Tab(tab.page.context, tab.server)
    second.visit("/survey/design")
    tab.page.get_by_label("Title").fill("First")
    second.page.wait_for_function("() => Object.values(localStorage).join().includes('First')")
    draw(second, ((100, 800), (300, 800)))
    expect(second.notice).to_contain_text("changed in another tab")
    for one, dots, title in (tab, 3, "First"), (second, 5, "Peña 1"):
        reload_once_stored(one)
        has_dots(one, dots)
        expect(choices(one)).to_have_count(2)
        kept = as_file(one)
        assert (kept["settings"]["title"], kept["photograph"]) == (title, DRAWN["photograph"])
    assert second.errors == []


def test_a_tab_that_is_returned_to_shows_what_another_has_drawn(tab):
    tab.visit("/survey/design")
    draw(tab, TOP)
    second = Tab(tab.page.context, tab.server)
    second.visit("/survey/design")
    draw(second, FOOT)
    tab.page.wait_for_function("() => Object.values(localStorage).join().includes('\"y\":600')")
    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    has_dots(tab, 4)
    expect(choices(tab)).to_have_count(1)


@pytest.mark.parametrize(
    ("key", "text", "why"),
    [
        ("alveus.drawing.1", json.dumps(DRAWN | {"format": 2}), "newer Alveus"),
        ("alveus.drawing.1", json.dumps(DRAWN)[:99], "damaged"),
        ("alveus.sketch", '{"points":[],"joins":[{"a":0,"b":1}]}', "damaged"),
    ],
    ids=["newer", "cut", "first-release"],
)
def test_a_stored_drawing_that_cannot_be_read_is_told_and_left_as_it_is(tab, key, text, why):
    store(tab, {key: text})
    tab.visit("/survey/design")
    draw(tab, TOP)
    tab.page.reload()
    has_dots(tab, 2)
    expect(tab.page.locator(".unreadable")).to_contain_text(why)
    assert downloaded(tab, tab.button("Download it as it is")).read_text("utf-8") == text
    tab.page.locator(".unreadable").get_by_role("button", name="Delete").click()
    tab.page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(tab.page.locator(".unreadable")).to_be_empty()


def test_a_photograph_without_room_is_told_and_is_still_in_the_file(tab):
    devtools = tab.page.context.new_cdp_session(tab.page)
    devtools.send(
        "Storage.overrideQuotaForOrigin", {"origin": tab.server.url, "quotaSize": 200_000}
    )
    tab.visit("/survey/design")
    chooser = tab.page.get_by_label("Draw over a photograph")
    chooser.set_input_files(photograph())
    expect(tab.button("Remove it")).to_be_visible()
    draw(tab, TOP)
    noise, large = random.Random(1).randbytes(3000 * 600), io.BytesIO()
    Image.frombytes("L", (3000, 600), noise).save(large, "PNG")
    chooser.set_input_files(photograph() | {"buffer": large.getvalue()})
    expect(tab.notice).to_contain_text("no room for its photograph")
    assert len(as_file(tab)["photograph"]) > 200_000
    reload_once_stored(tab)
    has_dots(tab, 2)
    expect(tab.notice).to_contain_text("no longer has the photograph")
    expect(tab.page.locator(".canvas image")).to_be_hidden()
