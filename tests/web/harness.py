"""A real server in a process of its own, and a browser's tab as a player uses it."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import httpx
from playwright.sync_api import expect
from websockets.sync.client import connect

import alveus
from alveus.web.games.ruleset_library import RulesetLibrary
from alveus.web.games.service import GameService
from alveus.web.games.store import GameStore
from alveus.web.http.browsers import COOKIE
from alveus.web.http.page_files import STATIC, address_of
from alveus.web.http.server import _Server, listen
from alveus.web.http.site import Site

FILES = address_of(STATIC)
ROOT = Path(__file__).parents[2]
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
PATIENCE = 60  # seconds: only a failure, or a very busy machine, waits so long
PHONE = {"width": 360, "height": 740}
SHARED = ("--share", "--host", "127.0.0.1")  # as for a class, but no network can reach it
SEEDED_RANDOM = "{ let n = 12345678; Math.random = () => (n = n * 48271 % 0x7fffffff) / 2 ** 31; }"
UNPAINTED = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(".stone, .pieces, .rulebook img, .plate img { display: none }");
  document.adoptedStyleSheets = [sheet];
}"""

# Text that sticks out of the window, or out of a box that hides or frames it.
# The rest of a line of play is meant to trail off.
CUT_OFF = """() => {
  const cut = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, parent = text.parentElement;
    if (!text.data.trim() || parent.closest("svg, option, noscript, .skip, .rest")) continue;
    if (!parent.checkVisibility() || parent.getBoundingClientRect().width <= 1) continue;
    const range = document.createRange();
    range.selectNode(text);
    const { left, right } = range.getBoundingClientRect();
    for (let box = parent; box; box = box.parentElement) {
      const frame = box.getBoundingClientRect();
      if (frame.width === 1) break;  // for screen readers alone
      const bounds = getComputedStyle(box).overflowX !== "visible";
      if (!bounds && !box.matches("html, button, .button")) continue;
      if (left < frame.left - 1 || right > frame.right + 1) cut.push(text.data);
    }
  }
  const pen = document.createElement("canvas").getContext("2d");
  for (const list of document.querySelectorAll("main select")) {
    const style = getComputedStyle(list), arrow = 16;
    const room = list.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    pen.font = `${style.fontSize} ${style.fontFamily}`;
    for (const { text } of list.checkVisibility() ? list.options : []) {
      if (pen.measureText(text).width > room - arrow + 1) cut.push(text);
    }
  }
  return cut;
}"""


def alveus_process(*arguments, home):
    """The command, from the same source as the tests. `home` stands in for the data folder."""
    places = {"ALVEUS_DATA": str(home), "PYTHONPATH": str(Path(alveus.__file__).parents[1])}
    return {
        "args": [sys.executable, "-m", "alveus", *map(str, arguments)],
        "env": os.environ | places,
        "text": True,
    }


class Client:
    """Speaks to a server as the page does, in the browser whose cookie it is given."""

    def __init__(self, port, cookie="usual"):
        self.port, self.url, self.cookie = port, f"http://127.0.0.1:{port}", cookie
        self.http = httpx.Client(
            base_url=self.url,
            cookies={COOKIE: cookie},
            timeout=PATIENCE,
            trust_env=False,
            verify=False,  # there is no https here, and loading the certificates takes long
        )
        self.guests = []

    def guest(self, cookie):
        """Another browser."""
        self.guests.append(Client(self.port, cookie))
        return self.guests[-1]

    def close(self):
        self.http.close()
        for guest in self.guests:
            guest.close()

    def get(self, path):
        return self.http.get(f"/api{path}").raise_for_status().json()

    def post(self, path, /, **body):
        return self.http.post(f"/api{path}", json=body)

    def start(self, ruleset, position=None, levels=(None, None), **options):
        made = self.post(
            "/games", ruleset=ruleset, options=options, position=position, levels=levels
        )
        assert made.is_success, made.text
        return made.json()["id"]

    def invite(self, friend, ruleset, position=None, **options):
        """A game by link in which this browser moves first. Without a friend, his seat is open."""
        wanted = {"ruleset": ruleset, "options": options, "position": position}
        made = self.post("/games", **wanted, levels=(None, None), invite=2)
        game_id = made.raise_for_status().json()["id"]
        if friend:
            secret = self.game(game_id)["link"]["invitation"]
            friend.post(f"/games/{game_id}/seat", secret=secret).raise_for_status()
        return game_id

    def listen(self, game_id, **headers):
        """The socket on which a page hears of a game."""
        address = f"ws://127.0.0.1:{self.port}/api/games/{game_id}/live"
        headers = {"cookie": f"{COOKIE}={self.cookie}"} | headers
        return connect(address, additional_headers=headers, proxy=None, open_timeout=PATIENCE)

    def game(self, game_id):
        return self.get(f"/games/{game_id}")

    def moves(self, game_id):
        return [move["text"] for move in self.game(game_id)["moves"]]

    def act(self, game_id, action, **body):
        """Send a change that is meant for the game as it now stands."""
        game = self.game(game_id)
        if action == "move":
            body = {"turn": len(game["moves"]) + 1} | body
        return self.post(f"/games/{game_id}/{action}", revision=game["revision"], **body)

    def play(self, game_id, *moves):
        for move in moves:
            answer = self.act(game_id, "move", text=move)
            assert answer.is_success, answer.text


