import errno
import os
import random
import zlib
from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils import seeding
from hypothesis import settings

from alveus.search import forecasts
from alveus.support.seeds import seed_or_fresh

settings.register_profile("repeatable", derandomize=True, database=None)
settings.load_profile("repeatable")

# So that a change to an English sentence fails no test that quotes its translation.
os.environ["ALVEUS_SHOW_STALE"] = "1"


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Whatever a test leaves to chance follows from its name, in any process that it starts too."""
    seed = zlib.crc32(item.nodeid.encode())
    os.environ["ALVEUS_SEED"] = str(seed)
    random.seed(seed)
    np.random.seed(seed)


@pytest.fixture(autouse=True, scope="session")
def _seeded_spaces():
    """A Gymnasium space that was given no seed samples from the test's."""
    usual = seeding.np_random
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(seeding, "np_random", lambda seed=None: usual(seed_or_fresh(seed)))
        yield


@pytest.fixture(autouse=True, scope="session")
def _hasty_forecasts():
    """Tests analyse hundreds of untrained variants, and each would cost seconds."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(forecasts, "QUICK", forecasts.Effort(games=16, nodes=1, work=10**7))
        yield


@pytest.fixture(autouse=True, scope="session")
def _no_real_data_folder(tmp_path_factory):
    """No test, nor any process that one starts, reads or writes the user's own data or cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ALVEUS_DATA", str(tmp_path_factory.mktemp("data")))
        patch.setenv("ALVEUS_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def held(monkeypatch):
    """Windows' rules, which Wine lacks: a list of files that another program has open, and lets
    nobody write. Those, and files that are mapped, cannot be deleted, renamed or replaced."""
    paths, maps = [], Path("/proc/self/maps")

    def moves_none(*ends, **_):
        busy = "\n".join(map(str, paths)) + (maps.read_text() if maps.exists() else "")
        return not any(str(end) in busy for end in ends)

    def allow(name, allowed):
        def method(path, *more, **options):
            if not allowed(path, *more, **options):
                raise PermissionError(errno.EACCES, "Access is denied")
            return usual(path, *more, **options)

        usual = getattr(Path, name)
        monkeypatch.setattr(Path, name, method)

    for name in "unlink", "rename", "replace":
        allow(name, moves_none)
    allow("open", lambda path, mode="r", *_, **__: path not in paths or mode in ("r", "rb"))
    monkeypatch.setattr("alveus.support.files.PROGRAMS_HOLD_FILES", True)
    return paths
