"""A wear study from beginning to end."""

from __future__ import annotations

from contextlib import ExitStack, closing
from pathlib import Path

from alveus.draw.figures import FOLDER, write_figures
from alveus.lab import Report
from alveus.lab.cluster import Cluster
from alveus.lab.progress import Progress
from alveus.lab.results import REPORT
from alveus.lab.runner import Listener, LocalWorkers, Workers
from alveus.lab.stone.exports import as_data, write_data
from alveus.lab.stone.folder import WearFolder
from alveus.lab.stone.ranking import Ranking, rank
from alveus.lab.stone.report import wear_figures, wear_report
from alveus.lab.stone.study import WearStudy
from alveus.lab.stone.verdict import verdict_on
from alveus.support.files import remove, write_atomically
from alveus.support.halt import Halt


def run_wear_study(
    study: WearStudy,
    path: Path,
    threads: int | None = None,
    scheduler: str | None = None,
    listener: Listener = lambda progress: None,
    halt: Halt | None = None,
) -> Report:
    """Play the candidates that the folder still lacks, and write the report and the data there."""
    folder, local = WearFolder(path), LocalWorkers(threads)
    with ExitStack() as stack:
        workers = local if scheduler is None else stack.enter_context(Cluster(scheduler, listener))
        folder.begin(study)
        _play(study, folder, workers, listener, halt or Halt())
    listener(Progress("reporting", 0, 1))
    ranking = rank(study, folder)
    report = reported(ranking)
    for figure in (path / FOLDER).glob("rank-?.*"):  # there may be fewer candidates now
        if figure.is_file():
            remove(figure)
    write_figures(path, wear_figures(ranking))
    write_data(path, ranking, report.data)
    write_atomically(path / REPORT, report.html.encode())
    return report


def _play(
    study: WearStudy, folder: WearFolder, workers: Workers, listener: Listener, halt: Halt
) -> None:
    missing, total = folder.missing(study), len(study.candidates)
    before = total - len(missing)
    listener(Progress("playing", before, total))
    with closing(workers.play(iter(missing), halt)) as results:
        for done, (key, played) in enumerate(results, before + 1):
            folder.keep(key, played)
            listener(Progress("playing", done, total))


def reported(ranking: Ranking) -> Report:
    verdict = verdict_on(ranking)
    return Report(str(verdict), as_data(ranking, verdict), wear_report(ranking, verdict))
