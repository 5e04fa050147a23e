"""A wear study on the disk: what was asked, and a file for each candidate that has been played."""

from __future__ import annotations

import json
import os
from pathlib import Path

from alveus.core.settings import Settings
from alveus.lab.provenance import Stamp
from alveus.lab.results import REPORT
from alveus.lab.stone.playing import CandidateJob, Played
from alveus.lab.stone.study import FORMAT, WearStudy
from alveus.support.errors import AlveusError
from alveus.support.files import check_writable, read_limited, remove, write_atomically
from alveus.support.messages import Message, printable, quoted

FILE = "wear-study.json"
RESULTS, SHEET, RULESETS = "results.json", "candidates.csv", "candidates"
MADE = (REPORT, RESULTS, SHEET, RULESETS, "played", "figures")
MAX_BYTES = 20_000_000


class Kept(Settings):
    stamp: Stamp
    played: Played


class WearFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def holds_study(self) -> bool:
        return os.path.lexists(self.path / FILE)

    def study(self) -> WearStudy:
        data = read_limited(self.path / FILE, MAX_BYTES)
        try:
            table = json.loads(data)
            if table["format"] <= FORMAT:
                return WearStudy.model_validate(table)
        except (ValueError, LookupError, TypeError, RecursionError, AlveusError):
            raise self._refusal("damaged", why=quoted(FILE)) from None
        raise self._refusal("newer", found=quoted(table["format"]), known=FORMAT)

    def begin(self, study: WearStudy) -> None:
        """A folder is for one board. Its games serve for other marks and candidates too."""
        earlier = self.study() if self.holds_study() else None
        if earlier is None:
            for name in MADE:
                if os.path.lexists(self.path / name):
                    raise self._refusal("occupied", file=name)
        elif earlier.board.ruleset() != study.board.ruleset():
            raise self._refusal("other_study")
        check_writable(self.path / FILE, make_folder=True)
        if earlier is None or earlier.model_dump() != study.model_dump():
            check_writable(self.path / REPORT)
            remove(self.path / REPORT)  # it says that the study is finished
            write_atomically(self.path / FILE, study.model_dump_json(indent=1).encode())

    def kept(self, key: str) -> Kept | None:
        """None if the games are missing or cannot be read, and so are to be played."""
        try:
            return Kept.model_validate_json(read_limited(self._played(key), MAX_BYTES))
        except (ValueError, AlveusError):
            return None

    def missing(self, study: WearStudy) -> list[CandidateJob]:
        jobs = {job.key: job for job in map(study.job, study.candidates)}
        return [job for key, job in jobs.items() if self.kept(key) is None]

    def keep(self, key: str, played: Played) -> None:
        check_writable(self._played(key), make_folder=True)
        kept = Kept(stamp=Stamp.now(), played=played)
        write_atomically(self._played(key), kept.model_dump_json().encode())

    def _played(self, key: str) -> Path:
        return self.path / "played" / f"{key}.json"

    def _refusal(self, key: str, /, **parameters: object) -> AlveusError:
        folder = printable(str(self.path))
        return AlveusError(Message(f"lab.folder.{key}", folder=folder, **parameters))
