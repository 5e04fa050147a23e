"""Use the Alveus that is installed beside this Python, from an empty folder: the page, a solve,
a study, a match, a register, a printed sheet and Ctrl-C.

It needs only the standard library, on any system.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from subprocess import PIPE
from urllib.request import ProxyHandler, Request, build_opener

COMMAND = shutil.which("alveus", path=sysconfig.get_path("scripts")) or "alveus-is-not-installed"

# On Windows Ctrl-C goes to a whole console, and only from a process that has joined it.
JOIN_AND_PRESS = """
import ctypes, sys
windows = ctypes.windll.kernel32
windows.FreeConsole()
assert windows.AttachConsole(int(sys.argv[1]))
windows.SetConsoleCtrlHandler(None, True)
assert windows.GenerateConsoleCtrlEvent(0, 0)
"""


def alveus(*arguments: str) -> str:
    return subprocess.check_output([COMMAND, *arguments], encoding="utf-8")


def expect(what: str, holds: object) -> None:
    print(f"{'ok' if holds else 'FAILED':7}{what}", flush=True)
    if not holds:
        sys.exit(1)


@contextmanager
def running(*arguments: str) -> Iterator[subprocess.Popen[str]]:
    own_console = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    with subprocess.Popen(
        [COMMAND, *arguments],
        stdout=PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        creationflags=own_console,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def stops_at_ctrl_c(process: subprocess.Popen[str]) -> bool:
    if sys.platform == "win32":
        subprocess.run([sys.executable, "-c", JOIN_AND_PRESS, str(process.pid)], check=True)
    else:
        process.send_signal(signal.SIGINT)
    return "Traceback" not in process.communicate(timeout=60)[0] and process.returncode == 130


def fetch(address: str, path: str, body: object = None) -> str:
    headers = {"accept-language": "ru", "content-type": "application/json"}
    request = Request(address + path, json.dumps(body).encode() if body else None, headers)
    with build_opener(ProxyHandler({})).open(request, timeout=120) as response:
        return str(response.read().decode())


@contextmanager
def serving() -> Iterator[Callable[..., str]]:
    with running("serve", "--port", "0") as server:
        assert server.stdout is not None
        yield partial(fetch, re.findall(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0])
        expect("Ctrl-C stops the server", stops_at_ctrl_c(server))


def try_page() -> None:
    with serving() as get:
        linked = re.findall(r'(?:href|src)="(/static/[^"]+)"', get("/"))
        expect("the page, its styles and its scripts", len(linked) > 5 and all(map(get, linked)))
        expect("translations", json.loads(get("/api/texts"))["header.gallery"] == "Галерея")
        expect("the family tree", json.loads(get("/api/kinship")))
        game = json.loads(get("/api/games", {"ruleset": "tablut", "levels": [None, None]}))
        path, move = f"/api/games/{game['id']}", {"turn": 1, "text": "d1-c1"}
        expect("a game in the page", "<svg" in (shown := get(path)))
        get(f"{path}/move", move | {"revision": json.loads(shown)["revision"]})
    with serving() as get:
        kept = [each["text"] for each in json.loads(get(path))["moves"]]
        expect("a game kept over a restart", kept == [move["text"]])


def try_long_work() -> None:
    """Each is stopped once its first file shows that it is at work."""
    for command, sign in (
        (("solve", "cercar-la-liebre"), "tables/parts-*/*"),
        (("lab", "tabula-gate", "--out", "long"), "long/*"),
    ):
        with running(*command) as process:
            while process.poll() is None and not any(Path().glob(sign)):
                time.sleep(0.1)
            expect(f"Ctrl-C stops alveus {command[0]}", stops_at_ctrl_c(process))
    with subprocess.Popen([COMMAND, "games"], stdout=PIPE, stderr=PIPE) as lister:
        assert lister.stdout is not None and lister.stderr is not None
        lister.stdout.close()
        expect("a closed pipe gets no complaint", lister.stderr.read() == b"")


def try_all() -> None:
    expect("a compiled engine", "(compiled engine)" in alveus("--version"))
    import alveus as library
    from alveus.search.weight_files import find_weights, shipped_weights

    home = Path(library.__file__).parent
    expect("no help from a checkout", "site-packages" in home.parts)
    expect("py.typed", (home / "py.typed").exists())
    rulesets = [library.load(name) for name in library.games() if shipped_weights(name)]
    weighted = len(rulesets) > 30 and all(find_weights(r)[1] for r in rulesets)
    expect(f"{len(rulesets)} rulesets with weights", weighted)
    expect("a game's texts", "Мельница" in alveus("rules", "morris", "--lang", "ru"))
    expect("a count of moves", library.perft(library.load("tablut").start(), 3) == 353_200)

    solved = json.loads(alveus("solve", "terni-lapilli", "--json"))
    expect("a solve", (solved["value"], solved["turns"]) == ("win", 9))
    brief = "--games", "20", "--training", "1000", "--trainings", "2"
    alveus("lab", "tabula", "--vary", "gate=own,both", *brief, "--out", "results")
    expect("a study", "<svg" in Path("results/report.html").read_text(encoding="utf-8"))
    expect("puzzles", len(json.loads(alveus("puzzles", "tablut", "--json"))) == 30)
    alveus("survey", "template", "--sample")
    alveus("survey", "report", "sample.xlsx", "--out", "catalogue.html")  # with its map
    expect(
        "a register", "nine-mens-morris" in alveus("survey", "identify", "sample.xlsx", "--json")
    )
    alveus("draw", "rota", "--lang", "it", "--out", "rota.pdf")
    expect("a sheet to print", Path("rota.pdf").read_bytes().startswith(b"%PDF"))
    program = f'run="{COMMAND}" engine'
    match = json.loads(alveus("match", "tablut", program, "random", "--games", "2", "--json"))
    expect("a match against a program", (match["wins"], match["forfeits"]) == (2, [{}, {}]))
    try_page()
    try_long_work()


def main() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background ignores it
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as top:
        folder = Path(top, "Año de Ψ")  # as a home folder may be named
        folder.mkdir()
        os.environ.update(ALVEUS_DATA=str(folder), ALVEUS_CACHE=str(folder))
        os.chdir(folder)
        try_all()


if __name__ == "__main__":
    main()
