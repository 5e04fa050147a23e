"""From a register, a form or a drawing to a game, as an archaeologist would go."""

import io
import re
import tomllib

import openpyxl
import pytest
from PIL import Image
from playwright.sync_api import expect

import alveus
from alveus.web.http.language import COOKIE
from printing.reading import pages_of, words
from web.harness import PHONE, SHARED, Server

CORNERS = [(200, 200), (800, 200), (800, 800), (200, 800)]
# A square with its cross and diagonals: the board of Terni Lapilli.
STROKES = [
    *zip(CORNERS, CORNERS[1:] + CORNERS[:1], strict=True),
    *zip(CORNERS[:2], CORNERS[2:], strict=True),
    ((500, 200), (500, 800)),
    ((200, 500), (800, 500)),
]
# As browsers have it in store, so every later version must open it.
KEPT_DRAWING = (
    '{"points":[{"x":500,"y":500,"man":0},{"x":550,"y":500,"man":0}],'
    '"joins":[{"a":0,"b":1,"path":false}],"placed":false}'
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """These tests save boards, which no other tests should find."""
    running = Server(tmp_path_factory.mktemp("carved"))
    yield running
    running.kill()


def on_screen(tab, x, y):
    box = tab.page.locator(".canvas").bounding_box()
    return box["x"] + box["width"] * x / 1000, box["y"] + box["height"] * y / 1000


def drag(tab, start, end):
    mouse = tab.page.mouse
    mouse.move(*on_screen(tab, *start))
    mouse.down()
    mouse.move(*on_screen(tab, *end), steps=2)
    mouse.up()


def has_points(tab, names):
    expect(tab.page.locator(".canvas .dot")).to_have_count(len(names.split()))
    for name in names.split():
        expect(tab.page.locator(".canvas text", has_text=name)).to_have_count(1)


def downloaded(tab, control):
    with tab.page.expect_download() as coming:
        control.click()
    return coming.value.path()


def reload_once_stored(tab):
    """A drawing's steps and photograph are written in the background, and a read waits for them."""
    tab.page.evaluate("pageModule('survey/indexed-db.js').then((m) => m.stored('').get())")
    tab.page.reload()


def photograph():
    data = io.BytesIO()
    Image.new("RGB", (300, 200), "tan").save(data, "PNG")
    return {"name": "stone.png", "mimeType": "image/png", "buffer": data.getvalue()}


def test_a_board_of_the_sample_is_played_in_its_proportions(tab):
    tab.visit("/survey")
    tab.page.get_by_role("button", name="vitorio-2").click()
    expect(tab.page.locator(".find h2")).to_have_text("vitorio-2")
    tab.page.reload()
    expect(tab.page.get_by_role("radio", name="Alquerque", exact=True)).to_be_checked()
    expect(tab.page.locator(".against").first).to_contain_text("diagonals")
    assert tab.barriers() == []

    tab.press("Play")
    tab.page.get_by_role("dialog").get_by_role("button", name="Play").click()
    assert tab.game_id and tab.ready()
    low, high = (tab.spot(name).bounding_box() for name in ("a1", "e5"))
    assert (high["x"] - low["x"]) / (low["y"] - high["y"]) == pytest.approx(56 / 46, rel=0.01)

    tab.visit("/survey")
    tab.press("Wear map")
    tab.page.wait_for_url("**/lab/new/my-alquerque-vitorio-2*")
    expect(tab.page.locator("main")).to_contain_text("Alquerque at vitorio-2")


def test_a_workbook_shows_its_faults_and_a_bad_file_leaves_it_open(tab):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["ID", "Diseño", "count", "size_cm", "<i>Mine</i>"])
    book.active.append(["<b>one</b>", "grid", "7x7", "30 x 30", "<img src=x>"])
    book.active.append(["two", "wheel", "8", "wide"])
    for number in range(150):
        book.active.append([f"cups-{number}", "cups", "3x3"])
    book.save(data)
    tab.visit("/survey")
    chooser, finds = tab.page.get_by_label("Open a register"), tab.page.locator(".finds li")
    chooser.set_input_files({"name": "mine.xlsx", "mimeType": "a/b", "buffer": data.getvalue()})
    expect(tab.page.locator(".find h2")).to_have_text("<b>one</b>")
    expect(tab.page.locator(".find dd").last).to_have_text("<img src=x>")
    tab.press("Show more")
    expect(finds).to_have_count(152)
    tab.page.get_by_role("switch").check()
    finds.click()
    expect(tab.page.locator(".find .problem")).to_contain_text("row 3, column 'size_cm'")

    chooser.set_input_files({"name": "list.csv", "mimeType": "a/b", "buffer": b"a,b\n1,2"})
    expect(tab.page.locator(".fault")).to_contain_text("list.csv: No header")
    tab.page.reload()
    tab.page.get_by_label("Search").fill("CUPS-14")
    expect(finds).to_have_count(11)
    tab.press("Close")
    expect(finds).to_have_count(4)
    empty = downloaded(tab, tab.page.get_by_role("link", name="Download an empty one"))
    assert openpyxl.load_workbook(io.BytesIO(empty.read_bytes())).active["H1"].value == "design"


