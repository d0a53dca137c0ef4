"""The whole training command, on so little that it learns nothing."""

import os
import subprocess
import sys

import pytest

from fifthcard.app.store.labels import load_labels, write_labels
from fifthcard.models.loader import SHIPPED, load_models
from fifthcard.vision.pictures import load_picture
from fifthcard.vision.reader import PlayingCardReader
from helpers import ROOT, SAMPLES, SHARED, needs_shared
from training import __main__ as command
from training.gate import shortfalls
from training.recipes import RECIPES
from training.render.ink import FONT_FOLDERS, missing_fonts

pytestmark = needs_shared


def link(source, target):
    target.parent.mkdir(parents=True, exist_ok=True)
    target.symlink_to(source.resolve())


@pytest.fixture
def flags(tmp_path):
    """Two drawn decks, one texture, one hand, part of a real deck, and one photo to calibrate on."""
    art, photos = SHARED / "art", SHARED / "photos" / "train"
    for source in (
        art / "decks" / "kennard",
        art / "decks" / "bellot",
        min(art.glob("textures/*.jpg")),
        min(SHARED.glob("hands/train/*/*.webp")),
    ):
        link(source, tmp_path / source.relative_to(SHARED))
    labels = load_labels(photos)
    few = [label for label in labels if label.source == "bidly" and label.cards[0].rank in (2, 3)]
    few.append(next(label for label in labels if label.source == "edje"))
    for label in few:
        link(photos / label.file, tmp_path / "photos" / label.file)
    write_labels(tmp_path / "photos", few)
    return [f"--{name}={tmp_path / name}" for name in ("art", "photos", "hands", "work")]


@pytest.fixture
def parse(flags, monkeypatch):
    monkeypatch.setattr(command, "missing_fonts", list)
    return lambda *more: command.parse([*flags, f"--check={SAMPLES}", *more])


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix in (".onnx", ".json")}


def test_a_trial_makes_models_that_load_and_leaves_the_shipped_ones_alone(flags, parse, tmp_path):
    stand_in = next(font for folder in FONT_FOLDERS for font in folder.rglob("DejaVuSans.ttf"))
    for name in missing_fonts():
        link(stand_in, tmp_path / ".local" / "share" / "fonts" / f"{name}.ttf")
    folders = os.pathsep.join(str(ROOT / folder) for folder in ("app", "models", "vision", "protocol"))
    shipped = contents(SHIPPED)

    subprocess.run(
        [sys.executable, "-m", "training", *flags, "--scale=0.0002"],
        env=os.environ | {"HOME": str(tmp_path), "PYTHONPATH": folders},
        check=True,
        timeout=600,
    )

    assert contents(SHIPPED) == shipped
    *_, out = parse("--scale=0.0002")
    for name in RECIPES:
        model = contents(out)[f"{name}.onnx"]
        assert model != shipped[f"{name}.onnx"]
        assert b"QuantizeLinear" in model
    table = PlayingCardReader(load_models(out)).read(load_picture(SAMPLES / "row.jpg").frame_bgr)
    assert not any(reading.card for reading in table.cards)
    assert not parse()[0].folder.exists()
    assert any("row" in fault for fault in shortfalls(load_models(out), load_models(), [SAMPLES]))
    assert shortfalls(load_models(), load_models(out), [SAMPLES]) == []


def test_only_a_full_run_that_is_checked_replaces_the_shipped_models(parse, flags):
    assert parse()[-1] == SHIPPED
    with pytest.raises(SystemExit):
        parse("--scale=0.5", f"--out={SHIPPED}")
    with pytest.raises(SystemExit):
        command.parse(flags)


def test_a_run_resumes_only_from_its_own_seed_and_scale(parse):
    runs = [parse(*more)[0] for more in ([], ["--seed=1"], ["--scale=0.01"], ["--only=card_classifier"])]
    usual, reseeded, trial, resumed = (run.checkpoint("card_classifier").parent for run in runs)
    assert len({usual, reseeded, trial}) == 3
    assert resumed == usual


def test_only_the_named_networks_are_trained(parse):
    assert parse("--only", "aligner", "card_classifier", "aligner")[1] == ["card_classifier", "aligner"]
    assert parse()[1] == list(RECIPES)
