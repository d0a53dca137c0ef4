"""Paper outside the cards of a row: a fifth card blocks the answer, and bare table does not."""

from dataclasses import replace

import numpy as np
import pytest

from fifthcard.app import api
from fifthcard.app.reading.verdict import judge
from fifthcard.models import labels
from fifthcard.models.loader import load_models
from fifthcard.protocol import Cheney
from fifthcard.vision.finding import Look
from fifthcard.vision.geometry import box
from fifthcard.vision.pictures import load_picture
from fifthcard.vision.playing import PlayingCardReader
from helpers import SAMPLES


def sample(name):
    return load_picture(SAMPLES / f"{name}.jpg").frame_bgr


@pytest.mark.parametrize("share", [0.15, 0.3])
@pytest.mark.parametrize("end", [0, -1])
def test_a_sliver_of_a_fifth_card_at_the_edge_blocks_the_answer(end, share):
    frame = sample("five-cards")
    across = sorted(x for x, _ in api.read(frame).cards[end].corners)
    left, right = across[1:3]
    shown = share * (right - left)
    verdict = api.read(frame[:, : round(left + shown)] if end else frame[:, round(right - shown) :])
    assert sum(seen.card is not None for seen in verdict.cards) == 4
    assert verdict.refusal == "doubtful-card"


def test_bare_table_that_the_finder_takes_for_paper_blocks_nothing():
    models, frame = load_models(), sample("row")
    plain = api.read(frame)
    last = np.array(plain.cards[-1].corners)
    (_, top), (right, bottom), width = last.min(axis=0), last.max(axis=0), np.ptp(last[:, 0])

    def deceived(pictures):
        maps = models.finder(pictures)
        look = Look(maps[0], np.zeros(2), np.divide(frame.shape[1::-1], maps.shape[:1:-1]))
        look.paint(maps[0, labels.FACE_UP], [box(right, top, right + width / 2, bottom)], 5)
        return maps

    def agreeing(pictures):
        maps = models.spotter(pictures)
        maps[0, labels.PAPER] = 5
        return maps

    def verdict(**networks):
        return judge(PlayingCardReader(replace(models, **networks)).read(frame), Cheney(), "left")

    assert verdict(finder=deceived).hidden == plain.hidden
    assert verdict(finder=deceived, spotter=agreeing).refusal == "doubtful-card"


@pytest.mark.parametrize("columns", [slice(0, 2), slice(18, 20)])
def test_a_narrow_patch_is_found_just_where_it_lies(columns):
    look = Look(np.full((labels.FINDER_OUTPUTS, 20, 20), -5.0), np.zeros(2), np.ones(2))
    look.maps[labels.FACE_UP, 5:15, columns] = 5
    (patch,) = look.unexplained([])
    assert patch.mean(axis=0) == pytest.approx((columns.start + 1, 10), abs=0.6)
