"""A study's results: one SQLite file, which grows as games arrive, and the weights beside it."""

from __future__ import annotations

import json
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import ValidationError

from alveus.arena.intervals import Sums
from alveus.lab.batches import BatchResult, GameRow
from alveus.lab.checksum import Checksum
from alveus.lab.definition import ARMS, GAMES_AT_A_TIME, Arm, Study
from alveus.lab.measures import Measure
from alveus.lab.provenance import Stamp
from alveus.lab.wear import WearCount
from alveus.support.errors import AlveusError
from alveus.support.files import check_writable
from alveus.support.messages import Message, printable, quoted

FORMAT = 2
FILE = "results.sqlite"
REPORT = "report.html"
TABLES = ("summary.csv", "comparisons.csv", "wear.csv", "games.csv")
MADE = (REPORT, "results.json", *TABLES, "records", "weights", "figures")  # all else written
APPLICATION = int.from_bytes(b"AlvL")
TIMEOUT = 60  # seconds, while another run of the same study writes

WEAR = """CREATE TABLE wear (
    variant INTEGER, training INTEGER, place TEXT, total INTEGER, squares INTEGER,
    PRIMARY KEY (variant, place, training)) WITHOUT ROWID"""

SCHEMA = (
    "CREATE TABLE study (plan TEXT NOT NULL)",
    """CREATE TABLE notes (
        variant INTEGER, topic TEXT, note TEXT NOT NULL, PRIMARY KEY (variant, topic))""",
    """CREATE TABLE games (
        variant INTEGER, arm TEXT, number INTEGER, fingerprint INTEGER, winner INTEGER, ending TEXT,
        turns INTEGER, choices INTEGER, captures INTEGER, multiples INTEGER, changes INTEGER,
        PRIMARY KEY (variant, arm, number)) WITHOUT ROWID""",
    WEAR,
    """CREATE TABLE records (
        variant INTEGER, number INTEGER, turns INTEGER, record TEXT,
        PRIMARY KEY (variant, number))""",
    f"PRAGMA application_id = {APPLICATION}",
    f"PRAGMA user_version = {FORMAT}",
)

# In format 1 a variant has one training, its wear names none, and there is no checksum. Its exact
# values for drawn boards may rest on false symmetries, so they are found again. The file is changed
# only for a run: a reader sees it through views.
_FIRST_WEAR = "SELECT variant, 0 AS training, place, total, squares FROM"
_DOUBTFUL = """topic = 'exact' AND 'points' IS json_extract(
    (SELECT plan FROM study), '$.variants[' || variant || '].definition.board.shape')"""
READ_FORMAT_1 = (
    f"CREATE TEMP VIEW wear AS {_FIRST_WEAR} main.wear",
    f"CREATE TEMP VIEW notes AS SELECT * FROM main.notes WHERE NOT ({_DOUBTFUL})",
)
UPGRADE_FORMAT_1 = (
    "DROP VIEW temp.wear",
    "DROP VIEW temp.notes",
    f"DELETE FROM notes WHERE {_DOUBTFUL}",
    "ALTER TABLE wear RENAME TO first_wear",
    WEAR,
    f"INSERT INTO wear {_FIRST_WEAR} first_wear",
    "DROP TABLE first_wear",
    "PRAGMA user_version = 2",
)

# The last two are of the study, under variant 0.
Topic = Literal["evaluation", "exact", "revised", "runs"]


