"""The folder in which rounds and stills are kept, with their `labels.jsonl`."""

import io
import time
import zipfile
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from fifthcard.app.store.files import StoreError, settings_path
from fifthcard.app.store.labels import (
    FILE_NAME,
    Fields,
    Label,
    add_label,
    as_lines,
    label_of,
    labels_in,
    replace_label,
)
from fifthcard.app.store.recordings import SUFFIX


def usual_folder() -> Path:
    """Not among the user's documents, which many laptops copy to the cloud."""
    return settings_path().with_suffix(".rounds")


def _new_name(folder: Path, ending: str) -> str:
    """It is taken at once, since another show may be saving here."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        name = f"{time.strftime('%Y%m%d-%H%M%S')}-{number:03}-{ending}"
        with suppress(FileExistsError):
            (folder / name).touch(exist_ok=False)
            break
    return name


def add_file(folder: Path, ending: str, write: Callable[[Path], None], fields: Fields) -> Label:
    """The file and its label, or neither."""
    path = folder / _new_name(folder, ending)
    try:
        write(path)
        add_label(folder, label := label_of({"file": path.name, **fields}))
    except BaseException:
        path.unlink(missing_ok=True)
        raise
    return label


def kept_rounds(folder: Path) -> list[Label]:
    """The newest first. The user's own videos are not among them."""
    labels = labels_in(folder) if (folder / FILE_NAME).is_file() else []
    return [
        each for each in reversed(labels) if each.file.endswith(f"-round{SUFFIX}") and "/" not in each.file
    ]


def kept_round(folder: Path, file: str) -> Label:
    if label := next((each for each in kept_rounds(folder) if each.file == file), None):
        return label
    raise StoreError("That round has been deleted.")


def delete_round(folder: Path, label: Label) -> None:
    replace_label(folder, label.file, None)
    (folder / label.file).unlink(missing_ok=True)


def as_one_file(folder: Path, label: Label) -> bytes:
    """A ZIP, which `score` takes once it is unpacked. A messenger would compress a bare video again."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(label.file, (folder / label.file).read_bytes())
        archive.writestr(FILE_NAME, as_lines([label]))
    return content.getvalue()
