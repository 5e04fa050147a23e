"""`make sanitize`: the property tests once more, on an engine built with AddressSanitizer.

The engine is built in a copy of the source under build/sanitize, so the normal build is left
alone. Arguments go to pytest, in place of the usual ones.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from compilers import system_compiler
from prepare import ROOT

COPY = ROOT / "build" / "sanitize"
RECIPE = ("setup.py", "scripts/compilers.py", "pyproject.toml", "README.md", "LICENSE")
TESTS = (
    "tests/conformance",
    "tests/test_perft.py",
    "tests/search/test_alphabeta.py",
    "tests/search/test_evaluation.py",
    "tests/search/test_expectimax.py",
    "tests/training",
    "tests/solver/test_index.py",
    "tests/solver/test_against_naive.py",
    "tests/solver/test_opening.py",
    "tests/solver/test_reach.py",
    "tests/arena/test_match.py",
    "tests/research/test_batch.py",
    "tests/research/test_encoding.py",
    "tests/rulesets/test_faulty_files.py",
)
PRELOAD = "DYLD_INSERT_LIBRARIES" if sys.platform == "darwin" else "LD_PRELOAD"

# Reads one past the end of a block that Python allocated, as a faulty rule would.
PROBE_C = "int peek(int *block, int index) { return block[index]; }\n"
PROBE_PY = """
import ctypes, sys
ctypes.CDLL(sys.argv[1]).peek((ctypes.c_int * 8).from_buffer(bytearray(32)), 8)
"""


def compile_c(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    compiler = system_compiler() or sys.exit("AddressSanitizer needs GCC or Clang.")
    return subprocess.run([*compiler, *arguments], capture_output=True, text=True, check=False)


def runtime() -> str | None:
    """The sanitizer's own library. Python was not built with it, so it has to be loaded first."""
    machine = os.uname().machine
    clangs = "libclang_rt.asan.so", f"libclang_rt.asan-{machine}.so"
    for name in (*clangs, "libclang_rt.asan_osx_dynamic.dylib", "libasan.so"):
        path = Path(compile_c(f"-print-file-name={name}").stdout.strip())
        if path.is_absolute() and path.exists():
            return str(path)
    return None


def watchful_environment() -> dict[str, str]:
    """What Python must run under. It is tried on an overflow: a blind sanitizer passes anything."""
    with tempfile.TemporaryDirectory() as folder:
        source, probe = Path(folder, "probe.c"), Path(folder, "probe.so")
        source.write_text(PROBE_C)
        built = compile_c("-fsanitize=address", "-shared", "-fPIC", source, "-o", probe)
        library = runtime()
        if built.returncode != 0 or library is None:
            sys.exit(
                f"{built.stderr}This C compiler has no AddressSanitizer. Install it ('apt install "
                "build-essential' or 'dnf install libasan'), or name another: make sanitize CC=gcc"
            )
        environment = os.environ | {
            PRELOAD: library,
            "PYTHONMALLOC": "malloc",  # Python's own pools would hide the ends of the arrays
            "ASAN_OPTIONS": "detect_leaks=0:malloc_context_size=2",  # Python never frees it all
            "PYTHONPATH": str(COPY / "src"),
        }
        command = [sys.executable, "-c", PROBE_PY, str(probe)]
        tried = subprocess.run(
            command, env=environment, capture_output=True, text=True, check=False
        )
    if "heap-buffer-overflow" not in tried.stderr:
        sys.exit(f"{tried.stderr}AddressSanitizer does not work here: it missed a known overflow.")
    return environment


def mirror() -> None:
    """Bring the copy up to date. What is unchanged keeps its time, and so is not built again."""
    recipe = COPY / "setup.py"
    if recipe.exists() and recipe.read_bytes() != (ROOT / "setup.py").read_bytes():
        shutil.rmtree(COPY)
    wanted = {*map(Path, RECIPE), *sources(ROOT)}
    for name in sources(COPY) - wanted:
        (COPY / name).unlink()
    for library in (COPY / "src").rglob("*.so"):
        if not library.with_name(library.name.split(".")[0] + ".pxd").exists():
            library.unlink()
    for name in wanted:
        content, copy = (ROOT / name).read_bytes(), COPY / name
        if not copy.exists() or copy.read_bytes() != content:
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(content)


def sources(root: Path) -> set[Path]:
    files = (path for path in (root / "src" / "alveus").rglob("*") if path.is_file())
    return {path.relative_to(root) for path in files if path.suffix not in (".so", ".pyc")}


def main(arguments: list[str]) -> None:
    environment = watchful_environment()
    mirror()
    print("Compiling what changed with AddressSanitizer, in build/sanitize", flush=True)
    build = [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"]
    flagged = os.environ | {"ALVEUS_SANITIZE": "1"}
    built = subprocess.run(build, cwd=COPY, env=flagged, capture_output=True, check=False)
    if built.returncode != 0:
        sys.exit(f"{os.fsdecode(built.stderr)}\nThe engine did not compile; the reason is above.")
    where = [sys.executable, "-c", "import alveus.core.rules as m; print(m.__file__)"]
    loaded = Path(subprocess.check_output(where, env=environment, text=True).strip())
    if COPY not in loaded.parents or loaded.suffix != ".so":
        sys.exit(f"The tests would not run on the sanitized engine, but on {loaded}.")
    # The sanitizer ends the process, so its report must not be held back by pytest.
    pytest = [sys.executable, "-m", "pytest", "--capture=sys", *(arguments or ["-nauto", *TESTS])]
    sys.exit(subprocess.run(pytest, cwd=ROOT, env=environment, check=False).returncode != 0)


if __name__ == "__main__":
    main(sys.argv[1:])
