"""The studies that are run from the page: one at a time, since each takes every core.

The laboratory is imported where it is used, so that the server starts without NumPy.
"""

from __future__ import annotations

import re
import threading
from collections.abc import Callable
from contextvars import copy_context
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from alveus.support.errors import AlveusError, HaltedError
from alveus.support.files import data_folder, remove
from alveus.support.halt import Halt
from alveus.support.messages import Message
from alveus.web.http.errors import NotFoundError, StaleError, StorageError

if TYPE_CHECKING:
    from alveus.lab.definition import Study
    from alveus.lab.progress import Progress
    from alveus.lab.stone.folder import WearFolder
    from alveus.lab.stone.study import WearStudy

NAME = re.compile(r"[a-z0-9][a-z0-9-]{0,99}")
STOP_SECONDS = 30  # seconds, for a study to stop


@dataclass
class RunningStudy:
    name: str
    halt: Halt = field(default_factory=Halt)
    over: threading.Event = field(default_factory=threading.Event)
    progress: Progress | None = None
    fault: Message | None = None


class StudyRunner:
    def __init__(self) -> None:
        self._last: RunningStudy | None = None
        self._lock = threading.Lock()

    def names(self) -> list[str]:
        """The stored studies, the newest first."""
        from alveus.lab.results import FILE
        from alveus.lab.stone.folder import FILE as WEAR_FILE

        files = [file for kind in (FILE, WEAR_FILE) for file in _studies_folder().glob(f"*/{kind}")]
        files.sort(key=lambda file: -file.stat().st_mtime)
        return [file.parent.name for file in files if NAME.fullmatch(file.parent.name)]

    def folder(self, name: str) -> Path:
        if not NAME.fullmatch(name) or not (_studies_folder() / name).is_dir():
            raise NotFoundError(Message("lab.page.not_found"))
        return _studies_folder() / name

    def last_run(self, name: str) -> RunningStudy | None:
        """The last run of this server, if it is of that study."""
        last = self._last
        return last if last is not None and last.name == name else None

    def start(self, study: Study, name: str | None = None) -> str:
        """Begin a study, or go on with it, and return its name."""
        from alveus.lab.request import StudyRequest
        from alveus.lab.results import Results
        from alveus.lab.running import run_study

        name = name or f"{study.folder_name()}-{study.games}"
        with self._lock:
            if not self._is_running(name):
                with Results(_studies_folder() / name, study):  # so that it can be asked about
                    self._launch(name, partial(run_study, StudyRequest(study)))
        return name

    def start_wear(self, study: WearStudy, name: str) -> str:
        """The same for a wear study. One that is running gives way, as its marks may be others."""
        from alveus.lab.stone.folder import WearFolder
        from alveus.lab.stone.running import run_wear_study

        with self._lock:
            self.cancel(name)
            if self._is_running(name):
                raise StaleError(Message("lab.page.busy"))
            WearFolder(_studies_folder() / name).begin(study)
            self._launch(name, partial(run_wear_study, study))
        return name

    def wear_folder(self, name: str) -> WearFolder | None:
        """If there is a study of that name, and it is of wear."""
        from alveus.lab.stone.folder import WearFolder

        folder = WearFolder(_studies_folder() / name)
        return folder if NAME.fullmatch(name) and folder.holds_study() else None

    def _is_running(self, name: str) -> bool:
        """It is refused if another is."""
        running = self._last is not None and not self._last.over.is_set()
        if running and self.last_run(name) is None:
            raise StaleError(Message("lab.page.busy"))
        return running

    def _launch(self, name: str, work: Callable[..., object]) -> None:
        self._last = run = RunningStudy(name)
        speaking = copy_context().run  # the report on disk is in the request's language
        threading.Thread(target=speaking, args=(_run, run, work), name="alveus-study").start()

    def stop(self) -> None:
        """Tell whatever is running to stop. It does not wait, so a signal's handler may call it."""
        if last := self._last:
            last.halt.stop()

    def cancel(self, name: str) -> None:
        if run := self.last_run(name):
            run.halt.stop()
            run.over.wait(STOP_SECONDS)

    def remove(self, name: str) -> None:
        folder = self.folder(name)
        with self._lock:
            self.cancel(name)
            remove(folder, StorageError)


def _studies_folder() -> Path:
    return data_folder() / "studies"


def _run(run: RunningStudy, work: Callable[..., object]) -> None:
    def listen(progress: Progress) -> None:
        run.progress = progress

    try:
        work(_studies_folder() / run.name, listener=listen, halt=run.halt)
    except HaltedError:
        pass
    except AlveusError as error:
        run.fault = error.message
    except Exception:
        run.fault = Message("page.trouble.server")
        raise
    finally:
        run.over.set()


STUDY_RUNNER = StudyRunner()  # the process has one, as it has one set of cores
