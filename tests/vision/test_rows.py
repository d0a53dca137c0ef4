import random
from dataclasses import replace

import numpy as np
import pytest

from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.photos import judge
from fifthcard.vision.geometry import scaled, transform
from fifthcard.vision.table import Doubt, Reading, Table
from tables import reading, table
from training.render.camera import perspective

ROW = "9S 6C 4H 10D"


def verdict(seen, start="left"):
    return judge(seen, Setup(), start)


def test_a_crooked_row_keeps_its_order_from_any_viewpoint():
    chance = random.Random(4)
    for _ in range(300):
        view = perspective(chance.uniform(0, 65), chance.uniform(0, 360), chance.uniform(-15, 15), 600)
        cards = [
            reading(name, 75 * slot - 240, chance.uniform(-155, -135))
            for slot, name in enumerate(ROW.split())
        ]
        seen = [replace(card, corners=transform(card.corners, view)) for card in chance.sample(cards, 4)]
        assert verdict(Table(tuple(seen))).message == "The queen of spades"


def test_one_card_may_stand_half_a_length_out_of_line():
    places = (0, 0), (75, -44), (150, 0), (225, 0)
    cards = tuple(reading(name, *place) for name, place in zip(ROW.split(), places, strict=True))
    assert verdict(Table(cards)).message == "The queen of spades"


@pytest.mark.parametrize(
    "places",
    [
        [(0, 0), (75, 0), (0, 100), (75, 100)],
        [(0, 0), (75, 0), (150, 0), (225, 100)],
        [(0, 0), (75, 60), (150, 0), (225, 60)],
        [(0, 0), (8, 0), (150, 0), (225, 0)],
    ],
)
def test_other_shapes_are_not_rows(places):
    cards = tuple(reading(name, *place) for name, place in zip(ROW.split(), places, strict=True))
    assert verdict(Table(cards)).refusal == "not-a-row"


@pytest.mark.parametrize(("size", "listed"), [(1, 5), (0.5, 4)])
def test_a_card_sized_fragment_in_a_scatter_is_listed(size, listed):
    places = (0, 0), (75, 0), (0, 100), (75, 100)
    cards = tuple(reading(name, *place) for name, place in zip(ROW.split(), places, strict=True))
    fragment = Reading(scaled(reading("?", 150, 100).corners, size), doubt=Doubt.COVERED, is_fragment=True)
    assert len(verdict(Table(cards, (fragment,))).cards) == listed


def test_the_mirror_is_undone_before_the_start_is_applied():
    backwards = table("10D 4H 6C 9S")
    assert (
        verdict(backwards, "right").hidden
        == verdict(replace(backwards, mirrored=True)).hidden
        == verdict(table(ROW)).hidden
    )
    assert verdict(table(ROW, mirrored=True), "right").message == "The queen of spades"
    assert verdict(table(ROW, mirrored=None)).refusal == "doubtful-card"


def test_a_row_across_the_start_direction_points_to_the_flag():
    column = Table(tuple(replace(card, corners=np.fliplr(card.corners)[::-1]) for card in table(ROW).cards))
    assert "top or bottom" in verdict(column).message
    assert "left or right" in verdict(table(ROW), "bottom").message
    assert verdict(column, "top").message == "The queen of spades"


def test_an_unread_fragment_blocks_only_on_the_line_of_the_row():
    assert verdict(table(ROW, fragments=(reading("?", 300),))).message.startswith("Card 5 is in glare")
    assert verdict(table(ROW, fragments=(reading("?", 100, 110),))).message == "The queen of spades"


@pytest.mark.parametrize("cards", ["9S 6C 4H - 10D", "9S - - - 6C 4H 10D", "9S 6C - 4H 10D"])
def test_cards_that_lie_away_from_the_rest_make_no_row(cards):
    assert verdict(table(cards)).refusal == "not-a-row"


def test_a_row_may_be_wide_if_it_is_even_and_a_face_down_card_may_fill_a_gap():
    assert verdict(table("9S - 6C - 4H - 10D")).message == "The queen of spades"
    assert verdict(table("9S 6C - 4H 10D", backs=(reading("?", 150),))).hidden == verdict(table(ROW)).hidden
    assert verdict(table("9S 6C - 4H 10D", backs=(reading("?", 150, 100),))).refusal == "not-a-row"


def test_something_unread_blocks_four_trusted_cards_only_on_their_line():
    assert verdict(table(ROW, extra=[reading("?", 100, 110)])).message == "The queen of spades"
    assert verdict(table(f"{ROW} ?")).refusal == "too-many-cards"
    assert verdict(table(ROW, extra=[reading("KD", 100, 110)])).refusal == "too-many-cards"
    assert verdict(table("9S 6C ? 10D", extra=[reading("KD", 100, 110)])).refusal == "too-many-cards"
