"""Folders of photos with a labels.jsonl, as docs/formats.md describes."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

from fifthcard.app import api
from fifthcard.app.config.options import PARSERS, setup_from
from fifthcard.app.config.setup import Setup
from fifthcard.protocol import parse_cards
from fifthcard.protocol.cards import spelt
from fifthcard.vision.geometry import Image

Label = dict[str, Any]
VERSION = 1
USUAL = {"layout": "row", "complete": True, "deck": "standard", "source": "unnamed"}


def _label(line: str) -> Label:
    label: Label = USUAL | json.loads(line)
    if float(label.get("version", VERSION)) != VERSION:
        raise ValueError(f"it is version {label['version']}, and only {VERSION} is known")
    if not isinstance(label["file"], str):
        raise ValueError('"file" is not a name')
    label["cards"] = [spelt(card) for card in parse_cards(label["cards"])]
    if label.get("hidden") is not None:
        (label["hidden"],) = map(spelt, parse_cards([label["hidden"]]))
    setup_of(label)
    return label


def load_labels(folder: Path) -> list[Label]:
    path, labels = folder / "labels.jsonl", []
    try:
        lines = path.read_bytes()
        text = lines.decode("utf-16" if lines[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise SystemExit(
            f"{path} cannot be read ({error}). Give a folder that has one, saved as UTF-8."
        ) from None
    for number, line in enumerate(text.splitlines(), 1):
        try:
            labels += [_label(line)] if line.strip() else []
        except (ValueError, KeyError, TypeError) as error:
            raise SystemExit(
                f'{path}, line {number}: {error}. Each line is a JSON object with "file" and "cards".'
            ) from None
    return labels


def setup_of(label: Label) -> Setup:
    convention = label.get("convention") or "standard"
    options = convention if isinstance(convention, dict) else {"convention": convention}
    options = options | {name: label[name] for name in ("start", "method") if label.get(name)}
    options["cards"] = "numbered" if label["deck"] == "numbered" else "playing"
    return setup_from({name: PARSERS[name](value) for name, value in options.items()})


def read_as_labelled(picture: Path | Image, label: Label) -> api.Verdict:
    setup = setup_of(label)
    return api.read(picture, method=setup.method, start=setup.start, cards=setup.cards)


def expectations(label: Label, verdict: api.Verdict) -> tuple[Label, Label]:
    """What was found and what the label asks for, in all that the label speaks of."""
    found = verdict.to_json()
    wanted: Label = {
        name: label[name] for name in ("hidden", "coin", "refusal", "face_down", "mirrored") if name in label
    }
    trusted = [seen["card"] for seen in found["cards"] if seen["card"] is not None]
    if label["complete"]:
        arranged = list if label["layout"] in ("row", "column") else Counter
        found["cards"], wanted["cards"] = arranged(trusted), arranged(label["cards"])
    return {name: found[name] for name in wanted}, wanted
