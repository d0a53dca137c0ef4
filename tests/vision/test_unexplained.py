"""Paper outside the cards of a row: a fifth card blocks the answer, and bare table does not."""

import cv2
import numpy as np
import pytest

from fifthcard.app import api
from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.photos import judge
from fifthcard.models import labels
from fifthcard.models.networks import load_models
from fifthcard.protocol import Card
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import box, scaled
from fifthcard.vision.heatmaps import Heatmaps
from fifthcard.vision.index.detect import CloseUp
from fifthcard.vision.pictures import load_picture
from fifthcard.vision.reader import PlayingCardReader
from fifthcard.vision.table import Reading
from fifthcard.vision.unexplained import Paper
from helpers import SAMPLES
from networks import models_with
from training import outputs


def sample(name):
    return load_picture(SAMPLES / f"{name}.jpg").frame_bgr


def reading_no_rank(pictures):
    rows = load_models().index_classifier.run(pictures)
    rows[:, labels.RANK_LOGITS] = 0
    return rows


@pytest.mark.parametrize("share", [0.15, 0.3])
@pytest.mark.parametrize("end", [0, -1])
def test_a_sliver_of_a_fifth_card_at_the_edge_blocks_the_answer_whether_or_not_it_is_read(end, share):
    frame = sample("five-cards")
    across = sorted(x for x, _ in api.read(frame).cards[end].corners)
    left, right = across[1:3]
    shown = share * (right - left)
    frame = frame[:, : round(left + shown)] if end else frame[:, round(right - shown) :]
    assert verdict_on(frame).refusal == "too-many-cards"
    verdict = verdict_on(frame, index_classifier=reading_no_rank)
    assert sum(seen.card is not None for seen in verdict.cards) == 4
    assert verdict.refusal == "doubtful-card"


def verdict_on(frame, **networks):
    return judge(PlayingCardReader(models_with(**networks)).read(frame), Setup(), "left")


def sure_of_paper(logit):
    def index_detector(pictures):
        maps = load_models().index_detector.run(pictures)
        maps[0, labels.PAPER] = logit
        return maps

    return index_detector


@pytest.mark.parametrize("end", [0, -1])
def test_a_smeared_fifth_card_blocks_the_answer_though_the_index_detector_sees_no_paper(end):
    frame = sample("five-cards").copy()
    left, top, width, height = cv2.boundingRect(scaled(np.float32(api.read(frame).cards[end].corners), 1.1))
    card = frame[top : top + height, left : left + width]
    card[:] = cv2.GaussianBlur(card, (0, 0), height / 30)
    verdict = verdict_on(frame, index_detector=sure_of_paper(-5))
    assert sum(seen.card is not None for seen in verdict.cards) == 4
    assert verdict.refusal == "too-many-cards"


@pytest.mark.parametrize("logit", [5, -0.3])
def test_what_one_detector_takes_for_paper_blocks_the_answer_only_if_the_other_agrees(logit):
    models, frame = load_models(), sample("row")
    plain = api.read(frame)
    last = np.array(plain.cards[-1].corners)
    (_, top), (right, bottom), width = last.min(axis=0), last.max(axis=0), np.ptp(last[:, 0])

    def deceived(pictures):
        maps = models.card_detector.run(pictures)
        cells = Heatmaps(maps[0], np.zeros(2), np.divide(frame.shape[1::-1], maps.shape[:1:-1]))
        maps[0, labels.FACE_UP][cells.mask_of([box(right, top, right + width / 2, bottom)])] = logit
        return maps

    assert verdict_on(frame, card_detector=deceived).hidden == plain.hidden
    assert (
        verdict_on(frame, card_detector=deceived, index_detector=sure_of_paper(5)).refusal == "doubtful-card"
    )


def blank_maps(layers):
    return Heatmaps(np.full((layers, 80, 60), -5.0), np.zeros(2), np.ones(2))


def fragments(maps, faces=(), close_ups=()):
    paper = Paper(maps, load_models().card_detector, [])
    return paper.fragments(box(0, 0, 60, 80), faces, close_ups)


@pytest.mark.parametrize("columns", [slice(0, 2), slice(58, 60)])
def test_a_narrow_piece_is_found_once_and_just_where_it_lies(columns):
    maps = blank_maps(outputs.CARD_DETECTOR_OUTPUTS)
    maps.logits[labels.FACE_UP, 5:15, columns] = 5
    (fragment,) = fragments(maps)
    assert fragment.corners.mean(axis=0) == pytest.approx((columns.start + 1, 10), abs=0.6)
    assert fragment.doubt == "cut-off"


@pytest.mark.parametrize("hand_logit", [5, -0.5])
@pytest.mark.parametrize(("rows_under_a_hand", "found"), [(0, 1), (10, 1), (20, 0)])
def test_paper_beyond_a_held_fan_counts_only_where_it_shows(rows_under_a_hand, found, hand_logit):
    wide, close = blank_maps(outputs.CARD_DETECTOR_OUTPUTS), blank_maps(outputs.INDEX_DETECTOR_OUTPUTS)
    wide.logits[labels.FACE_UP, 10:70, 15:45] = close.logits[labels.PAPER, 10:70, 15:45] = 5
    close.logits[labels.HAND_ON_PAPER, 50 : 50 + rows_under_a_hand] = hand_logit
    card = Reading(box(15, 10, 45, 50), Card(1, "S"), 1, None, held=True)
    close_up = CloseUp(load_models(), Pyramid(np.zeros((80, 60, 3), np.uint8)), box(0, 0, 60, 80), close)
    assert len(fragments(wide, [card], [close_up])) == found
