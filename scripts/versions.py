"""`make versions`: the tests on the oldest Python with the oldest libraries that pyproject.toml
allows, and on the newest with the newest. The wheels between are installed and tried.

Arguments name versions of Python, and any others go to pytest.
"""

from __future__ import annotations

import os
import sys
import tempfile
from pathlib import Path

from package import TRY
from prepare import browser, npm, run
from wheels import PYTHONS, python_for, quietly, wheel_for

LIBRARIES = {PYTHONS[0]: "lowest-direct", PYTHONS[-1]: "highest"}
TOOLS = ("Cython", "httpx", "hypothesis", "playwright", "pypdfium2", "pytest", "pytest-xdist")
# OpenSpiel has bounds of its own, and no wheel for the newest Python.
WITHOUT_OPENSPIEL = ("--ignore-glob=*_peer.py", "--ignore=tests/arena/test_speed.py")
FAILED = "Alveus fails there; the reason is above."


def try_on(version: str, folder: Path, tests: list[str]) -> None:
    uv, python = (sys.executable, "-m", "uv"), folder / "bin" / "python"
    quietly(*uv, "venv", "--python", python_for(version) / "bin" / "python", folder)
    install = *uv, "pip", "install", "--python", python, "--compile-bytecode"
    if version in LIBRARIES:
        wanted = "--requirements", "pyproject.toml", "--extra", "cluster", "--extra", "rl"
        quietly(*install, "--resolution", LIBRARIES[version], *wanted)
        quietly(*install, *TOOLS)
    quietly(*install, wheel_for("manylinux", version))
    run(python, TRY, failure=FAILED)
    if version in LIBRARIES:
        browser()
        npm(["--version"])  # which installs the checker of accessibility
        pytest = python, "-m", "pytest", "-nauto", "--dist=loadfile", *WITHOUT_OPENSPIEL
        run(*pytest, *tests, failure=FAILED)


if __name__ == "__main__":
    os.environ.pop("PYTHONPATH", None)
    versions = [word for word in sys.argv[1:] if word in PYTHONS]
    for version in versions or PYTHONS:
        print(f"Python {version}", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            try_on(version, Path(scratch), [word for word in sys.argv[1:] if word not in versions])
