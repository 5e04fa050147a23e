"""`make package`: install Alveus as a stranger would, in a new place, and try it.

wheel    what is built from the sdist, with the system's compiler (the default)
pip, pipx, uv   the last commit, from its git URL, with no compiler on PATH
"""

from __future__ import annotations

import os
import shutil
import sys
import tempfile
from pathlib import Path

from prepare import ROOT, run
from wheels import build, quietly

TRY = ROOT / "scripts" / "try_installed.py"


def environment(python: str | Path, folder: Path, *wanted: str | Path, **variables: str) -> Path:
    """The Python of a new virtual environment, in which pip has installed something."""
    quietly(python, "-m", "venv", folder)
    pip = folder / "bin" / "python", "-m", "pip", "install", "--no-compile"
    quietly(*pip, *wanted, **variables)
    return pip[0]


def without_compiler(installer: str, folder: Path) -> Path:
    (tools := folder / "tools").mkdir()
    for name in "git", "basename", "sed", "uname":  # the rest are for git's own scripts
        (tools / name).symlink_to(shutil.which(name) or sys.exit(f"This needs {name}."))
    address, bare = f"git+{ROOT.as_uri()}", {"PATH": str(tools)}
    if installer == "pip":
        return environment(sys.executable, folder, address, **bare)
    if installer == "pipx":
        homes = {"PIPX_HOME": str(folder), "PIPX_BIN_DIR": str(folder), "PIPX_MAN_DIR": str(folder)}
        quietly(sys.executable, "-m", "pipx", "install", address, **bare, **homes)
    else:
        homes = {"UV_TOOL_DIR": str(folder / "venvs"), "UV_TOOL_BIN_DIR": str(folder)}
        uv = sys.executable, "-m", "uv", "tool", "install", "--python", sys.executable
        quietly(*uv, address, **bare, **homes)
    return folder / "venvs" / "alveus" / "bin" / "python"


def main(arguments: list[str]) -> None:
    os.environ.pop("PYTHONPATH", None)
    os.environ["PIP_CONSTRAINT"] = os.environ["PIP_BUILD_CONSTRAINT"] = (
        ROOT / "constraints.txt"
    ).as_uri()  # pip would split a path at its spaces
    for way in arguments or ["wheel"]:
        print(f"Building and installing, by way of {way} (some minutes)", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            if way == "wheel":
                python = environment(sys.executable, Path(folder), build(Path(sys.executable)))
            elif way in ("pip", "pipx", "uv"):
                python = without_compiler(way, Path(folder))
            else:
                sys.exit(__doc__)
            run(python, TRY, failure="What was installed does not work.")


if __name__ == "__main__":
    main(sys.argv[1:])
