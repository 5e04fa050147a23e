"""`make wine`: install the wheel for Windows under Wine, and try it."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from package import TRY
from prepare import need
from wheels import PINNED, builder, python_for, quietly, wheel_for

VERSION = "3.11"  # later ones ask Windows' WMI about the system, which ends Wine 8

# Wine 8 lacks this library, where every extension that is written in Rust seeks random bytes.
RANDOM_BYTES = """
int SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *data, unsigned long long size) {
    return SystemFunction036(data, size);
}
"""


def wine(*command: str | Path) -> None:
    """Wine's programs can write to a pipe, but not to a file."""
    with subprocess.Popen(
        ["wine", *command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        assert process.stdout is not None
        for line in process.stdout:
            print(line.decode(errors="replace").rstrip(), flush=True)
    if process.returncode != 0:
        sys.exit(f"{command[0]} failed under Wine.")


def main(folder: Path) -> None:
    need(wine="wine wine64")
    wheel, host = wheel_for("win", VERSION), builder(VERSION)
    home = shutil.copytree(python_for(VERSION, "win-64"), folder / "Python for Alveus")
    (source := folder / "random.c").write_text(RANDOM_BYTES)
    zig = host, "-m", "ziglang", "cc", "--target=x86_64-windows-gnu", "-shared"
    quietly(*zig, source, "-ladvapi32", "-o", home / "bcryptprimitives.dll")
    # Fetched from outside Wine, which need not reach the network. pip asks for colorama only there.
    fetch = host, "-m", "pip", "download", "--platform", "win_amd64", "--only-binary", ":all:"
    quietly(*fetch, *PINNED, "--dest", folder / "wheels", wheel, "colorama", "tzdata")

    for name in [name for name in os.environ if name.startswith(("PIP_", "PYTHON"))]:
        del os.environ[name]
    os.environ.update(WINEPREFIX=str(folder / "windows"), WINEDEBUG="-all")
    os.environ["WINEDLLOVERRIDES"] = "ucrtbase=n,b"  # NumPy needs Microsoft's own C library
    try:
        wine("winecfg", "-v", "win10")
        wine(home / "python.exe", "-m", "ensurepip")
        pip = (
            home / "python.exe",
            "-m",
            "pip",
            "install",
            "--quiet",
            "--no-compile",
            "--no-warn-script-location",
        )
        wine(*pip, "--no-index", "--find-links", f"Z:{folder / 'wheels'}", "alveus")
        wine(home / "python.exe", f"Z:{TRY}")
    finally:
        subprocess.run(["wineserver", "--kill"], check=False)  # this prefix's own


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
