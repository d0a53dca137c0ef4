"""Seeded random rounds, and the proof that they would notice any of the five conditions going missing."""

from collections import Counter

import pytest

from crowd import Crowd
from fifthcard.app.show.proof import prove
from fifthcard.app.show.proof.direction import Direction
from fifthcard.app.show.proof.play import Play
from fifthcard.app.show.proof.row import End

SHOWS, SHOWS_A_TEST, ROUNDS_A_SHOW = 1000, 100, 10
FAULTS = "wrong", "twice", "stuck"


@pytest.mark.parametrize("first_seed", range(0, SHOWS, SHOWS_A_TEST))
def test_every_round_gets_one_answer_and_it_is_right(first_seed, thorough):
    seeds = range(first_seed, first_seed + (SHOWS_A_TEST if thorough else 2))
    shows = {seed: Crowd(seed).play(ROUNDS_A_SHOW) for seed in seeds}
    assert {seed: show for seed, show in shows.items() if any(show[fault] for fault in FAULTS)} == {}
    totals = sum(shows.values(), Counter())
    assert totals["rounds"] == ROUNDS_A_SHOW * len(seeds)
    # A show that only ever waited for the operator would name no wrong card either.
    assert totals["needed a key"] + totals["laid again"] <= totals["rounds"] / (15 if thorough else 5)


@pytest.mark.parametrize("seed", [355, 592])
def test_a_key_makes_no_slanting_row_across_two_lines_of_leftovers(seed):
    assert Crowd(seed).play(ROUNDS_A_SHOW)["wrong"] == 0


WITHOUT = {
    "the row": (Play, "leftover_in", lambda *_: None),
    "agreement": (prove, "lacks_agreement", lambda *_, **__: None),
    "hands off": (prove, "lacks_hands_off", lambda *_: None),
    "the cue": (prove, "cue_given", lambda *_: (None, None)),
    "which end is first": (Direction, "first_end", lambda self, row, *_: row.end_at(self.start) or End.ONE),
}


@pytest.mark.parametrize("condition", WITHOUT)
def test_without_any_one_condition_a_wrong_card_is_named(monkeypatch, condition):
    monkeypatch.setattr(*WITHOUT[condition])
    assert any(Crowd(seed).play(ROUNDS_A_SHOW)["wrong"] for seed in range(SHOWS_A_TEST))