def test_a_find_is_drawn_as_it_is_typed_and_outlasts_a_reload(tab):
    tab.visit("/survey/find")
    page, size = tab.page, tab.page.get_by_label("Size (cm)")
    page.get_by_label("Count", exact=True).fill("2")
    page.get_by_label("Lines").select_option("cross")
    size.fill("20 x 18; 25 x 9")
    expect(page.locator("#about-size_cm")).to_contain_text("Figure 2 does not fit")
    expect(page.locator(".board-actions")).to_contain_text("offered on its usual board")
    size.fill("20 × 18; 9 × 8,5 cm")
    page.get_by_label("Notes").fill("=1+1")
    page.reload()
    expect(page.locator(".identified h3")).to_have_text("The best fit is Six Men's Morris.")
    expect(page.locator(".carving img")).to_have_attribute("src", re.compile("18%20cm"))

    rules = tomllib.loads(downloaded(tab, tab.button("Download the ruleset")).read_text("utf-8"))
    assert (rules["extends"], rules["look"]) == (
        "six-mens-morris",
        {"size_cm": [[20, 18], [9, 8.5]]},
    )
    row = downloaded(tab, tab.button("Download as a register (CSV)")).read_text("utf-8-sig")
    assert "nested-squares,2,cross,20 x 18; 9 x 8.5" in row and row.endswith(",'=1+1\n")


def test_a_design_is_drawn_with_the_mouse_undone_reloaded_and_saved(tab, tmp_path):
    tab.visit("/survey/design")
    expect(tab.button("Save")).to_be_disabled()
    for stroke in [*STROKES, ((800, 200), (950, 50))]:
        drag(tab, *stroke)
    tab.page.get_by_label("Title").fill("Step <1>")
    reload_once_stored(tab)
    expect(tab.page.locator(".canvas .dot")).to_have_count(10)
    tab.page.keyboard.press("Control+z")
    has_points(tab, "a1 b1 c1 a2 b2 c2 a3 b3 c3")
    expect(tab.page.locator(".canvas .row")).to_have_count(8)

    tab.page.get_by_label("Rules as in").select_option("terni-lapilli")
    path = tmp_path / "step.toml"
    path.write_bytes(downloaded(tab, tab.button("Download the ruleset")).read_bytes())
    mine, usual = alveus.load(path), alveus.load("terni-lapilli")
    assert alveus.perft(mine.start(), 7) == alveus.perft(usual.start(), 7)

    tab.press("Save")
    expect(tab.notice).to_contain_text("The board is saved")
    tab.visit("/survey/boards")
    saved = tab.page.locator(".saved li", has_text="Step <1>")
    saved.get_by_role("button", name="Delete").click()
    tab.page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(saved).to_have_count(0)


def test_a_drawing_that_was_kept_is_finished_with_the_keyboard_alone(tab):
    tab.page.add_init_script(f"localStorage.setItem('alveus.sketch', '{KEPT_DRAWING}')")
    tab.visit("/survey/design")
    canvas = tab.page.locator(".canvas")
    for key in "ArrowRight", "Enter", "ArrowRight", "Enter", "ArrowUp", "Enter", "Escape":
        canvas.press(key)
    has_points(tab, "a1 b1 c1 c2")
    canvas.press("n")
    canvas.press("n")
    expect(tab.page.get_by_role("log").locator("p").last).to_have_text("Point b1")
    canvas.press("Delete")
    has_points(tab, "a1 b1 b2")
    expect(tab.page.locator(".join").first).to_have_attribute("d", re.compile("M500 500L600 500"))