class Results:
    """The folder of one study. Variants are numbered from 0 here. It belongs to one thread.

    Within `with`, a fault of the database is an `AlveusError`.
    """

    def __init__(self, folder: Path, study: Study | None = None) -> None:
        """Open the results that are there; with a `study`, begin it or go on with it."""
        self.folder = folder
        self.path = folder / FILE
        if study is not None:
            if not (os.path.isfile(self.path) and self.path.stat().st_size):  # noqa: PTH113 (never raises)
                for name in MADE:
                    if os.path.lexists(folder / name):
                        raise self._refusal("occupied", file=name)
            check_writable(self.path, make_folder=True)
        elif not self.path.is_file():
            raise self._refusal("no_results")
        try:
            self._db = sqlite3.connect(self.path, timeout=TIMEOUT, isolation_level=None)
        except sqlite3.Error as fault:
            raise self.damage(fault) from None
        try:
            self._db.execute("PRAGMA fullfsync = ON")  # or macOS may lose a commit
            self._checksum = Checksum(self._db)
            self.study = self._stored() if study is None else self._adopt(study)
        except BaseException as fault:
            self.__exit__(None, fault, None)
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, fault: BaseException | None, __: object) -> None:
        self._db.close()
        if isinstance(fault, sqlite3.Error | UnicodeDecodeError):
            raise self.damage(fault) from None

    def damage(self, why: object) -> AlveusError:
        return self._refusal("damaged", why=why)

    def _refusal(self, key: str, /, **parameters: object) -> AlveusError:
        folder = printable(str(self.folder))
        return AlveusError(Message(f"lab.folder.{key}", folder=folder, **parameters))

    def _one(self, sql: str, *values: object) -> Any:
        row = self._db.execute(sql, values).fetchone()
        return row and row[0]

    def _run(self, statements: Sequence[str]) -> None:
        """Unlike `executescript`, within the transaction that is open."""
        for statement in statements:
            self._db.execute(statement)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        self._db.execute("BEGIN IMMEDIATE")
        with self._db:  # which commits, or takes it all back
            yield

    def _stored(self) -> Study:
        if self._one("PRAGMA application_id") != APPLICATION:
            raise self._refusal("foreign")
        if (version := self._one("PRAGMA user_version")) > FORMAT:
            raise self._refusal("newer", found=version, known=FORMAT)
        if version == 1:
            self._run(READ_FORMAT_1)
        try:
            return Study.model_validate(json.loads(self._one("SELECT plan FROM study")))
        except (ValueError, TypeError, AlveusError) as fault:
            why = fault.errors()[0]["loc"] if isinstance(fault, ValidationError) else fault
            raise self.damage(quoted(why)) from None

    def _adopt(self, study: Study) -> Study:
        """A study may have more games and more variants than the one that is here."""
        with self._writing():
            if self._one("SELECT COUNT(*) FROM sqlite_master") == 0:
                self._run(SCHEMA)
                self._checksum.begin()
                self._checksum.follow()
            else:
                self._go_on(study)
            for arm in ARMS:
                most = self._one("SELECT MAX(number) + 1 FROM games WHERE arm = ?", arm) or 0
                if most > study.games_in(arm):
                    key = "games" if arm == "main" else "check_games"
                    raise self._refusal("fewer", key=key, most=most)
            self._db.execute("DELETE FROM study")
            self._db.execute("INSERT INTO study VALUES (?)", (study.model_dump_json(),))
        return study

    def _go_on(self, study: Study) -> None:
        earlier = self._stored()
        self.check()
        if not study.continues(earlier):
            raise self._refusal("other_study")
        if self._one("PRAGMA user_version") == 1:
            self._run(UPGRADE_FORMAT_1)
            self._checksum.begin()
        self._checksum.follow()
        if self.played() == earlier.total_games and study.revises(earlier):
            self.put_note(0, "revised", {"games": earlier.games, "measure": earlier.measure})

    def check(self) -> None:
        """Refuse a damaged file. This reads all of it, so a glance at the progress does without."""
        if (fault := self._one("PRAGMA integrity_check(1)")) != "ok":
            raise self.damage(quoted(fault.splitlines()[-1]))
        if self._one("PRAGMA user_version") > 1 and not self._checksum.holds():
            raise self.damage(Message("lab.folder.changed"))

    # Writing.

    def weights_path(self, index: int, training: int) -> Path:
        return self.folder / "weights" / f"{_numbered(f'variant-{index + 1}', training)}.json"

    def put_note(self, index: int, topic: Topic, note: dict[str, Any], training: int = 0) -> None:
        row = index, _numbered(topic, training), json.dumps(note)
        self._db.execute("REPLACE INTO notes VALUES (?, ?, ?)", row)

    def stamp(self, now: Stamp) -> None:
        """Note that games are about to be played."""
        with self._writing():
            stamps = self.stamps() if self.played() else []
            if now not in stamps:
                self.put_note(0, "runs", {"stamps": [*stamps, now]})

    def add(self, result: BatchResult) -> None:
        """Store a batch whole, unless another run of the study has been quicker with any of it."""
        index, rows = result.index, result.rows
        try:
            with self._writing():
                if result.recorded:
                    self._db.executemany(
                        "REPLACE INTO records VALUES (?, ?, ?, ?)",
                        (
                            (index, row.number, row.turns, record)
                            for row, record in zip(rows, result.records, strict=True)
                        ),
                    )
                    return
                self._db.executemany(
                    "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    ((index, result.arm, *row) for row in rows),
                )
                self._db.executemany(
                    """INSERT INTO wear VALUES (?, ?, ?, ?, ?)
                    ON CONFLICT (variant, place, training) DO UPDATE
                    SET total = total + excluded.total, squares = squares + excluded.squares""",
                    ((index, *counts) for counts in result.wear),
                )
        except sqlite3.IntegrityError:
            pass

    # Reading. Sums and distinct games are left to SQLite, whose memory does not grow with them.

    def note(self, index: int, topic: Topic, training: int = 0) -> dict[str, Any] | None:
        stored = "SELECT note FROM notes WHERE variant = ? AND topic = ?"
        text = self._one(stored, index, _numbered(topic, training))
        return text and json.loads(text)  # type: ignore[no-any-return]

    def evaluations(self, index: int) -> list[dict[str, Any]]:
        """The note on each training of a variant, as far as they are done."""
        notes: list[dict[str, Any]] = []
        while note := self.note(index, "evaluation", len(notes)):
            notes.append(note)
        return notes

    def stamps(self) -> list[Stamp | None]:
        """Of the runs that played the games. None stands for those of an Alveus that left none."""
        note = self.note(0, "runs") or {"stamps": [None]}
        return [stamp and Stamp(*stamp) for stamp in note["stamps"]]

    def played(self) -> int:
        return int(self._one("SELECT COUNT(*) FROM games"))

    def missing_games(self, index: int, arm: Arm) -> list[range]:
        stored = "SELECT number FROM games WHERE variant = ? AND arm = ? ORDER BY number"
        return _gaps(self._db.execute(stored, (index, arm)), self.study.games_in(arm))

    def missing_records(self, index: int) -> list[range]:
        wanted = min(self.study.records, self.study.games)
        stored = "SELECT number FROM records WHERE variant = ? AND number < ? ORDER BY number"
        return _gaps(self._db.execute(stored, (index, wanted)), wanted)

    def rows(self, index: int, arm: Arm, first: int = 0) -> Iterator[GameRow]:
        """The games in their order, from number `first`."""
        stored = self._db.execute(
            f"""SELECT {", ".join(GameRow._fields)} FROM games
            WHERE variant = ? AND arm = ? AND number >= ? ORDER BY number""",
            (index, arm, first),
        )
        return map(GameRow._make, stored)

    def records(self, index: int) -> Iterator[tuple[int, str]]:
        """Each recorded game's turns and its text."""
        stored = "SELECT turns, record FROM records WHERE variant = ? ORDER BY number"
        return self._db.execute(stored, (index,))

    def wear(self, index: int) -> Iterator[WearCount]:
        stored = f"""SELECT {", ".join(WearCount._fields)} FROM wear
            WHERE variant = ? ORDER BY place, training"""
        return map(WearCount._make, self._db.execute(stored, (index,)))

    def lengths(self, index: int) -> list[tuple[int, int]]:
        """Each number of turns, and how many games between equals had it."""
        stored = """SELECT turns, COUNT(*) FROM games WHERE variant = ? AND arm = 'main'
            GROUP BY turns ORDER BY turns"""
        return self._db.execute(stored, (index,)).fetchall()

    def endings(self, index: int, arm: Arm) -> Iterator[tuple[int, tuple[str, int], int, int]]:
        """In the form of `wear`: a training, an ending with its winner, and the games twice."""
        stored = f"""SELECT {self._training(arm, index)}, ending, winner, COUNT(*) FROM games a
            WHERE variant = ? AND arm = ? GROUP BY 1, 2, 3 ORDER BY 2, 3"""
        for training, ending, winner, games in self._db.execute(stored, (index, arm)):
            yield training, (ending, winner), games, games

    def _training(self, arm: Arm, *indices: int) -> str:
        """`Variant.training_of` in SQL. Variants that are compared have as many, or one."""
        trainings = max(self.study.variants[index].trainings for index in indices)
        return f"a.number / {GAMES_AT_A_TIME[arm]} % {trainings}"

    def sums(
        self, index: int, arm: Arm, measures: Sequence[Measure], other: int | None = None
    ) -> list[Sums]:
        """Each measure over a variant's games; or its excess over `other`'s, game by game."""
        source, keys = "games a WHERE", "a.fingerprint"
        values = [f"({measure.sql.format(g='a')})" for measure in measures]
        if other is not None:
            source = f"games a JOIN games b USING (arm, number) WHERE b.variant = {other:d} AND"
            keys += ", b.fingerprint"
            values = [f"({m.sql.format(g='a')}) - ({m.sql.format(g='b')})" for m in measures]
        source = f"FROM {source} a.variant = ? AND a.arm = ?"
        distinct = self._one(f"SELECT COUNT(*) FROM (SELECT DISTINCT {keys} {source})", index, arm)
        totals = ", ".join(f"TOTAL({value}), TOTAL(({value}) * ({value}))" for value in values)
        training = self._training(arm, index, index if other is None else other)
        by_training = self._db.execute(
            f"SELECT COUNT(*), {totals} {source} GROUP BY {training} ORDER BY {training}",
            (index, arm),
        )
        games, *sums = zip(*by_training, strict=True)
        return [Sums.of(games, distinct, *pair) for pair in zip(sums[::2], sums[1::2], strict=True)]


def _numbered(name: str, training: int) -> str:
    return f"{name}.{training + 1}" if training else name


def _gaps(numbers: Iterator[tuple[int]], end: int) -> list[range]:
    """What is not among some rising numbers, from 0 up to `end`."""
    gaps, expected = [], 0
    for (number,) in numbers:
        if number > expected:
            gaps.append(range(expected, number))
        expected = number + 1
    return gaps + [range(expected, end)] * (expected < end)
