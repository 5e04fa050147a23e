"""Compiles the engine: every module that has a `.pxd` beside it. The rest is in pyproject.toml."""

import os
import shlex
import sys
from importlib.util import find_spec
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.modified import newer

sys.path.insert(0, str(Path(__file__).with_name("scripts")))
from compilers import ZIG, check_headers, system_compiler, zig_command

SOURCE = Path("src")
DECLARATIONS = sorted(SOURCE.rglob("*.pxd"))
SANITIZE = bool(os.environ.get("ALVEUS_SANITIZE"))  # by scripts/sanitize.py
SANITIZERS = "-fsanitize=address,bounds,shift-exponent,integer-divide-by-zero,builtin"
WATCHFUL = ["-O1", "-g1", "-DALVEUS_SANITIZE", SANITIZERS, "-fno-sanitize-recover=all"]
FAST = ["-O3", "-g0"]  # no flag names a CPU

extensions = [
    Extension(
        ".".join(pxd.relative_to(SOURCE).with_suffix("").parts),
        [pxd.with_suffix(".py").as_posix()],
        extra_compile_args=WATCHFUL if SANITIZE else FAST,
        extra_link_args=[SANITIZERS] if SANITIZE else [],
    )
    for pxd in DECLARATIONS
    if pxd.parent.name != "native"  # C in the .pxd itself; the .py is its uncompiled twin
]

# scripts/prepare.py builds in place, and only what changed. pip would build it all once more.
if os.environ.get("ALVEUS_ALREADY_BUILT"):
    extensions = []


class Compile(build_ext):
    """Translates to C only when it compiles, and not for an sdist or for a look at the metadata."""

    def run(self) -> None:
        from Cython.Build import cythonize

        check_headers()
        if compiler := system_compiler():
            os.environ["CC"] = shlex.join(compiler)
        translated = cythonize(
            self.extensions,
            build_dir="build/cython",
            include_path=[str(SOURCE)],
            nthreads=(os.cpu_count() or 1) if sys.platform == "linux" else 0,  # it needs fork
            compiler_directives={
                "language_level": 3,
                "annotation_typing": False,  # annotations are for mypy; C types are in the .pxd
                "infer_types": True,
                "binding": False,
                "auto_pickle": False,
                "cdivision": True,  # so the rules divide no negative number
            },
        )
        sources = {extension.name: extension.sources for extension in translated}
        for extension in self.extensions:
            extension.sources = sources[extension.name]
        super().run()

    def build_extension(self, extension: Extension) -> None:
        if system_compiler():
            super().build_extension(extension)
            return
        (source,), library = extension.sources, Path(self.get_ext_fullpath(extension.name))
        if newer(source, library):
            draft = Path(self.build_temp, extension.name, library.name)  # Zig leaves more beside it
            for folder in draft.parent, library.parent:
                folder.mkdir(parents=True, exist_ok=True)
            self.spawn(zig_command(source, draft, extension.extra_compile_args))
            draft.replace(library)


if __name__ == "__main__":
    setup(
        ext_modules=extensions,
        cmdclass={"build_ext": Compile},
        setup_requires=[] if system_compiler() or find_spec("ziglang") else [ZIG],
        options={"build_ext": {"parallel": os.cpu_count()}},
    )
