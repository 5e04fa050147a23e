"""The cache: one folder for each game, with files that can tell when they are not to be trusted.

A file is `MAGIC`, a line of JSON, some blocks, a CRC-32 of all that, and then perhaps *pages*,
which carry checksums of their own. Its JSON holds a stamp, so what another version or other rules
wrote counts as missing, and is built again.
"""

from __future__ import annotations

import contextlib
import hashlib
import inspect
import json
import mmap
import os
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import IO, Any, NamedTuple

from alveus.core.family import Family
from alveus.play.ruleset import Ruleset
from alveus.solver.native.buffers import Block
from alveus.support.errors import AlveusError
from alveus.support.files import check_writable, writing_atomically
from alveus.support.messages import Message

MAGIC = b"Alveus table\n"
FORMAT = 2
LIMITS = ("quiet_limit", "turn_limit")  # play no part, so rules that differ in them share tables
LARGE = 8 << 20  # bytes of pages, from which they stay on the disk until they are wanted
ALIGNED = 64


class CachedFile(NamedTuple):
    facts: dict[str, Any]
    blocks: Sequence[Block]
    pages: Block = b""


def cache_folder() -> Path:
    """Where Alveus keeps what it can work out again. `ALVEUS_CACHE` names another place."""
    if chosen := os.environ.get("ALVEUS_CACHE"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("alveus", appauthor=False)


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def rules_digest(ruleset: Ruleset) -> str:
    family, design, _, options = ruleset.identity
    return digest(family, design, sorted(item for item in options.items() if item[0] not in LIMITS))


@cache
def _source_digest(family: type) -> str:
    """Of the family, its bases and the solver: a mended rule must not meet older tables."""
    kinds = [kind for kind in family.__mro__ if issubclass(kind, Family)] + [TableCache]
    folders = sorted({Path(inspect.getfile(kind)).parent for kind in kinds})
    files = [path for folder in folders for path in sorted(folder.rglob("*"))]
    return digest(*(zlib.crc32(p.read_bytes()) for p in files if p.suffix in (".py", ".pxd")))


def _aligned(size: int) -> int:
    return size + -size % ALIGNED


def _checksum(parts: Sequence[Block]) -> bytes:
    checksum = 0
    for part in parts:
        checksum = zlib.crc32(part, checksum)
    return checksum.to_bytes(4)


class TableCache:
    def __init__(self, ruleset: Ruleset, cache: Path) -> None:
        self._ruleset = ruleset
        self._rules = rules_digest(ruleset)
        self.folder = cache / "tables" / f"{ruleset.family.name}-{self._rules}"

    def _stamp(self, name: str) -> str:
        family = self._ruleset.family
        return digest(FORMAT, self._rules, _source_digest(type(family)), family.board, name)

    def names(self, suffix: str) -> list[str]:
        try:
            return sorted(path.name for path in self.folder.iterdir() if path.suffix == suffix)
        except OSError:
            return []

    def read(self, name: str) -> CachedFile | None:
        """None if the file is missing, damaged or stale."""
        path = self.folder / name
        try:
            if not path.is_file():
                return None
            with path.open("rb") as file:
                return self._read(file, self._stamp(name))
        except (OSError, ValueError, LookupError, TypeError, zlib.error):  # it may be anything
            return None

    def _read(self, file: IO[bytes], stamp: str) -> CachedFile | None:
        parts = [file.read(len(MAGIC)), file.readline()]
        head = json.loads(parts[1])
        length = file.tell() + sum(head["sizes"]) + 4
        length = _aligned(length) + head["pages"] if head["pages"] else length
        if head["stamp"] != stamp or length != os.fstat(file.fileno()).st_size:
            return None
        parts += map(file.read, head["sizes"])
        if file.read(4) != _checksum(parts):
            return None
        blocks = [zlib.decompress(block) if head["packed"] else block for block in parts[2:]]
        first = file.seek(length - head["pages"])
        if head["pages"] < LARGE:
            return CachedFile(head["facts"], blocks, file.read())
        mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        return CachedFile(head["facts"], blocks, memoryview(mapped)[first:])

    def write(self, name: str, contents: CachedFile, packed: bool = True) -> None:
        blocks = [zlib.compress(block, 1) if packed else block for block in contents.blocks]
        head = {"stamp": self._stamp(name), "facts": contents.facts, "packed": packed}
        head |= {"sizes": [len(block) for block in blocks], "pages": len(contents.pages)}
        parts = [MAGIC, json.dumps(head).encode() + b"\n", *blocks]
        with writing_atomically(self.folder / name) as file:
            file.writelines([*parts, _checksum(parts)])
            if len(contents.pages):
                file.writelines([bytes(_aligned(file.tell()) - file.tell()), contents.pages])

    def discard(self, name: str) -> None:
        path = self.folder / name
        try:
            path.unlink()
        except OSError:  # Windows deletes no file that is mapped, but lets it be spoilt
            with contextlib.suppress(OSError), path.open("r+b") as file:
                file.write(bytes(len(MAGIC)))

    @contextlib.contextmanager
    def claim(self, name: str, check: Callable[[], None]) -> Iterator[None]:
        """Be the only one, of all processes and threads, to work on something.

        While it waits for that it calls `check`, which may raise.
        """
        import filelock

        path = self.folder / f"{name}.lock"
        check_writable(path, make_folder=True)
        lock = filelock.FileLock(path)
        try:
            while not lock.is_locked:
                check()
                with contextlib.suppress(filelock.Timeout):
                    lock.acquire(timeout=0.1)
        except OSError as fault:
            why = fault.strerror
            raise AlveusError(Message("file.cannot_write", path=str(path), why=why)) from None
        try:
            yield
        finally:
            lock.release()
