"""Reading from the index, on spreads rendered from the cards of a sample."""

import math
from functools import cache

import cv2
import numpy as np
import pytest

from fifthcard.app import api
from fifthcard.models import labels
from fifthcard.models.networks import load_models
from fifthcard.vision.crops import Pyramid, beside_index
from fifthcard.vision.geometry import Place, to_picture
from fifthcard.vision.pictures import load_picture
from fifthcard.vision.reader import PlayingCardReader
from fifthcard.vision.tracking.track import JITTER
from helpers import SAMPLES
from networks import models_with
from training.render.camera import add_noise
from training.render.chance import Chance
from training.render.paint import Shadow, card_corners, lay

PIXELS_PER_MM = 3.2


def sample(name):
    return load_picture(SAMPLES / f"{name}.jpg").frame_bgr


@cache
def faces(name):
    frame = sample(name)
    return [Pyramid(frame).crop(np.array(seen.corners), (250, 350)) for seen in api.read(frame).cards]


def in_pixels(outline_mm):
    return outline_mm * PIXELS_PER_MM + np.float32((480, 360))


def ribbon(*places_mm):
    return [in_pixels(card_corners((x, 0.5 * (-1) ** number), 0)) for number, x in enumerate(places_mm)]


def fan(*turns):
    centres = [(45 * math.sin(math.radians(turn)), 45 - 45 * math.cos(math.radians(turn))) for turn in turns]
    return [in_pixels(card_corners(centre, turn)) for centre, turn in zip(centres, turns, strict=True)]


def picture(outlines, pictures=None):
    frame = cv2.resize(sample("bare-table"), (1280, 720))
    for outline, face in zip(outlines, pictures or faces("row"), strict=True):
        lay(frame, face, outline, Shadow(0.4, (-1, 1), 1.2))
    return frame


def with_a_fifth(place):
    row = faces("row")
    return [*row[:place], faces("row-on-wood")[0], *row[place:]]


SPREADS = {"tight": ribbon(0, 14, 28, 42), "loose": ribbon(0, 30, 65, 95), "fan": fan(-24, -8, 8, 24)}


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("name", SPREADS)
def test_a_spread_sends_what_its_row_sends(name, mirrored):
    frame = picture(SPREADS[name])
    verdict = api.read(cv2.flip(frame, 1) if mirrored else frame)
    assert (verdict.message, verdict.mirrored) == (api.read(sample("row")).message, mirrored)


@pytest.mark.parametrize("name", SPREADS)
def test_the_estimated_outlines_are_true_and_steady(name):
    frames = [add_noise(picture(SPREADS[name]), 3, Chance(seed)) for seed in range(5)]
    seen = [[Place.of(np.array(card.corners)) for card in api.read(frame).cards] for frame in frames]
    for true, places in zip(map(Place.of, SPREADS[name]), zip(*seen, strict=True), strict=True):
        for place in places:
            assert abs(place.centre - true.centre) < 0.15 * true.width
            assert place.width == pytest.approx(true.width, rel=0.15)
        # The tracker forgives one stray frame.
        usual = complex(*np.median([(place.centre.real, place.centre.imag) for place in places], axis=0))
        assert sum(abs(place.centre - usual) > JITTER * true.width for place in places) <= 1


@pytest.mark.parametrize(
    ("outlines", "hidden"),
    [(ribbon(0, 5, 23, 41, 59), 0), (ribbon(0, 18, 23, 41, 59), 1), (fan(-30, -14, 2, 5, 21), 2)],
)
def test_a_strip_too_narrow_for_its_index_blocks_the_answer(outlines, hidden):
    verdict = api.read(picture(outlines, with_a_fifth(hidden)))
    assert verdict.hidden is None
    assert "spread the cards wider" in verdict.message or "5 cards are face up" in verdict.message


@pytest.mark.parametrize("index_px", [20, 40])
def test_a_strip_is_as_wide_to_the_gap_classifier_however_large_the_print(index_px):
    region = beside_index(np.float32([[50, 10], [50, 10 + index_px]]), False, 88)
    assert np.ptp(region, axis=0) == pytest.approx((39.6, 59), abs=0.1)


@pytest.mark.parametrize("hidden", range(4))
def test_a_thin_strip_in_a_large_print_spread_blocks_the_answer(hidden):
    row, steps = faces("row-jumbo"), [22, 22, 22]
    places = np.cumsum([0, *steps[:hidden], 2.5, *steps[hidden:]])
    assert api.read(picture(ribbon(0, 22, 44, 66), row)).hidden == api.read(sample("row-jumbo")).hidden
    assert api.read(picture(ribbon(*places), [*row[:hidden], row[hidden - 1], *row[hidden:]])).hidden is None


@pytest.mark.parametrize("hidden", range(4))
def test_a_card_whose_index_is_covered_blocks_the_answer(hidden):
    outlines = ribbon(0, 16, 32, 48, 64)
    frame = picture(outlines, with_a_fifth(hidden))
    thumb = to_picture(np.array([[0.11, 0.14]]), outlines[hidden])[0].astype(int).tolist()
    cv2.ellipse(frame, thumb, (20, 45), 0, 0, 360, (130, 160, 215), -1)
    assert api.read(frame).hidden is None


