"""In a video, a card that has not changed is not read again, and one that has changed is. All is rendered."""

from collections import Counter
from functools import cache

import cv2
import numpy as np
import pytest

from fifthcard.app import api
from fifthcard.models import labels
from fifthcard.models.networks import NETWORKS, load_models
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import box, to_picture
from fifthcard.vision.pictures import load_picture
from fifthcard.vision.reader import REUSED_FOR_S, PlayingCardReader
from helpers import SAMPLES
from networks import models_with
from training.render.camera import add_noise
from training.render.chance import Chance
from training.render.paint import Shadow, lay

shipped = cache(load_models)


@cache
def sample(name):
    frame = load_picture(SAMPLES / f"{name}.jpg").frame_bgr
    return frame, api.read(frame).cards


class Camera:
    """Ten frames a second. It counts the pictures that each network is given."""

    def __init__(self, **runs):
        self.shown, self.at, self._chance = Counter(), 0.0, Chance(0)
        runs = {name: getattr(shipped(), name).run for name in NETWORKS} | runs
        models = models_with(**{name: self._counting(name, run) for name, run in runs.items()})
        self._reader = PlayingCardReader(models).for_video()

    def _counting(self, name, run):
        return lambda pictures: self.shown.update({name: len(pictures)}) or run(pictures)

    def film(self, frame, times=1, noise=2.5):
        self.shown.clear()
        for _ in range(times):
            self.at += 0.1
            table = self._reader.read(add_noise(frame, noise, self._chance) if noise else frame, self.at)
        return table


def names(table):
    return [each.card for each in sorted(table.cards, key=lambda each: each.centre.real)]


def shifted(frame, right_px):
    matrix = np.float32([[1, 0, right_px], [0, 1, 0]])
    return cv2.warpAffine(frame, matrix, frame.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def with_another_card(frame, corners):
    other, seen = sample("row-on-wood")
    changed = frame.copy()
    lay(changed, Pyramid(other).crop(np.array(seen[0].corners), (250, 350)), np.array(corners), Shadow())
    return changed, seen[0].card


@pytest.mark.parametrize("name", ["row", "row-mirrored", "row-overlapping"])
def test_a_still_row_is_really_read_three_times_and_then_not_for_a_while(name):
    (frame, _), camera = sample(name), Camera()
    for _ in range(3):
        read = names(camera.film(frame))
        assert camera.shown["card_classifier"]
    assert (names(camera.film(frame, 10)), camera.shown) == (read, {})
    assert (len(read), None in read) == (4, False)
    camera.film(frame, round(10 * REUSED_FOR_S))
    assert camera.shown["card_classifier"]


def test_a_card_that_is_exchanged_between_two_frames_is_read_at_once_and_alone():
    (frame, seen), camera = sample("row"), Camera()
    camera.film(frame, 5)
    changed, card = with_another_card(frame, seen[1].corners)
    assert names(camera.film(changed)) == [seen[0].card, card, seen[2].card, seen[3].card]
    assert camera.shown["card_classifier"] == 2


def test_a_caller_may_use_one_buffer_for_every_frame():
    (frame, seen), camera = sample("row"), Camera()
    camera.film(buffer := frame.copy(), 5, noise=0)
    buffer[:], card = with_another_card(frame, seen[1].corners)
    assert names(camera.film(buffer, noise=0))[1] == card


def test_a_change_as_small_as_one_index_has_the_card_read_again():
    (frame, seen), camera = sample("row"), Camera()
    camera.film(frame, 5)
    pip = to_picture(box(0.03, 0.14, 0.15, 0.24), np.array(seen[1].corners))
    camera.film(cv2.fillConvexPoly(frame.copy(), pip.astype(np.int32), (235, 235, 235)))
    assert camera.shown["card_classifier"] == 2


def test_a_fifth_card_is_found_within_three_frames_and_a_card_that_has_gone_is_missed_at_once():
    (frame, seen), camera = sample("row"), Camera()
    camera.film(frame, 5)
    corners = np.array(seen[1].corners)
    fuller, card = with_another_card(frame, np.add(corners, (0, 1.2 * np.ptp(corners[:, 1]))))
    assert card in names(camera.film(fuller, 3))
    camera.film(fuller, 5)
    assert card not in names(camera.film(frame))


def test_the_outlines_follow_a_swaying_camera_and_a_change_of_exposure_with_few_new_readings():
    (frame, _), camera = sample("row"), Camera()
    before = {each.card: each.centre for each in camera.film(frame, 3).cards}
    halves = 0
    for step in range(1, 7):
        table = camera.film(cv2.convertScaleAbs(shifted(frame, 1.5 * step), alpha=1 - step / 30))
        halves += camera.shown["card_classifier"]
    assert halves <= 8  # of 48
    assert [each.centre - before[each.card] for each in table.cards] == pytest.approx([9] * 4, abs=1)


def test_a_card_that_needs_its_indices_checked_is_not_trusted_in_flight_but_only_at_rest():
    def less_than_sure(halves):
        logits = shipped().card_classifier.run(halves)
        logits[:, labels.KIND_LOGITS] = [
            2.2 * shipped().card_classifier.temperature,
            0,
            -9,
            -9,
            -9,
        ]
        return logits

    (frame, seen), camera = sample("row"), Camera(card_classifier=less_than_sure)
    camera.film(cv2.resize(sample("bare-table")[0], frame.shape[1::-1]))
    assert (names(camera.film(frame)), camera.shown["index_detector"]) == ([None] * 4, 0)
    assert names(camera.film(frame)) == [each.card for each in seen]
    assert camera.shown["index_classifier"]
