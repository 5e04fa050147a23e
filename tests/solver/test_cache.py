"""Tables on the disk: damaged, stale, false, half done, and shared."""

import contextlib
import mmap
import random
import subprocess
import sys
import threading
from functools import partial

import pytest

import alveus
from alveus.solver import (
    cache,
    lookup,
    packing,
    retrograde,
    retrograde_solver,
    runner,
    service,
    solve_watched,
)
from alveus.solver.cache import CachedFile
from alveus.solver.dice_solver import ValueIteration
from alveus.solver.service import checkpointed, new_solver, solver_for
from alveus.support.errors import HaltedError
from alveus.support.halt import Halt

TERNI = alveus.load("terni-lapilli").start()
ENDING = alveus.load("latrunculi-1", width=4, height=4).position("d1 a2 a3 / b3 b4 / 1")
RACE = alveus.load("tabula", men=1, dice=2).start()


def forget():
    """As a new process would begin."""
    service._solvers.clear()


def tables(cache):
    return sorted(p for p in cache.rglob("*") if p.suffix in (".table", ".chances"))


def verify(position):
    with checkpointed(Halt(), None) as pool:
        return new_solver(position.ruleset).verify([position.data], pool)


@pytest.mark.parametrize("position", [TERNI, RACE], ids=["retrograde", "dice"])
def test_a_later_process_finds_the_tables(position, cache):
    assert lookup(position) is None
    score = alveus.solve(position).score
    written = {path: path.stat().st_mtime_ns for path in tables(cache)}
    forget()
    assert lookup(position).score == alveus.solve(position).score == score
    assert written and written == {path: path.stat().st_mtime_ns for path in tables(cache)}


def test_tables_belong_to_the_exact_rules_but_not_to_the_limits():
    alveus.solve(TERNI)
    assert lookup(alveus.load("terni-lapilli", quiet_limit=7).start()).turns == 9
    assert lookup(alveus.load("terni-lapilli", diamond=True).start()) is None


@pytest.mark.parametrize("position", [TERNI, RACE], ids=["retrograde", "dice"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-9],
        lambda data: data[:-12] + bytes([data[-12] ^ 1]) + data[-11:],
        lambda data: data.replace(b"stamp", b"stomp"),
    ],
    ids=["empty", "cut", "one bit", "header"],
)
def test_a_damaged_table_is_built_again(position, damage, cache):
    score = alveus.solve(position).score
    for path in tables(cache):
        path.write_bytes(damage(path.read_bytes()))
    forget()
    assert lookup(position) is None
    assert alveus.solve(position).score == pytest.approx(score)
    assert verify(position) > 500


def test_one_missing_table_is_built_again(cache):
    alveus.solve(ENDING)
    next(path for path in tables(cache) if path.name.startswith("2v1")).unlink()
    forget()
    assert len(alveus.solve(ENDING).line) == 37


