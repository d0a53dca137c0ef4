"""Paper outside the cards of a row: a fifth card blocks the answer, and bare table does not."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from fifthcard.app import api
from fifthcard.app.reading.verdict import judge
from fifthcard.models import labels
from fifthcard.models.loader import load_models
from fifthcard.protocol import Cheney
from fifthcard.vision.finding import Look
from fifthcard.vision.geometry import box, scaled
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


def verdict_on(frame, **networks):
    return judge(PlayingCardReader(replace(load_models(), **networks)).read(frame), Cheney(), "left")


def spotter_sure_of_paper(logit):
    def spotter(pictures):
        maps = load_models().spotter(pictures)
        maps[0, labels.PAPER] = logit
        return maps

    return spotter


@pytest.mark.parametrize("end", [0, -1])
def test_a_smeared_fifth_card_blocks_the_answer_though_the_spotter_sees_no_paper(end):
    frame = sample("five-cards").copy()
    left, top, width, height = cv2.boundingRect(scaled(np.float32(api.read(frame).cards[end].corners), 1.1))
    card = frame[top : top + height, left : left + width]
    card[:] = cv2.GaussianBlur(card, (0, 0), height / 30)
    verdict = verdict_on(frame, spotter=spotter_sure_of_paper(-5))
    assert sum(seen.card is not None for seen in verdict.cards) == 4
    assert verdict.refusal == "too-many-cards"


@pytest.mark.parametrize("logit", [5, -1])
def test_what_the_finder_takes_for_paper_blocks_the_answer_only_if_the_spotter_agrees(logit):
    models, frame = load_models(), sample("row")
    plain = api.read(frame)
    last = np.array(plain.cards[-1].corners)
    (_, top), (right, bottom), width = last.min(axis=0), last.max(axis=0), np.ptp(last[:, 0])

    def deceived(pictures):
        maps = models.finder(pictures)
        look = Look(maps[0], np.zeros(2), np.divide(frame.shape[1::-1], maps.shape[:1:-1]))
        look.paint(maps[0, labels.FACE_UP], [box(right, top, right + width / 2, bottom)], logit)
        return maps

    assert verdict_on(frame, finder=deceived).hidden == plain.hidden
    assert verdict_on(frame, finder=deceived, spotter=spotter_sure_of_paper(5)).refusal == "doubtful-card"


@pytest.mark.parametrize("columns", [slice(0, 2), slice(18, 20)])
def test_a_narrow_patch_is_found_just_where_it_lies(columns):
    look = Look(np.full((labels.FINDER_OUTPUTS, 20, 20), -5.0), np.zeros(2), np.ones(2))
    look.maps[labels.FACE_UP, 5:15, columns] = 5
    (patch,) = look.unexplained([])
    assert patch.mean(axis=0) == pytest.approx((columns.start + 1, 10), abs=0.6)
