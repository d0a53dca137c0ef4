"""The order of overlapping cards, on tables made up without a picture."""

import math
import random
from dataclasses import replace

import numpy as np
import pytest

from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.photos import judge
from fifthcard.protocol import DECK, parse_card
from fifthcard.vision.geometry import box, transform, turned
from fifthcard.vision.table import Doubt, Reading, Table
from training.render.camera import perspective
from training.render.paint import card_corners

ROW = [parse_card(name) for name in ("9S", "6C", "4H", "10D")]
SENT = "The queen of spades"


def ribbon(across, down=0, degrees=0):
    return [card_corners((across * place, down * place), degrees) for place in range(4)]


def fan(degrees, count=4, below=35):
    turns = [degrees * (place - (count - 1) / 2) for place in range(count)]
    return [
        card_corners((below * math.sin(math.radians(turn)), -below * math.cos(math.radians(turn))), turn)
        for turn in turns
    ]


def verdict(outlines, start="left", cards=ROW, **fields):
    """A whole card may be outlined from either end, and the cards come in any order."""
    chance = random.Random(len(outlines))
    seen = [
        Reading(turned(outline, chance.choice((0, 2))), card, 0.999, None)
        for outline, card in zip(outlines, cards, strict=True)
    ]
    return judge(Table(tuple(chance.sample(seen, len(seen))), **fields), Setup(), start)


@pytest.mark.parametrize(
    "outlines", [ribbon(10), ribbon(35), ribbon(15, -15), ribbon(22, 0, 90), fan(9), fan(35, below=15)]
)
def test_a_spread_keeps_its_order_from_any_viewpoint(outlines):
    chance = random.Random(1)
    for _ in range(40):
        view = perspective(chance.uniform(0, 40), chance.uniform(0, 360), chance.uniform(-5, 5), 600)
        assert verdict([transform(outline, view) for outline in outlines]).message == SENT


def test_a_wide_fan_is_ordered_round_its_arc():
    hand = list(DECK)[:13]
    assert [seen.card for seen in verdict(fan(14, 13), cards=hand).cards] == hand


def test_a_spread_obeys_the_start_and_the_mirror():
    assert verdict(fan(12)[::-1], "right").message == SENT
    assert verdict(fan(12)[::-1], mirrored=True).message == SENT
    assert verdict(ribbon(0, 25), "top").message == SENT
    assert "start to top" in verdict(ribbon(0, 25)).message


@pytest.mark.parametrize(
    "poses",
    [
        [(0, 0, 0), (1, 0, 0), (15, 0, 0), (30, 0, 0)],
        [(0, 0, 0), (12, 45, 0), (24, 0, 0), (36, 45, 0)],
        [(0, 0, 0), (25, 0, 0), (0, 30, 0), (25, 30, 0)],
        [(0, -40, 0), (40, 0, 90), (0, 40, 0), (-40, 0, 90)],
        [(0, 0, -30), (1, 0, -10), (2, 0, 10), (3, 0, 30)],
        [(0, 0, 0), (15, 0, 0), (130, 0, 0), (145, 0, 0)],
    ],
)
def test_a_heap_has_no_order(poses):
    assert verdict([card_corners((x, y), degrees) for x, y, degrees in poses]).refusal == "not-a-row"


@pytest.mark.parametrize("degrees", [20, -20])
def test_cards_fanned_about_their_middles_are_listed_from_the_lowest_but_name_no_card(degrees):
    seen = [
        Reading(
            card_corners((place % 2, 0), degrees * place), card, 0.999, None, lies_on=frozenset(ROW[:place])
        )
        for place, card in enumerate(ROW)
    ]
    refused = judge(Table(tuple(seen[::-1])), Setup(), "left")
    assert ([each.card for each in refused.cards], refused.refusal) == (ROW, "not-a-row")


def test_any_strip_of_face_at_a_spread_blocks_the_answer():
    strip = Reading(box(-10, -95, 10, -80), None, 0.0, Doubt.COVERED)
    assert "spread the cards wider" in verdict(fan(12), fragments=(strip,)).message
    far_off = replace(strip, corners=strip.corners - np.float32((0, 150)))
    assert verdict(fan(12), fragments=(far_off,)).message == SENT


@pytest.mark.parametrize("outlines", [fan(12), fan(-12), ribbon(-20), ribbon(0, 25)])
def test_with_no_start_given_the_lowest_card_is_first(outlines):
    seen = [
        Reading(outline, card, 0.999, None, lies_on=frozenset(ROW[:place]))
        for place, (outline, card) in enumerate(zip(outlines, ROW, strict=True))
    ]
    assert judge(Table(tuple(seen[::-1])), Setup(), "auto").message == SENT


def test_a_spread_with_no_lowest_card_starts_on_the_left():
    assert verdict(ribbon(20), "auto").message == SENT
