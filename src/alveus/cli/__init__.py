"""The command line. Each command is a module of its own, imported only if it may be needed."""

from __future__ import annotations

import errno
import importlib
import os
import re
import sys
import warnings
from typing import Annotated, NoReturn

import typer

import alveus
from alveus.cli.common import warn_if_uncompiled
from alveus.cli.terminal import set_up_streams
from alveus.core.rules import is_compiled
from alveus.support.errors import suggestion
from alveus.support.messages import ENGLISH, Message, quoted, speaking

# In the order of the help. The module `alveus.cli.NAME` has a `command`: a function, or a Typer
# that holds further commands.
COMMANDS = (
    "serve",
    "games",
    "rules",
    "play",
    "replay",
    "moves",
    "perft",
    "analyse",
    "solve",
    "puzzles",
    "lab",
    "wear",
    "survey",
    "draw",
    "match",
    "engine",
    "train",
    "bench",
)
BAD_INPUT = 2
INTERRUPTED = 130
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


def _show_version(asked: bool) -> None:
    if asked:
        engine = Message("cli.compiled" if is_compiled() else "cli.not_compiled")
        print(Message("cli.version", version=alveus.__version__, engine=engine))
        raise typer.Exit


def _top(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """The board games of Rome and the Middle Ages. With no command, open the page."""
    warn_if_uncompiled()


def run(arguments: list[str]) -> None:
    """Run one command line. It always ends in `SystemExit`, or in an `AlveusError`."""
    completing = "_ALVEUS_COMPLETE" in os.environ  # then the shell has the line, and we do not
    arguments = arguments or (["--help"] if completing else ["serve", "--open"])
    wanted = arguments[0]
    if wanted not in COMMANDS and not wanted.startswith("-"):
        near = suggestion(wanted, COMMANDS)
        raise alveus.AlveusError(Message("cli.no_command", name=quoted(wanted), near=near))
    app = typer.Typer(pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(_top)
    for name in [wanted] if wanted in COMMANDS else COMMANDS:
        command = importlib.import_module(f"alveus.cli.{name}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    # After a space, a negative number is not taken for an option, and gets its proper refusal.
    arguments = [f" {word}" if re.fullmatch("-[0-9]+", word) else word for word in arguments]
    app(arguments, prog_name="alveus")


@speaking(ENGLISH)  # so that `--lang` ends with its command
def main() -> None:
    set_up_streams()
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            try:
                run(sys.argv[1:])
            finally:
                sys.stdout.flush()
    except alveus.AlveusError as error:
        _stop(BAD_INPUT, error.message)
    except KeyboardInterrupt:
        _stop(INTERRUPTED)
    except OSError as error:
        if error.errno in CLOSED_PIPE:  # as in `alveus moves ... | head`
            _stop(1)
        if error.errno not in NO_ROOM:
            raise
        _stop(BAD_INPUT, Message("cli.no_room", why=error.strerror))


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    print(message, file=sys.stderr)


def _stop(status: int, why: Message | None = None) -> NoReturn:
    """Python flushes both streams as it exits, and must find no fault in either then."""
    for stream, last_words in ((sys.stdout, ""), (sys.stderr, f"{why}\n" if why else "")):
        try:
            print(last_words, end="", file=stream, flush=True)
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(status)
