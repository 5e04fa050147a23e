"""The page in Firefox and in WebKit: `make browsers`. Pictures go to build/browsers/."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

import alveus
from alveus.web.http.browsers import COOKIE
from web.harness import PATIENCE, ROOT, in_this_process

PAGES = ("/", "/rules/tablut", "/learn/rota", "/puzzles/tablut", "/analysis/tabula", "/games")
PAGES += ("/editor/seega", "/make", "/lab", "/wear/ludus-coriovalli", "/survey", "/classes")
OVER = '.prompt[data-state="over"] .buttons a'
AT_REST = """return !document.getAnimations().length
  && [...document.images].every((image) => image.complete || image.loading === "lazy")"""


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    service = webdriver.FirefoxService(str(ROOT / "build/conda/geckodriver/bin/geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit():
    """It needs a screen, and gets one of its own."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(
                shutil.which("WebKitWebDriver"), env=os.environ | display
            )
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


class Window:
    def __init__(self, driver, server):
        self.driver, self.server = driver, server
        self.wait = WebDriverWait(driver, PATIENCE, 0.1, [StaleElementReferenceException]).until
        driver.set_window_size(1200, 850)
        self.visit("/")
        server.http.cookies.set(COOKIE, driver.get_cookie(COOKIE)["value"])

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def first(self, selector):
        return self.wait(lambda _: self.all(selector))[0]

    def visit(self, path):
        self.driver.get(self.server.url + path)
        self.first("main h1")

    def tap(self, element):
        """By its place, since the drivers will not click a group of an SVG."""
        box = self.driver.execute_script("return arguments[0].getBoundingClientRect()", element)
        pointer = ActionBuilder(self.driver, duration=0)
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        pointer.pointer_action.move_to_location(*middle).click()
        pointer.perform()

    def play_to_the_end(self):
        def step(_):
            if self.all('.frame[data-ready="true"]'):
                offers = (
                    ".prompt .primary:enabled",
                    '[data-offer="target"]',
                    '[data-offer="movable"]',
                )
                for offered in [found for offer in offers for found in self.all(offer)][:1]:
                    self.tap(offered)
            return self.all(OVER)

        self.wait(step)
        return self.first(".prompt .note").text

    def picture(self, name):
        self.wait(lambda driver: driver.execute_script(AT_REST))
        (folder := ROOT / "build" / "browsers").mkdir(exist_ok=True)
        self.driver.save_screenshot(folder / f"{self.driver.name}-{name}.png")


@pytest.fixture(scope="module", params=[firefox, webkit])
def window(request, tmp_path_factory):
    with in_this_process(tmp_path_factory.mktemp("server")) as server, request.param() as driver:
        yield Window(driver, server)


def test_a_game_against_the_computer_from_the_gallery(window):
    window.visit("/")
    Select(window.first("main select")).select_by_value("8")
    window.first('[aria-label="Play Tic-Tac-Toe"]').click()
    assert window.play_to_the_end() == "Black wins: three stand in a row."
    assert not window.first(".too-old").is_displayed()
    window.picture("game")


def test_a_race_with_dice(window):
    game_id = window.server.start("tabula", levels=(None, 2), men=1)
    window.visit(f"/game/{game_id}")
    assert "the last man has left the board" in window.play_to_the_end()
    game = alveus.Game(alveus.load("tabula", men=1), dice="manual")
    for move in window.server.moves(game_id):
        game.play(move)
    assert game.outcome.reason == "all-off"
    window.picture("race")


@pytest.mark.parametrize("path", PAGES)
def test_each_page_opens_and_fits_its_window(window, path):
    window.visit(path)
    assert not window.all("main.empty, .notice")
    page = window.first("html")
    assert page.get_property("scrollWidth") == page.get_property("clientWidth")
    window.picture(path.split("/")[1] or "gallery")
