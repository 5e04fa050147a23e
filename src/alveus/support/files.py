"""Reading and writing users' files, so that nothing is lost and nothing hangs."""

from __future__ import annotations

import errno
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from alveus.support.errors import AlveusError
from alveus.support.messages import Message, printable

# As Excel does. Elsewhere, to open a file and close it would undo this process's locks on it.
PROGRAMS_HOLD_FILES = sys.platform == "win32"


def data_folder() -> Path:
    """Where Alveus keeps what a user makes. `ALVEUS_DATA` names another place."""
    import platformdirs

    chosen = os.environ.get("ALVEUS_DATA")
    return Path(chosen) if chosen else platformdirs.user_data_path("alveus", appauthor=False)


def _fault(key: str, path: Path, **parameters: object) -> Message:
    shown = printable(str(path))
    return Message(f"file.{key}", path=shown, **parameters)


def read_limited(path: Path, most: int, error: type[AlveusError] = AlveusError) -> bytes:
    """The bytes of an ordinary file, which may not be more than `most`."""
    try:
        if path.exists() and not path.is_file():
            raise error(_fault("not_file", path))
        with path.open("rb") as file:
            data = file.read(most + 1)
    except (OSError, ValueError) as fault:
        raise error(_fault("cannot_read", path, why=getattr(fault, "strerror", fault))) from None
    if len(data) > most:
        raise error(_fault("too_big", path, most=most))
    return data


def _check_replaceable(path: Path, error: type[AlveusError]) -> None:
    if not path.exists():
        return
    if not path.is_file():
        raise error(_fault("not_file", path))
    if not os.access(path, os.W_OK):  # a rename would not ask
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    if PROGRAMS_HOLD_FILES:
        try:
            path.open("r+b").close()
        except PermissionError:
            raise error(_fault("in_use", path)) from None


def check_writable(path: Path, make_folder: bool = False) -> None:
    """Before long work: refuse a path that its result could not be written to."""
    try:
        if make_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        _check_replaceable(path, AlveusError)
        draft = _draft_beside(path)
        draft.touch(exist_ok=False)
        draft.unlink()
    except OSError as fault:
        raise AlveusError(_fault("cannot_write", path, why=fault.strerror)) from None


def write_atomically(path: Path, data: bytes, error: type[AlveusError] = AlveusError) -> None:
    """Write a file in place of any that is there. If that fails, the old one is intact."""
    with writing_atomically(path, error=error) as file:
        file.write(data)


@contextmanager
def writing_atomically(
    path: Path, encoding: str | None = None, error: type[AlveusError] = AlveusError
) -> Iterator[IO[Any]]:
    """A file to write bit by bit, which takes the place of `path` only once it is whole.

    It takes bytes, or with an `encoding` text, whose line ends are left as they are.
    """
    try:
        target = Path(os.path.realpath(path))  # a link stays a link; `resolve` fails on a loop
        _check_replaceable(path, error)
        draft = _draft_beside(target)
        file = draft.open("x", encoding=encoding, newline="") if encoding else draft.open("xb")
        try:
            with file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as fault:
        raise error(_fault("cannot_write", path, why=fault.strerror)) from None


def remove(path: Path, error: type[AlveusError] = AlveusError) -> None:
    """Delete a file or a folder, if it is there, whole or not at all.

    It is renamed first, which Windows refuses while any of it is open.
    """
    try:
        if os.path.lexists(path):
            gone = path.rename(_draft_beside(path))
            if gone.is_dir() and not gone.is_symlink():
                shutil.rmtree(gone)
            else:
                gone.unlink()
    except OSError as fault:
        if PROGRAMS_HOLD_FILES and isinstance(fault, PermissionError):
            raise error(_fault("in_use", path)) from None
        raise error(_fault("cannot_write", path, why=fault.strerror)) from None


def _draft_beside(path: Path) -> Path:
    return path.parent / f".alveus-{os.urandom(8).hex()}"
