"""The whole training command, on so little that it learns nothing."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch

from fifthcard.app.store.labels import as_lines, load_labels
from fifthcard.models.networks import SHIPPED, load_models
from fifthcard.vision.crops import CONTEXT, GAP_SIZE, HALF_SIZE, INDEX_SIZE, SURROUND, Pyramid
from fifthcard.vision.pictures import load_picture
from fifthcard.vision.reader import PlayingCardReader
from helpers import ROOT, SAMPLES, SHARED, needs_shared
from training import __main__ as command
from training.fit import trained_network
from training.gate import shortfalls
from training.recipes import RECIPES
from training.render.ink import FONT_FOLDERS, missing_fonts
from training.warm_start import load_exported

CROP_SIZES = {
    "kind_classifier": CONTEXT.size,
    "aligner": SURROUND.size,
    "card_classifier": HALF_SIZE,
    "index_classifier": INDEX_SIZE,
    "gap_classifier": GAP_SIZE,
}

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
    (tmp_path / "photos/labels.jsonl").write_text(as_lines(few))
    return [f"--{name}={tmp_path / name}" for name in ("art", "photos", "hands", "work")]


@pytest.fixture
def parse(flags, monkeypatch):
    monkeypatch.setattr(command, "missing_fonts", list)
    return lambda *more: command.parse([*flags, f"--check={SAMPLES}", *more])


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix in (".onnx", ".json")}


def train(tmp_path, *flags):
    stand_in = next(font for folder in FONT_FOLDERS for font in folder.rglob("DejaVuSans.ttf"))
    for name in missing_fonts():
        link(stand_in, tmp_path / ".local" / "share" / "fonts" / f"{name}.ttf")
    folders = os.pathsep.join(str(ROOT / folder) for folder in ("app", "models", "vision", "protocol"))
    subprocess.run(
        [sys.executable, "-m", "training", *flags, "--scale=0.0002"],
        env=os.environ | {"HOME": str(tmp_path), "PYTHONPATH": folders},
        check=True,
        timeout=600,
    )


def test_a_trial_makes_models_that_load_and_leaves_the_shipped_ones_alone(flags, parse, tmp_path):
    shipped = contents(SHIPPED)

    train(tmp_path, *flags)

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


@pytest.mark.parametrize("name", RECIPES)
def test_a_network_gives_the_answers_of_the_export_that_it_was_loaded_from(name):
    recipe, photo = RECIPES[name], Pyramid(load_picture(SAMPLES / "row.jpg").frame_bgr)
    cards = PlayingCardReader().read(load_picture(SAMPLES / "row.jpg").frame_bgr).cards
    pictures = np.array([photo.crop(card.corners, CROP_SIZES.get(name, (128, 160))) for card in cards])
    network = recipe.network()

    load_exported(network, SHIPPED / f"{name}.onnx", torch.from_numpy(pictures))

    exported = getattr(load_models(), name).run(pictures[:1])
    loaded = network.eval()(torch.from_numpy(pictures[:1])).detach().numpy()
    assert np.abs(loaded - exported).mean() < 0.1 * np.abs(exported).mean()


def test_refining_starts_from_the_shipped_weights_and_keeps_a_share_of_the_change(flags, parse, tmp_path):
    train(tmp_path, *flags, "--refine=0.5", "--only=card_classifier")

    run, *_, out = parse("--scale=0.0002", "--refine=0.5")
    table = PlayingCardReader(load_models(out)).read(load_picture(SAMPLES / "row.jpg").frame_bgr)
    assert sum(reading.confidence > 0.5 for reading in table.cards) == 4
    start = torch.load(run.starting_point("card_classifier"))
    half, whole = (
        trained_network(each, "card_classifier").state_dict() for each in (run, replace(run, refine=1))
    )
    torch.testing.assert_close(half["5.4.bias"], (start["5.4.bias"] + whole["5.4.bias"]) / 2)


@pytest.mark.parametrize("share", ["0", "1.5", "nan"])
def test_the_share_to_keep_is_checked(parse, share):
    with pytest.raises(SystemExit):
        parse(f"--refine={share}")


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
    assert parse("--refine")[0].folder == parse("--refine=0.5")[0].folder != usual


def test_only_the_named_networks_are_trained(parse):
    assert parse("--only", "aligner", "card_classifier", "aligner")[1] == ["card_classifier", "aligner"]
    assert parse()[1] == list(RECIPES)
