import os
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from fifthcard.app.config.files import write_atomically

NAMES = "settings.tally.json", "settings.practice.json", "settings.toml", "my-act.toml"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """No write in it is finished until all have been begun."""
    all_begun = Barrier(len(NAMES))
    monkeypatch.setattr(os, "fsync", lambda _: all_begun.wait(60))
    return tmp_path / "files"


def test_files_written_at_once_by_several_threads_each_keep_their_own_content(folder):
    with ThreadPoolExecutor(len(NAMES)) as threads:
        list(threads.map(lambda name: write_atomically(folder / name, name.encode()), NAMES))
    assert {path.name: path.read_text() for path in folder.iterdir()} == {name: name for name in NAMES}


def test_one_file_written_at_once_by_several_threads_is_one_whole_version(folder):
    with ThreadPoolExecutor(len(NAMES)) as threads:
        list(threads.map(lambda name: write_atomically(folder / "one", name.encode()), NAMES))
    assert [path.read_text() in NAMES for path in folder.iterdir()] == [True]
