"""Spreads and fans in a live show."""

import cmath
from dataclasses import replace

import numpy as np
import pytest

from fifthcard.app.show.commands import Key
from fifthcard.protocol import parse_cards
from fifthcard.vision.geometry import as_points
from fifthcard.vision.table import Doubt, Reading, Table
from sketch import LENGTH, WIDTH
from stall import CORNERS, Stall

ROW = parse_cards("9S 6C 4H 10D")


class Spreading(Stall):
    """Shows one spread, whose first card is the lowest."""

    def __init__(self, step=0.2, degrees=0, held=False, **setup):
        super().__init__(**setup)
        self.step, self.degrees, self.held = step, degrees, held
        self.order, self.sway, self.strip, self.unread = list(ROW), 0, False, set()
        self.back_at = None

    def _outline(self, place):
        turn = cmath.rect(1, np.radians(self.degrees * place))
        sway = self.sway * WIDTH * np.sin(3 * self.now)
        return as_points([(corner - 40j) * turn + self.step * WIDTH * place + sway for corner in CORNERS])

    def _table(self):
        cards = [
            Reading(
                self._outline(place), card, 0.99, None, held=self.held, lies_on=frozenset(self.order[:place])
            )
            for place, card in enumerate(self.order)
            if card not in self.unread
        ]
        strips = [Reading(self._outline(1.5), None, 0.0, Doubt.COVERED)] * self.strip
        backs = [] if self.back_at is None else [Reading(self._outline(self.back_at), None, 1.0, None)]
        return Table(tuple(cards), tuple(strips), tuple(backs))

    def _things(self):
        outlines = {card: place for place, card in enumerate(self.order)} | {"back": self.back_at}
        things = (
            (name, complex(*self._outline(place).mean(axis=0)))
            for name, place in outlines.items()
            if place is not None
        )
        return frozenset([*things, *[("hand", 0.7j * LENGTH)] * self.held, *[("strip", 0j)] * self.strip])


def test_the_jitter_of_an_estimated_outline_is_no_movement():
    class Jittery(Spreading):
        def _outline(self, place):
            jumps = place == 1 and int(5 * self.now) % 2
            return super()._outline(place) + np.float32([0, 0.15 * WIDTH * jumps])

    assert Jittery().wait(1.2) == ["announce QS"]


@pytest.mark.parametrize(
    ("spread", "wait"),
    [({}, 0.8), ({"step": 0, "degrees": 15, "held": True}, 1.6), ({"held": True}, 3.2)],
    ids=["on the table", "a fan in a hand", "straight, under a hand"],
)
def test_what_a_hand_is_on_must_be_steady_for_longer(spread, wait):
    stall = Spreading(**spread)
    assert stall.wait(wait - 0.1) == []
    assert stall.wait(0.3) == ["announce QS"]
    assert stall.wait(5) == []


def test_a_spread_that_is_let_go_waits_only_the_settle_time():
    stall = Spreading()
    stall.order = []
    stall.wait(2)
    stall.order, stall.held = list(ROW), True
    stall.wait(1)
    stall.held = False
    assert stall.wait(0.7) == []
    assert stall.wait(0.2) == ["announce QS"]


@pytest.mark.parametrize(("sway", "said"), [(0.1, ["announce QS"]), (0.8, [])])
def test_a_fan_may_sway_but_not_be_waved_about(sway, said):
    stall = Spreading(step=0, degrees=15, held=True)
    stall.sway = sway
    assert stall.wait(5) == said


def test_a_strip_amid_a_spread_blocks_it():
    stall = Spreading()
    stall.strip = True
    assert stall.wait(3) == ["refuse doubtful-card"]
    assert "spread the cards wider" in stall.status
    stall.strip = False
    assert stall.wait() == ["announce QS"]


def test_a_card_that_goes_unread_is_not_replaced_by_its_neighbours():
    stall = Spreading()
    assert stall.wait() == ["announce QS"]
    laid = {each.card: each.laid_at for each in stall.game.table.cards}
    stall.unread = {ROW[1]}
    stall.wait(1)
    stall.unread = set()
    assert (stall.wait(), {each.card: each.laid_at for each in stall.game.table.cards}) == ([], laid)


@pytest.mark.parametrize("step", [0.2, -0.2])
def test_the_lowest_card_is_one_sign_of_the_first_end_and_the_cue_card_the_other(step):
    stall = Spreading(step=step, start="auto", cue="card")
    assert stall.wait() == ["ready"]
    stall.back_at = 3 + 1.5 / abs(step)
    assert stall.wait() == ["announce QS"]


@pytest.mark.parametrize("is_hand_read", [True, False])
def test_a_fan_in_a_hand_has_no_fifth_place(is_hand_read):
    stall = Spreading(step=0, degrees=15, held=is_hand_read, cue="card")
    stall.wait(3)
    stall.put("back", 1.2)
    back, table, things = stall._reading(stall.prop("back")), stall._table, stall._things
    stall._table = lambda: replace(table(), backs=(back,))
    stall._things = lambda: things() | {("back", stall.prop("back").at)}
    assert (stall.wait(5), "The fan is ready" in stall.status) == ([], True)
    assert stall.press(Key.CUE) == ["announce QS"]


def test_a_question_lapses_when_two_cards_of_a_tight_spread_change_places():
    stall = Spreading(start="auto", cue=True)
    stall.order = []
    stall.wait(4)
    stall.order = list(ROW)
    assert stall.wait() + stall.press(Key.CUE) == ["ready", "refuse which-end"]
    stall.order[1:3] = ROW[2], ROW[1]
    assert stall.wait() + stall.press(Key.FIRST_IS_ONE) == ["ready"]


def test_a_file_whose_spread_begins_on_the_right_is_asked_about():
    assert Spreading(step=-0.2, start=None).wait() == ["refuse which-end"]
