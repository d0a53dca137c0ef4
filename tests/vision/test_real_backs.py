"""Real backs, laid after a row of real faces on the stall's cloths. The pictures are composed."""

import importlib
import json
import sys
from types import SimpleNamespace

import pytest

from fifthcard.app import api
from helpers import SHARED, needs_shared

TABLES_A_BACK = 20
SEEN, MARGIN = 119, 4
"""As it was measured, and by how many a result may fall short of that."""

pytestmark = needs_shared


@pytest.fixture
def film(monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(sys, "path", [str(SHARED / "stall"), str(SHARED), *sys.path])
    return importlib.import_module("film")


def is_cued(film, back, number, scratch):
    take = film.Film(
        scratch / "unused.avi", f"{back} {number}", SHARED / "photos/check", SHARED / "stall/faces.json"
    )
    frames, (row, hidden) = [], take.deal()
    take.back, take.video = back, SimpleNamespace(write=frames.append)
    for slot, card in enumerate([*row, "back"]):
        take.put(card, take.slot(slot))
    take.shoot()
    verdict = api.read(frames[0])
    return (str(verdict.hidden), verdict.face_down) == (hidden, 1)


def test_the_back_is_seen_and_the_row_is_named(film, tmp_path):
    backs = json.loads((SHARED / "stall/backs.json").read_text())
    seen = {
        back: sum(is_cued(film, back, number, tmp_path) for number in range(TABLES_A_BACK)) for back in backs
    }
    assert sum(seen.values()) >= SEEN - MARGIN, seen
