"""Which C compiler builds the engine: the system's, or else Zig's, which pip can fetch.

`setup.py` reads this before anything is installed, so it uses only the standard library.
"""

from __future__ import annotations

import os
import platform
import shlex
import subprocess
import sys
import sysconfig
from functools import cache
from pathlib import Path

ZIG = "ziglang>=0.17"

if sysconfig.get_platform() == "win32":
    sys.exit("Alveus needs a 64-bit Python, and this one has 32 bits.")

# What the engine is built for. To build for Windows elsewhere, scripts/wheels.py names that
# platform in _PYTHON_HOST_PLATFORM, and the folder of a Python for it in ALVEUS_WINDOWS_PYTHON.
SYSTEM, *_, MACHINE = sysconfig.get_platform().replace("universal2", platform.machine()).split("-")
WINDOWS_PYTHON = Path(os.environ.get("ALVEUS_WINDOWS_PYTHON", sys.base_prefix))
HEADERS = WINDOWS_PYTHON / "include" if SYSTEM == "win" else Path(sysconfig.get_path("include"))


@cache
def system_compiler() -> list[str] | None:
    """The first that works. A Mac has a `cc` that only offers to install one.

    The engine's C is in GCC's dialect, which Microsoft's compiler does not read.
    """
    if SYSTEM == "win":
        return None
    for name in filter(None, [os.environ.get("CC"), sysconfig.get_config_var("CC"), "cc"]):
        command = shlex.split(name)
        try:
            trial = [*command, "-fsyntax-only", "-x", "c", "-"]
            subprocess.run(trial, input=b"#include <stdlib.h>", capture_output=True, check=True)
        except (OSError, subprocess.CalledProcessError):
            continue
        return command
    return None


def check_headers() -> None:
    if not (HEADERS / "Python.h").exists():
        sys.exit(
            "Alveus needs Python's C headers, and Python.h was not found. Install them: "
            "'apt install python3-dev' or 'dnf install python3-devel'."
        )


def zig_command(source: str, library: Path, flags: list[str]) -> list[str]:
    """Compiles and links a module. With a target named, Zig brings its own C library's headers,
    and assumes nothing of the CPU."""
    import ziglang

    if SYSTEM == "win":
        python = WINDOWS_PYTHON / "libs" / f"python3{sys.version_info.minor}.lib"
        system, own = "windows-gnu", ["-DMS_WIN64", str(python)]
    elif SYSTEM == "macosx":
        system, own = "macos", ["-undefined", "dynamic_lookup"]
    else:
        system = "linux-gnu.2.17" if platform.libc_ver()[0] == "glibc" else "linux-musl"
        own = ["-idirafter", "/usr/include"]  # where Debian keeps the rest of pyconfig.h
    cpu = {"amd64": "x86_64", "arm64": "aarch64"}.get(MACHINE, MACHINE)
    zig = [str(Path(ziglang.__file__).with_name("zig")), "cc", f"--target={cpu}-{system}"]
    as_python = ["-fno-strict-overflow", "-DNDEBUG", f"-I{HEADERS}"]
    return [*zig, "-shared", "-s", *as_python, *flags, source, *own, "-o", str(library)]
