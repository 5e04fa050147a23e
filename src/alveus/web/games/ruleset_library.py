"""The rulesets on offer: the built-in ones, those made in the page, and the command line's."""

from __future__ import annotations

import json
import re
import threading
import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

from alveus.core.errors import RulesetError
from alveus.play.built_in import SUFFIX, built_in, find_name, games, load
from alveus.play.definition import Definition
from alveus.play.rulebook import card
from alveus.play.ruleset import Ruleset
from alveus.play.ruleset_files.reading import MAX_BYTES, parse_ruleset, read_table
from alveus.play.ruleset_files.writing import ruleset_text
from alveus.support.errors import AlveusError
from alveus.support.files import check_writable, data_folder, read_limited, remove, write_atomically
from alveus.support.messages import Message, quoted
from alveus.support.text import decode

LONGEST_STEM = 40
_TITLE = re.compile(r"^title *=.*\n?", re.MULTILINE)


class RulesetLibrary:
    """Files are read once, here. No name in a request is ever taken for a path.

    `entries` and `saved_files` are replaced and never changed, so any thread may read them.
    """

    def __init__(self, files: Iterable[Path], folder: Path | None = None) -> None:
        """`folder` holds the rulesets that are made in the page."""
        self.entries = {name: (name, built_in(name)) for name in games()}
        self.saved_files: dict[str, Path] = {}
        self.version = 0
        self.faults: list[Message] = []  # of files in the folder, which must not stop the server
        self._folder = folder or data_folder() / "rulesets"
        self._lock = threading.Lock()
        for file in sorted(self._folder.glob(f"*{SUFFIX}")):
            try:
                self.saved_files[self._add(file)] = file
            except AlveusError as error:
                self.faults.append(error.message)
        for file in files:
            self._add(file)

    def _add(self, file: Path) -> str:
        ruleset = load(file)
        entry, key = (ruleset.name, ruleset.definition), ruleset.name
        while self.entries.get(key, entry) != entry:
            key = f"my-{key}"
        self.entries = self.entries | {key: entry}
        self.version += 1
        return key

    def save(self, name: str, text: str) -> str:
        """Save the text of a ruleset file and offer it from now on. Returns its key."""
        words = re.findall(r"[^\W_]+", name.lower()[:LONGEST_STEM])
        stem, data = "-".join(["my", *(words or ["game"])]), text.encode(errors="replace")
        stems = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        paths = (self._folder / (each + SUFFIX) for each in stems)
        with self._lock:
            file = next(p for p in paths if not p.exists() or _holds(p, data))
            new = not file.exists()
            if new:
                check_writable(file, make_folder=True)
                write_atomically(file, data)
            try:
                key = self._add(file)
            except AlveusError:
                if new:
                    file.unlink()
                raise
            self.saved_files = self.saved_files | {key: file}
        return key

    def replace(self, key: str, text: str) -> None:
        """Give one of `saved_files` another text, which extends no file. Its key stays."""
        with self._lock:
            file = self._saved_file(key)
            self._rewrite(key, file, text, parse_ruleset(file.stem, text).definition)

    def rename(self, key: str, title: str) -> None:
        """Change the title of one of `saved_files`, and if it can be done, nothing else in it."""
        with self._lock:
            file = self._saved_file(key)
            titled = self.entries[key][1].model_dump() | {"title": title}
            definition = Definition.model_validate(titled)
            table = read_table(file) | {"title": title}
            line = ruleset_text({"title": title})
            old = decode(read_limited(file, MAX_BYTES)).text
            text = line + old if not _TITLE.search(old) else _TITLE.sub(lambda _: line, old, 1)
            self._rewrite(
                key, file, text if _says(text, table) else ruleset_text(table), definition
            )

    def _rewrite(self, key: str, file: Path, text: str, definition: Definition) -> None:
        write_atomically(file, text.encode(errors="replace"))
        self.entries = self.entries | {key: (self.entries[key][0], definition)}
        self.version += 1

    def _saved_file(self, key: str) -> Path:
        if key not in self.saved_files:
            raise RulesetError(Message("serve.not_kept", name=quoted(key)))
        return self.saved_files[key]

    def titles(self) -> dict[str, str]:
        """By key. Namesakes are numbered from the second on, and a built-in game is the first."""
        entries, built = self.entries, set(games())
        titles: dict[str, str] = {}
        seen: Counter[str] = Counter()
        for key in sorted(entries, key=lambda key: (key not in built, len(key), key)):
            title = card(*entries[key]).title
            seen[title] += 1
            titles[key] = title if seen[title] == 1 else f"{title} ({seen[title]})"
        return titles

    def delete(self, key: str) -> None:
        """Delete one of `saved_files`. Its games hold their own rules, and go on."""
        with self._lock:
            remove(self._saved_file(key))
            self.saved_files = {
                other: file for other, file in self.saved_files.items() if other != key
            }
            self.entries = {other: entry for other, entry in self.entries.items() if other != key}
            self.version += 1

    def ruleset(self, key: str, options: Mapping[str, object]) -> Ruleset:
        name, definition = self.entries.get(key) or self.entries[find_name(key)]
        return build_ruleset(name, definition.model_dump(mode="json"), options)

    def key_of(self, ruleset: Ruleset) -> str | None:
        """The name by which an address can ask for these rules, if they are on offer."""
        for key, (name, _) in self.entries.items():
            with suppress(RulesetError):  # a game of the same name may have other options
                if name == ruleset.name and self.ruleset(key, ruleset.options) == ruleset:
                    return key
        return None


def _says(text: str, table: dict[str, Any]) -> bool:
    with suppress(tomllib.TOMLDecodeError):
        return tomllib.loads(text) == table
    return False


def _holds(file: Path, data: bytes) -> bool:
    with suppress(AlveusError):
        return read_limited(file, MAX_BYTES) == data
    return False


def build_ruleset(name: str, definition: dict[str, Any], options: Mapping[str, object]) -> Ruleset:
    return _built(name, json.dumps([definition, dict(options)]))


@lru_cache(maxsize=128)
def _built(name: str, text: str) -> Ruleset:
    definition, options = json.loads(text)
    return Ruleset(name, Definition.model_validate(definition), options)
