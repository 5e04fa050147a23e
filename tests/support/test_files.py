"""A file is replaced whole, or not at all."""

import errno
import os
import subprocess
import sys

import pytest

from alveus import AlveusError
from alveus.support.files import remove, writing_atomically


def test_text_is_written_bit_by_bit_with_its_own_line_ends(tmp_path):
    path = tmp_path / "games.csv"
    with writing_atomically(path, "utf-8-sig") as file:
        file.write("é\r\n")
        file.write("b\n")
        assert not path.exists()
    assert path.read_bytes() == b"\xef\xbb\xbf\xc3\xa9\r\nb\n"


def test_a_full_disk_leaves_the_old_file_and_no_other(tmp_path):
    path = tmp_path / "games.csv"
    path.write_bytes(b"old")
    with (
        pytest.raises(AlveusError, match=r"games\.csv cannot be written: No space"),
        writing_atomically(path) as file,
    ):
        file.write(b"new")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    assert [(left.name, left.read_bytes()) for left in tmp_path.iterdir()] == [(path.name, b"old")]


def test_a_kill_leaves_the_old_file(tmp_path):
    path = tmp_path / "games.csv"
    path.write_bytes(b"old")
    code = """
import os, pathlib, sys
from alveus.support.files import remove, writing_atomically
with writing_atomically(pathlib.Path(sys.argv[1])) as file:
    file.write(b"new" * 100_000)
    os._exit(9)
"""
    assert subprocess.run([sys.executable, "-c", code, path]).returncode == 9
    assert path.read_bytes() == b"old"


def test_a_folder_is_removed_whole_or_not_at_all(tmp_path, held):
    (folder := tmp_path / "study").mkdir()
    for name in "abc":
        (folder / name).touch()
    held.append(folder / "b")
    with pytest.raises(AlveusError, match="study is in use"):
        remove(folder)
    assert len(list(folder.iterdir())) == 3
    held.clear()
    (tmp_path / "link").symlink_to(folder)
    remove(tmp_path / "link")
    assert len(list(folder.iterdir())) == 3
    for _ in range(2):
        remove(folder)
    assert list(tmp_path.iterdir()) == []