def test_a_finger_draws_over_a_photograph_that_is_never_sent(open_tab):
    tab = open_tab(viewport=PHONE, has_touch=True, locale="ru", color_scheme="dark")
    sent = []
    tab.page.on("request", lambda request: sent.append(len(request.post_data_buffer or b"")))
    tab.visit("/survey/design")
    tab.page.locator("[accept='image/*']").set_input_files(photograph())
    expect(tab.page.locator(".canvas image")).to_be_visible()
    tab.page.locator("select:has([value=alquerque])").select_option("alquerque")
    tab.page.evaluate("scrollTo(0, 0)")
    for place in (210, 305), (490, 290), (800, 310), (500, 700), (500, 700):
        tab.page.touchscreen.tap(*on_screen(tab, *place))
    tab.page.get_by_role("radio", name="Фишки").check()
    has_points(tab, "a2 b2 c2 b1")
    tab.page.touchscreen.tap(*on_screen(tab, 490, 290))
    reload_once_stored(tab)
    expect(tab.page.locator('.canvas [data-man="1"]')).to_have_count(2)
    expect(tab.page.locator(".canvas image")).to_have_attribute("href", re.compile("^data:image"))
    assert max(sent) < 600

    tab.page.evaluate("scrollTo(0, 0)")
    screen = tab.page.context.new_cdp_session(tab.page)
    for kind, xs in ("touchStart", (400, 600)), ("touchMove", (300, 700)), ("touchEnd", ()):
        fingers = [dict(zip("xy", on_screen(tab, x, 500), strict=True)) for x in xs]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    view = tab.page.locator(".canvas").get_attribute("viewBox")
    assert [float(n) for n in view.split()] == pytest.approx([250, 250, 500, 500], abs=5)

    found = [(tab.barriers(), tab.overflow())]
    tab.visit("/survey/find?design=crossed-square&size_cm=20x18&groove_cm=x")
    found.append((tab.barriers(), tab.overflow()))
    assert found == [([], 0)] * 2


def test_a_guest_is_told_why_he_cannot_save_and_still_plays(serve, open_tab):
    guest = serve(*SHARED).guest("ann")
    assert guest.post("/survey/boards", name="x", text='extends = "rota"').status_code == 403
    tab = open_tab(guest, locale="en")
    tab.visit("/survey/design")
    expect(tab.page.get_by_text("Only the host’s browser can save")).to_be_visible()
    expect(tab.button("Save")).to_have_count(0)
    tab.visit("/survey/find?design=wheel&count=8&size_cm=30x20")
    expect(tab.page.locator(".board-actions")).to_contain_text("usual board")
    tab.press("Play")
    tab.page.get_by_role("dialog").get_by_role("button", name="Play").click()
    assert guest.game(tab.game_id)["rules"]["key"] == "rota"


def test_the_rules_page_leads_to_a_sheet_with_its_options(tab):
    tab.page.context.add_cookies([{"name": COOKIE, "value": "it", "url": tab.server.url}])
    tab.visit("/rules/duodecim-scripta?men=9")
    sheet = downloaded(tab, tab.page.get_by_role("link", name="A4"))
    assert "9 PEDINE" in words(*pages_of(sheet.read_bytes()))


@pytest.mark.parametrize(
    "change",
    [
        {"joins": [{"a": 0, "b": 7, "path": False}]},
        {"points": [{"x": 1e9, "y": 0, "man": 0}]},
        {"game": "tabula"},
    ],
)
def test_a_sketch_that_no_page_would_send_is_refused(server, change):
    usual = {"points": [], "joins": [], "placed": False, "game": "rota", "options": {}}
    usual |= {"title": "", "bend": 25, "even": False, "width": None}
    assert server.post("/survey/sketch", **usual).is_success
    assert server.post("/survey/sketch", **usual | change).status_code == 400


def test_a_ruleset_that_is_sent_leads_to_no_file(server, tmp_path):
    other = tmp_path / "other.toml"
    other.write_text('extends = "rota"')
    refused = server.post("/survey/boards", name="x", text=f"extends = '{other}'")
    assert refused.status_code == 400 and "no game called" in refused.json()["error"]