def test_a_card_that_shows_only_its_edge_in_the_picture_is_read_but_no_card_is_named():
    verdict = api.read(picture(ribbon(-100, -32, 36, 104))[:, :765])
    assert [seen.card for seen in verdict.cards] == [seen.card for seen in api.read(sample("row")).cards]
    assert verdict.message == "Card 4 is cut off: move it into the picture."


def test_a_card_at_the_edge_of_the_picture_does_not_matter_off_the_rows_line():
    stray = in_pixels(card_corners((150, 122), 0))
    frame = picture([*ribbon(-100, -32, 36, 104), stray], with_a_fifth(4))
    assert len([each for each in PlayingCardReader().read(frame).cards if each.card]) == 5
    assert api.read(frame).message == "The queen of spades"


def test_a_card_whose_index_is_wiped_out_blocks_an_uneven_spread():
    pictures = with_a_fifth(3)
    pictures[3] = np.full_like(pictures[3], np.median(pictures[3], axis=(0, 1)))
    assert api.read(picture(ribbon(0, 28, 56, 74, 101), pictures)).hidden is None


@pytest.mark.parametrize("name", ["row", "row-touching", "row-with-a-back", "backs", "bare-table"])
def test_a_plain_row_pays_nothing(name):
    def never(_):
        raise AssertionError("The index detector ran.")

    PlayingCardReader(models_with(index_detector=never)).read(sample(name))


def test_the_indices_overrule_a_whole_card_that_is_trusted_but_wrong():
    classifier = load_models().card_classifier

    def one_too_low(pictures):
        rows = classifier.run(pictures)
        for ranks in rows[:, labels.RANK_LOGITS]:
            best, ranks[:] = ranks.argmax(), -20
            ranks[best], ranks[best - 1] = 0, 4.5
        return rows

    row = [seen.card for seen in api.read(sample("row")).cards]
    table = PlayingCardReader(models_with(card_classifier=one_too_low)).read(
        picture(ribbon(-100, -32, 36, 104))
    )
    assert {each.card for each in table.cards} == set(row)


@pytest.mark.parametrize("step_mm", [7.5, 10])
@pytest.mark.parametrize("place", [0, 2])
def test_two_indices_that_make_one_peak_are_both_read(place, step_mm):
    def blurring(pictures):
        maps = load_models().index_detector.run(pictures)
        maps[0, labels.INDEX] = cv2.blur(cv2.dilate(maps[0, labels.INDEX], np.ones((1, 5))), (5, 1))
        return maps

    steps = [20, 20, 20]
    frame = picture(ribbon(*np.cumsum([0, *steps[:place], step_mm, *steps[place:]])), with_a_fifth(place))
    table = PlayingCardReader(models_with(index_detector=blurring)).read(frame)
    assert len({each.guess for each in table.cards}) == 5


def test_a_jokers_index_with_no_card_beside_it_names_nothing():
    models, frame = load_models(), picture(ribbon(0, 18, 36), faces("row")[:3])

    def all_jokers(pictures):
        rows = models.index_classifier.run(pictures)
        kinds = rows[:, labels.KIND_LOGITS]
        kinds[kinds.argmax(axis=1) == labels.Kind.FACE, labels.Kind.JOKER] = 50
        return rows

    def nothing_whole(pictures):
        rows = models.card_classifier.run(pictures)
        rows[:, labels.RANK_LOGITS] = 0
        return rows

    def named(**networks):
        table = PlayingCardReader(models_with(card_classifier=nothing_whole, **networks)).read(frame)
        return [each.card for each in table.cards if each.card]

    assert len(named()) == 3
    assert named(index_classifier=all_jokers) == []


@pytest.mark.parametrize("outlines", [SPREADS["loose"], ribbon(-100, -32, 36, 104)])
def test_a_card_that_is_nearly_read_is_listed_as_doubtful(outlines):
    """Even beside a card that only its index names, and off any line of trusted cards."""
    models = load_models()
    first, thresholds = api.read(sample("row")).cards[0].card, models.index_classifier
    margin = thresholds.temperature * math.log(thresholds.likely / (1 - thresholds.likely)) + 0.15

    def unsure_of_all_but_the_first(network):
        def run(pictures):
            rows = network.run(pictures)
            for ranks in rows[:, labels.RANK_LOGITS]:
                if (best := ranks.argmax()) != first.rank - 1:
                    ranks[best - 1] = ranks[best] - margin
            return rows

        return run

    def unsure_of_all(pictures):
        rows = unsure_of_all_but_the_first(models.card_classifier)(pictures)
        rows[:, first.rank] = np.maximum(rows[:, first.rank], rows[:, first.rank - 1] - margin)
        return rows

    unsure = models_with(
        card_classifier=unsure_of_all, index_classifier=unsure_of_all_but_the_first(models.index_classifier)
    )
    cards = PlayingCardReader(unsure).read(picture(outlines)).cards
    assert [each.card for each in cards if each.card] == [first]
    assert {each.guess for each in cards} == {seen.card for seen in api.read(sample("row")).cards}