class Server(Client):
    def __init__(self, folder, *arguments, port=0):
        self.database = folder / "games.sqlite3"
        self.log = folder / "server.log"
        command = ("serve", "--port", port, "--seed", 1, "--database", self.database, *arguments)
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                **alveus_process(*command, home=folder), stdout=subprocess.PIPE, stderr=log
            )
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert found, self.log.read_text()
        super().__init__(int(found[1]))

    def host_key(self):
        """What a shared server prints for its host."""
        return next(line for line in self.process.stdout if "/host#" in line).split("#")[1].strip()

    def kill(self):
        self.close()
        self.process.kill()
        self.process.communicate()
        assert "Traceback" not in self.log.read_text()


@contextmanager
def in_this_process(folder, limits=None, **site):
    """A server that starts at once, and whose parts a test can reach. Gives a client of it."""
    with (
        listen(0) as listener,
        closing(GameStore(folder / "games.sqlite3")) as store,
        closing(Client(listener.getsockname()[1])) as client,
    ):
        client.service = GameService(
            RulesetLibrary([], folder / "rulesets"), store, seed=1, limits=limits
        )
        client.site = Site(client.port, **site)
        server = _Server(client.service, client.site)
        thread = threading.Thread(target=asyncio.run, args=[server.serve([listener])])
        thread.start()
        try:
            yield client
        finally:
            client.service.stop_work()
            server.should_exit = True
            thread.join()


def next_update(socket, wanted=lambda update: True):
    """The next news on a game's socket that is of some kind."""
    while not ((update := json.loads(socket.recv(PATIENCE))) and wanted(update)):
        pass
    return update


def refusal(answer):
    return answer.status_code, answer.json().get("error")


def launch(playwright):
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    return playwright.chromium.launch(
        executable_path=path, args=["--disable-gpu", "--disable-quic"]
    )


class Tab:
    def __init__(self, context, server):
        self.server = server
        context.add_cookies([{"name": COOKIE, "value": server.cookie, "url": server.url}])
        self.page = page = context.new_page()
        self.errors = []
        page.set_default_timeout(PATIENCE * 1000)
        page.add_init_script(SEEDED_RANDOM)
        page.add_init_script(f"window.pageModule = (name) => import(`{FILES}/js/${{name}}`)")
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self.heading = page.locator(".prompt .heading")
        self.note = page.locator(".prompt .note")
        self.notice = page.locator(".notice")

    def skip_painting(self):
        """For a test of many boards, most of whose time would go into their textures."""
        self.page.add_init_script(UNPAINTED)

    def visit(self, path):
        self.page.goto(self.server.url + path)
        self.page.locator("main h1").wait_for()

    def start(self, *arguments, **options):
        game_id = self.server.start(*arguments, **options)
        self.visit(f"/game/{game_id}")
        return game_id

    @property
    def game_id(self):
        self.page.wait_for_url(re.compile(r"/game/\w+"))
        return re.search(r"/game/(\w+)", self.page.url)[1]

    def ready(self):
        """Wait until a person can move or the game is over. True if he can move."""
        over = '.prompt[data-state="over"] .buttons a'
        self.page.locator(f'.frame[data-ready="true"], {over}').first.wait_for()
        return not self.page.locator(over).count()

    def analysed(self):
        """Wait until the analysis of a game has nothing more to ask the server."""
        for part in (".review[data-done]", ".line", ".values[data-done]"):
            self.page.locator(part).first.wait_for(state="attached")

    def spot(self, name):
        return self.page.locator(f'.spot[data-spot="{name}"]')

    def click(self, *spots):
        for name in spots:
            self.ready()
            self.spot(name).click()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).last.click()

    def pieces(self, player):
        pieces = self.page.locator(f'.front .piece[data-player="{player}"]')
        return sorted(pieces.evaluate_all("all => all.map(piece => piece.dataset.spot)"))

    def offered(self, offer):
        spots = self.page.locator(f'.spot[data-offer="{offer}"]')
        return sorted(spots.evaluate_all("all => all.map(spot => spot.dataset.spot)"))

    def step_anyhow(self):
        """One click, on the first thing that the page offers."""
        if (answers := self.page.locator(".prompt .primary:enabled")).count():
            answers.first.click()
        else:
            self.spot((self.offered("target") or self.offered("movable"))[0]).click()

    def shows_moves(self, *moves):
        expect(self.page.locator(".moves .notation")).to_have_text(list(moves))

    def refused(self, status):
        """The browser logs each refused request as an error. Expect those of one status."""
        expected = [error for error in self.errors if str(status) in error]
        assert expected
        self.errors = [error for error in self.errors if error not in expected]

    def overflow(self):
        """How far the page is wider than its window."""
        return self.page.evaluate(
            "document.documentElement.scrollWidth - document.documentElement.clientWidth"
        )

    def barriers(self):
        """What axe finds that is serious or worse."""
        self.page.evaluate(AXE.read_text(encoding="utf-8") + "; null")
        found = self.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        grave = [fault for fault in found if fault["impact"] in ("serious", "critical")]
        return [
            (fault["id"], [node["html"][:200] for node in fault["nodes"][:3]]) for fault in grave
        ]
