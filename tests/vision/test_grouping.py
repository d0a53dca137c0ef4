"""How indices are sorted into cards, on indices made up without a picture. One pixel is a millimetre."""

from dataclasses import replace

import numpy as np
import pytest

from fifthcard.models import labels
from fifthcard.models.networks import load_models
from fifthcard.protocol import parse_card
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import box
from fifthcard.vision.index.classify import Index
from fifthcard.vision.index.gaps import covered_cards
from fifthcard.vision.index.group import group_indices
from fifthcard.vision.table import Reading
from networks import models_with
from training import outputs

WIDTH, LENGTH = 63, 88


def index(name, left, *, at_the_foot=False, on_the_right=False, confidence=0.995, runner_up=None):
    """Of an upright card whose left edge is there. At its foot, the right is the picture's left."""
    down, inwards = -1 if at_the_foot else 1, -1 if on_the_right else 1
    card, logits = parse_card(name), np.zeros(outputs.INDEX_CLASSIFIER_OUTPUTS)
    for each in filter(None, (card, runner_up and parse_card(runner_up))):
        logits[labels.RANK_LOGITS][each.rank - 1] = logits[labels.SUIT_LOGITS][
            labels.SUITS.index(each.suit)
        ] = 9
    corner = complex(left + WIDTH * (at_the_foot != on_the_right), LENGTH * at_the_foot)
    return Index(
        middle=corner + down * complex(6 * inwards, 13),
        down=down * 19j,
        is_centred=True,
        logits=logits,
        guess=card,
        confidence=confidence,
        is_trusted=confidence > 0.99,
        no_index=0,
        mirrored=-5,
        on_the_right=on_the_right,
        corner=corner,
        card_width=down * complex(WIDTH),
        card_length=down * complex(0, LENGTH),
    )


def grouped(indices, wholes=()):
    return group_indices(indices, wholes, set(), load_models().index_classifier)


def centres(cards):
    return {str(card.guess): round(card.place.centre.real) for card in cards if card.is_trusted}


def test_an_illegible_mark_does_not_move_a_card_that_it_is_taken_for():
    half_a_pip = index("AS", 40, at_the_foot=True, on_the_right=True, confidence=0.02)
    assert centres(grouped([index("AS", 0.5), half_a_pip])) == {"AS": 32}


def test_an_outline_that_runs_round_two_cards_gives_way_to_the_indices():
    too_wide = Reading(box(-25, 0, 78.5, LENGTH), parse_card("2C"), 0.999, None)
    indices = [index("2C", 15.5), index("2C", 15.5, at_the_foot=True), index("2D", 0.5)]
    assert centres(grouped(indices, [too_wide])) == {"2D": 32, "2C": 47}


def test_a_true_outline_is_kept():
    true = Reading(box(15, 0, 78, LENGTH), parse_card("2C"), 0.999, None)
    assert grouped([index("2C", 15), index("2D", 0)], [true])[0].whole is true


@pytest.mark.parametrize(("has_another", "trusted"), [(True, {"6S", "JC"}), (False, set())])
def test_an_index_in_another_cards_corner_disputes_it_only_if_it_has_no_card(has_another, trusted):
    indices = [index("6S", 0), index("JC", 3, at_the_foot=True, on_the_right=True)]
    assert set(centres(grouped(indices + [index("JC", 14)] * has_another))) == trusted


@pytest.mark.parametrize(("runner_up", "trusted"), [("7H", {"7H"}), ("2S", set())])
def test_an_index_short_of_trust_disputes_a_card_that_it_cannot_be_a_misreading_of(runner_up, trusted):
    whole = Reading(box(0, 0, WIDTH, LENGTH), parse_card("7H"), 0.999, None)
    assert set(centres(grouped([index("2H", -4, confidence=0.85, runner_up=runner_up)], [whole]))) == trusted


@pytest.mark.parametrize(("times_as_tall", "trusted"), [(1, set()), (2, {"10H"})])
def test_pips_that_are_taken_for_an_outsize_index_dispute_no_card(times_as_tall, trusted):
    pips = index("7H", 0, at_the_foot=True, confidence=0.85)
    cards = grouped([index("10H", 0), replace(pips, down=pips.down * times_as_tall)])
    assert set(centres(cards)) == trusted


@pytest.mark.parametrize("on_the_right", [False, True])
def test_the_corner_of_a_card_is_put_outside_its_index(on_the_right):
    unsure = replace(true := index("KS", 0), corner=true.middle + complex(1, -13))
    outwards = (unsure.on_side(on_the_right).corner - true.middle).real * (1 if on_the_right else -1)
    assert outwards == pytest.approx(4.75)


@pytest.mark.parametrize(("shift", "is_the_same"), [(7j, True), (3, True), (6, False), (12j, False)])
def test_a_mark_that_has_slipped_down_an_index_is_that_index(shift, is_the_same):
    true = index("9C", 0)
    assert true.coincides(replace(true, middle=true.middle + shift)) == is_the_same


def is_blocked(cards):
    sees_nothing = models_with(gap_classifier=lambda pictures: np.full((len(pictures), 1), -9.0))
    blank = Pyramid(np.zeros((LENGTH, 2 * WIDTH, 3), np.uint8))
    return bool(covered_cards(sees_nothing.gap_classifier, blank, cards))


@pytest.mark.parametrize(("error", "blocked"), [(0, False), (25, True)])
def test_outlines_in_another_order_than_their_indices_block_the_answer(error, blocked):
    first, second = index("KS", 0), index("AS", 14)
    assert is_blocked(grouped([replace(first, corner=first.corner + error), second])) == blocked


def test_outlines_that_are_out_of_order_only_at_their_far_ends_block_the_answer():
    first, second = index("KS", 0), index("AS", 14)
    assert is_blocked(grouped([replace(first, card_length=first.card_length + 45), second]))


@pytest.mark.parametrize(("at_the_foot", "blocked"), [(False, False), (True, True)])
def test_a_gap_that_has_no_index_to_look_beside_blocks_the_answer(at_the_foot, blocked):
    assert is_blocked(grouped([index("KS", 0), index("AS", 36, at_the_foot=at_the_foot)])) == blocked
