"""What a terminal can show, and what must never be sent to one."""

from __future__ import annotations

import codecs
import contextlib
import importlib
import io
import os
import sys
import unicodedata
from pathlib import Path

LONGEST_ECHO = 200
_PLAIN = str.maketrans("─│╱╲╳┼·×÷−–—‘’“”", "-|/\\X+.x/---''\"\"")


def wants_colour() -> bool:
    if not sys.stdout.isatty() or os.getenv("NO_COLOR") or os.getenv("TERM") == "dumb":
        return False
    from rich.console import Console

    return not Console().legacy_windows  # whose old console would print the codes themselves


def harmless(text: str) -> str:
    """Somebody's text on one line, without the codes that a terminal would obey."""
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in text)


def ask(prompt: str) -> str:
    """A typed line. One from a pipe is echoed, so that the output reads as a dialogue."""
    if sys.stdin.isatty() and sys.stdout.isatty():
        with contextlib.suppress(ImportError):  # line editing, where Python has it
            importlib.import_module("readline")
    line = input(prompt).lstrip("\ufeff").strip()
    if not sys.stdin.isatty():
        print(harmless(line[:LONGEST_ECHO]))
    return line


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    signs = unicodedata.normalize("NFKD", error.object[error.start : error.end].translate(_PLAIN))
    return "".join(
        c if c.isascii() else "?" for c in signs if not unicodedata.combining(c)
    ), error.end


def set_up_streams() -> None:
    """Pipes and files carry UTF-8. A sign that a terminal lacks becomes its nearest in ASCII."""
    codecs.register_error("alveus.ascii", _nearest_ascii)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed, as by `>&-`
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper):
            errors = "surrogateescape" if stream is sys.stdin else "alveus.ascii"
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors=errors)
