"""`make wheels`: dist/ gets the sdist, and wheels for Linux and Windows on x86-64. Run on Linux.

Arguments name the versions of Python. Each has a wheel of its own, because under the stable ABI a
game played from Python is half as fast.
"""

from __future__ import annotations

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from functools import cache
from pathlib import Path

from compilers import ZIG
from prepare import ROOT, conda

DIST = ROOT / "dist"
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
PINNED = ("--constraint", ROOT / "constraints.txt")


def quietly(*command: str | Path, **variables: str) -> None:
    done = subprocess.run(
        command, cwd=ROOT, env=os.environ | variables, capture_output=True, check=False
    )
    if done.returncode != 0:
        sys.exit(f"{os.fsdecode(done.stdout + done.stderr)}\n{command[0]} failed, as told above.")


def python_for(version: str, platform: str = "linux-64") -> Path:
    """The folder of a Python from conda-forge."""
    return conda(f"python-{version}-{platform}", f"python={version}", "pip", platform=platform)


@cache
def sdist() -> Path:
    for stale in (ROOT / "src").glob("*.egg-info/SOURCES.txt"):  # it would hide a file left out
        stale.unlink()
    for stale in DIST.glob("*.tar.gz"):
        stale.unlink()
    quietly(sys.executable, "-m", "build", "--sdist", "--no-isolation")
    return next(DIST.glob("*.tar.gz"))


@cache
def unpacked() -> Path:
    """All wheels are built here, from the sdist, and share their translation to C."""
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    shutil.unpack_archive(sdist(), folder, filter="data")
    return next(folder.iterdir())


@cache
def sources() -> list[Path]:
    files = (path for path in (ROOT / "src" / "alveus").rglob("*") if path.is_file())
    return [path for path in files if path.suffix not in (".pyc", ".so")]


def check_contents(wheel: Path) -> None:
    """The wheel has every file of the package, whatever its kind."""
    wanted = {path.relative_to(ROOT / "src").as_posix() for path in sources()}
    with zipfile.ZipFile(wheel) as archive:
        if missing := sorted(wanted - set(archive.namelist())):
            sys.exit(f"The wheel lacks {', '.join(missing)}. See package-data in pyproject.toml.")


def build(python: Path, **variables: str) -> Path:
    """With the tools that this Python has."""
    folder = unpacked() / "dist"
    shutil.rmtree(folder, ignore_errors=True)
    quietly(python, "-m", "build", "--wheel", "--no-isolation", unpacked(), **variables)
    check_contents(wheel := next(folder.iterdir()))
    return wheel


@cache
def builder(version: str) -> Path:
    python = python_for(version) / "bin" / "python"
    quietly(python, "-m", "pip", "install", *PINNED, "build", "Cython", "setuptools", ZIG)
    return python


def _linux_wheel(version: str) -> Path:
    """auditwheel finds out which systems it suits, and says so in its name."""
    wheel, tools = build(builder(version)), conda("patchelf", "patchelf") / "bin"
    repair = sys.executable, "-m", "auditwheel", "repair", "--wheel-dir", wheel.parent
    quietly(*repair, wheel, PATH=str(tools))
    return next(wheel.parent.glob("*manylinux*"))


def _windows_wheel(version: str) -> Path:
    return build(
        builder(version),
        _PYTHON_HOST_PLATFORM="win-amd64",
        ALVEUS_WINDOWS_PYTHON=str(python_for(version, "win-64")),
        SETUPTOOLS_EXT_SUFFIX=f".cp{version.replace('.', '')}-win_amd64.pyd",
    )


SYSTEMS = {"manylinux": _linux_wheel, "win": _windows_wheel}


def wheel_for(system: str, version: str) -> Path:
    """It is built unless dist/ has one that is newer than all that it is made from."""
    recipe = (ROOT / name for name in ("pyproject.toml", "setup.py", "scripts/compilers.py"))
    changed = max(path.stat().st_mtime for path in [*recipe, *sources()])
    for wheel in DIST.glob(f"*-cp{version.replace('.', '')}-{system}*.whl"):
        if wheel.stat().st_mtime > changed:
            return wheel
        wheel.unlink()
    wheel = SYSTEMS[system](version)
    return Path(shutil.move(wheel, DIST))


if __name__ == "__main__":
    for version in sys.argv[1:] or PYTHONS:
        for system in SYSTEMS:
            print(wheel_for(system, version).relative_to(ROOT), flush=True)
