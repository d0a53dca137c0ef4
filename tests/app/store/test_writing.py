import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest

from fifthcard.app.cli.outputs import write_output
from fifthcard.app.store.files import StoreError, write_atomically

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


def test_a_file_that_a_virus_scanner_holds_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(13, "Access is denied")] * 3, Path.replace

    def scanned(source, target):
        if refusals:
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", scanned)
    write_atomically(tmp_path / "file", b"new")
    assert (tmp_path / "file").read_bytes() == b"new"


@pytest.mark.parametrize(
    "edit",
    [
        lambda _: b"",
        lambda _: b"mine",
        lambda ours: ours + b"a note",
        lambda ours: ours.replace(b"1", b"7", 1),
    ],
)
def test_an_output_replaces_only_an_unedited_output_unless_it_is_forced(tmp_path, edit):
    path = tmp_path / "sheet.pdf"
    write_output(path, b"sheet 0", force=False)
    write_output(path, b"sheet 1", force=False)
    path.write_bytes(theirs := edit(path.read_bytes()))
    with pytest.raises(StoreError, match="--force"):
        write_output(path, b"sheet 2", force=False)
    assert path.read_bytes() == theirs
    write_output(path, b"sheet 2", force=True)
    assert path.read_bytes().startswith(b"sheet 2")