@pytest.mark.parametrize(("name", "value"), [("FORMAT", 99), ("_source_digest", lambda _: "new")])
def test_a_table_of_another_version_is_not_trusted(name, value, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(cache, name, value)
        alveus.solve(TERNI)
    forget()
    assert lookup(TERNI) is None
    assert alveus.solve(TERNI).turns == 9


@pytest.mark.parametrize("position", [ENDING, RACE], ids=["retrograde", "dice"])
def test_verifying_finds_a_false_value_under_a_good_checksum(position, cache):
    alveus.solve(position)
    path, shelf = tables(cache)[-1], solver_for(position.ruleset).store
    facts, blocks, pages = shelf.read(path.name)
    if position is RACE:
        values = memoryview(bytearray(blocks[-1])).cast("d")
        values[next(i for i, value in enumerate(values) if value > 0)] -= 2
        blocks[-1] = values.tobytes()
    else:
        facts["tally"][1][-1][0] -= 2
    shelf.write(path.name, CachedFile(facts, blocks, pages))
    with pytest.raises(alveus.AlveusError, match="disagrees with the rules"):
        verify(position)
    assert not path.exists()


def test_verifying_finds_a_false_symmetry(monkeypatch):
    monkeypatch.setattr("alveus.solver.layout.TableLayout._holds", lambda *_: True)
    position = alveus.load("alquerque", backward=False).position("a1 / b5 / 1")
    alveus.solve(position)
    with pytest.raises(alveus.AlveusError, match="disagrees with the rules"):
        verify(position)


def test_a_table_that_was_built_with_a_false_symmetry_is_built_again(monkeypatch):
    position = alveus.load("alquerque", backward=False).position("a1 / b5 / 1")
    with monkeypatch.context() as patch:
        patch.setattr("alveus.solver.layout.TableLayout._holds", lambda *_: True)
        alveus.solve(position)
    forget()
    assert lookup(position) is None
    alveus.solve(position)
    assert verify(position) > 500


def solve_by_fits(position, stages):
    """Stop the solve after each so many stages. Without resuming, it would never end."""
    for fits in range(1, 200):
        halt, done = Halt(), []

        def progress(share, halt=halt, done=done):
            done.append(share)
            if len(done) == stages:
                halt.stop()

        with contextlib.suppress(HaltedError):
            return solve_watched(position, halt, progress, threads=1), fits
        solver_for(position.ruleset)._held.clear()
    raise AssertionError("it does not resume")


def test_a_solve_that_is_stopped_while_a_table_is_packed_keeps_its_draft(cache, monkeypatch):
    def stopped(*_):
        raise HaltedError

    monkeypatch.setattr(runner, "SAVE_EVERY", -1)
    monkeypatch.setattr(retrograde_solver, "pack", stopped)
    with pytest.raises(HaltedError):
        alveus.solve(ENDING)
    assert list(cache.rglob("*.draft"))


def test_an_interrupted_solve_resumes(cache, monkeypatch):
    monkeypatch.setattr(retrograde, "WAVE", 1)
    found, fits = solve_by_fits(ENDING, 5)
    assert found.turns == 37 and fits > 8
    assert verify(ENDING) == 232_400
    assert not list(cache.rglob("*.draft"))


def test_a_solve_that_stops_between_any_two_jobs_resumes(monkeypatch):
    """A move that was counted off twice, or not at all, would leave a wrong value."""
    each, lots = runner.CheckpointedRunner.each, random.Random(0)

    def some(self, work, jobs):
        if isinstance(work, partial) and lots.random() < 0.3:  # a round of taking moves back
            each(self, work, lots.sample(jobs, len(jobs) // 2))
            raise HaltedError
        return each(self, work, jobs)

    with monkeypatch.context() as patch:
        patch.setattr(runner.CheckpointedRunner, "each", some)
        found, fits = solve_by_fits(ENDING, 0)
    assert found.turns == 37 and fits > 8
    assert verify(ENDING) == 232_400


@pytest.fixture
def all_are_large(monkeypatch):
    monkeypatch.setattr(cache, "LARGE", 0)
    monkeypatch.setattr(retrograde_solver, "LARGE", 0)


def spoil_pages(path):
    data = path.read_bytes()
    start = data.index(b"\n", 20) + 70
    path.write_bytes(data[:start] + bytes(byte ^ 1 for byte in data[start:]))


def test_a_large_table_stays_on_the_disk(all_are_large):
    assert alveus.solve(ENDING).turns == 37
    solver = solver_for(ENDING.ruleset)
    table = solver.solved(solver.layout.material(ENDING.data)).table
    assert isinstance(table.data.obj, mmap.mmap) and len(table.data) < 1.2 * table.index.slots
    assert verify(ENDING) == 232_400


@pytest.mark.parametrize("name", ["3v2", "2v2"])
def test_damage_deep_in_a_large_table_is_found_and_mended(name, all_are_large, cache, held):
    """The first is met by a look-up, and the second by the solving of the first."""
    alveus.solve(ENDING)
    forget()
    for path in tables(cache):
        if path.name.startswith(name):
            spoil_pages(path)
        elif name == "2v2" and path.name.startswith(("3v2", "2v3")):
            path.unlink()
    assert alveus.solve(ENDING).turns == 37
    assert verify(ENDING) == 232_400


def test_a_table_with_too_many_values_for_a_byte(monkeypatch):
    monkeypatch.setattr(packing, "CODES", 5)
    alveus.solve(ENDING)
    forget()
    assert lookup(ENDING).turns == 37 and verify(ENDING) == 232_400


def test_an_interrupted_iteration_resumes():
    found, fits = solve_by_fits(alveus.load("tabula", men=1).start(), 3)
    assert found.win_probability == pytest.approx(0.6512117425, abs=1e-10) and fits > 3


def test_a_solve_that_is_killed_resumes_from_its_last_save(monkeypatch):
    def crash(share):
        if share > 0.9:
            raise ZeroDivisionError

    monkeypatch.setattr(runner, "SAVE_EVERY", -1)
    monkeypatch.setattr(runner, "SAVING", 0)
    with pytest.raises(ZeroDivisionError):
        solve_watched(RACE, Halt(), crash)
    monkeypatch.setattr("alveus.solver.reachable.Explorer", None)  # no move is looked for again
    resumed = []
    resume = ValueIteration.resume
    monkeypatch.setattr(ValueIteration, "resume", lambda *args: resumed.append(resume(*args)))
    assert 0.5 < alveus.solve(RACE).win_probability < 0.7 and resumed


def test_two_processes_share_the_cache(cache):
    code = "import alveus as a; r = a.load('latrunculi-1', width=4, height=4)\n"
    code += f"print('ready', flush=True); print(a.solve(r.position('{ENDING}')).turns)"
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True) as other:
        assert other.stdout.readline() == "ready\n"
        assert alveus.solve(ENDING).turns == int(other.stdout.read()) == 37
    assert verify(ENDING) == 232_400


def test_a_solve_waits_for_whoever_has_claimed_the_table():
    solver, halt = solver_for(TERNI.ruleset), Halt()
    first = solver._name(solver.plan([TERNI.data]).batches()[0][0]).removesuffix(".table")
    with solver.store.claim(first, lambda: None):
        threading.Timer(0.3, halt.stop).start()
        with pytest.raises(HaltedError):
            solve_watched(TERNI, halt)
    assert lookup(TERNI) is None


def test_a_cache_that_cannot_be_written(cache):
    cache.write_text("a file, not a folder")
    with pytest.raises(alveus.AlveusError, match=cache.name):
        alveus.solve(TERNI)
    assert str(alveus.Engine(level=8).choose(TERNI)) == "b2"
    assert cache.read_text() == "a file, not a folder"
