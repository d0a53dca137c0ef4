import pytest

from fifthcard.app.config.setup import Setup
from fifthcard.app.show.rounds import Rounds
from fifthcard.protocol import RefusedError, parse_cards
from tables import reading, table

ROW, SWAPPED, OTHER = "9S 6C 4H 10D", "9S 4H 6C 10D", "JC 8D 10S 2H"


class Show:
    """Plays tables at ten frames a second. Each call returns what was said, in brief."""

    def __init__(self, **setup):
        self.rounds, self.frame, self.events = Rounds(Setup(**setup)), 0, []

    def _brief(self, events):
        self.events += events
        return [
            " ".join(
                str(part) for part in (each.event, each.hidden, each.card, each.refusal, each.hint) if part
            )
            for each in events
        ]

    def still(self, cards, seconds=2.0, moved=False, dark=False, **fields):
        events = []
        for _ in range(round(seconds * 10)):
            self.frame += 1
            events += self.rounds.see(table(cards, **fields), moved, self.frame / 10, dark)
        return self._brief(events)

    def moving(self, cards, seconds=0.3, **fields):
        return self.still(cards, seconds, moved=True, **fields)

    def lay(self, cards, seconds=2.0, **fields):
        return self.moving(cards, **fields) + self.still(cards, seconds, **fields)

    def press(self, key, *arguments):
        return self._brief(getattr(self.rounds, key)(*arguments, self.frame / 10))


@pytest.mark.parametrize("settle", [0.3, 0.8, 2.0])
def test_a_row_is_announced_once_just_after_it_settles(settle):
    show = Show(settle=settle)
    assert show.lay(ROW, 10) == ["announce QS"]
    assert settle - 1e-6 <= show.events[0].at - 0.3 <= settle + 0.3


def test_nothing_is_said_while_cards_are_laid_and_rearranged():
    show = Show()
    assert show.lay("9S") + show.lay("9S 4H 6C") + show.lay(SWAPPED, 0.6) + show.moving(SWAPPED, 3) == []
    assert show.lay(ROW) == ["announce QS"]


def test_a_row_that_appears_with_no_movement_seen_still_has_to_settle():
    show = Show()
    assert show.still("") + show.still(ROW, 0.7) == []
    assert show.still(ROW, 0.4) == ["announce QS"]


def test_a_hand_that_hides_most_of_a_card_is_waited_for_unless_it_is_off_the_row():
    assert Show().lay("9S 6C 4H", 5, scraps=(reading("?", 225, touched=True),)) == []
    assert Show().lay(ROW, scraps=(reading("?", 100, 150, touched=True),)) == ["announce QS"]


def test_a_hand_that_rests_on_the_row_holds_the_answer():
    show = Show()
    assert show.lay(ROW, 5, touched=True) + show.still(ROW, 0.7) == []
    assert show.still(ROW, 0.6) == ["announce QS"]


@pytest.mark.parametrize("bad", ["9S 6C 5H 10D", "9S ? 4H 10D", "", "9S 6C 4H 10D 3C"])
@pytest.mark.parametrize("good_frames_before", range(8))
def test_one_bad_frame_neither_changes_nor_restarts_the_answer(bad, good_frames_before):
    show = Show()
    said = (
        show.lay(ROW, good_frames_before / 10)
        + show.still(bad, 0.1)
        + show.still(ROW, (7 - good_frames_before) / 10)
    )
    assert said == ["announce QS"]


def test_a_card_read_now_one_way_and_now_another_is_doubted():
    show = Show()
    said = show.moving(ROW)
    for _ in range(10):
        said += show.still(ROW, 0.2) + show.still("9S 6C 5H 10D", 0.1)
    assert said == ["refuse doubtful-card"]


def test_hands_nudges_and_darkness_do_not_announce_it_again():
    show = Show()
    show.lay(ROW)
    assert (
        show.moving("- - - 10D", 1) + show.lay(ROW) + show.lay(ROW, shift=40) + show.lay("9S ? ? ?", shift=40)
        == []
    )
    assert show.lay("", 4, dark=True) + show.lay(ROW, shift=40) == []


def test_only_the_same_four_in_a_new_order_are_announced_again():
    show = Show()
    assert show.lay(ROW) + show.lay("9S 6C 4H KD") + show.lay(SWAPPED) + show.lay(ROW) == [
        "announce QS",
        "announce 10S",
        "announce QS",
    ]


@pytest.mark.parametrize(
    ("card", "correct", "reversed_fits"), [("QS", True, False), ("3C", False, False), ("JD", False, True)]
)
def test_a_reveal_is_judged(card, correct, reversed_fits):
    show = Show()
    assert show.lay(ROW) + show.lay(f"{ROW} {card}", 5) == ["announce QS", f"reveal {card}"]
    assert show.events[-1].correct is correct
    assert ("other end" in show.events[-1].message) == reversed_fits


def test_picking_up_after_a_reveal_is_silent_until_the_round_ends():
    show = Show()
    show.lay(ROW)
    show.lay(f"{ROW} QS")
    assert show.lay("- 6C 4H 10D QS") + show.lay(SWAPPED) + show.lay("- - - 10D") == []
    assert show.lay("") + show.lay(ROW) == ["clear", "announce QS"]


def test_a_new_row_ends_the_old_round_even_with_no_empty_table_between():
    show = Show()
    show.lay(ROW)
    assert show.lay("JC 8D 9S 2H") == ["clear", "announce 2C"]


def test_marks_on_the_bare_table_do_not_keep_a_round_open():
    show = Show()
    show.lay(ROW)
    assert show.lay("", scraps=(reading("?", 0),)) == ["clear"]


def test_a_face_up_pile_neither_prolongs_its_round_nor_joins_the_next():
    show, pile = Show(), [reading("6C", 300)]
    show.lay(ROW)
    assert show.lay("", extra=pile) == ["clear"]
    assert show.lay("- JC 8D 10S", extra=pile) == []
    assert show.lay(OTHER, extra=pile) == ["announce 2C"]
    assert show.lay("", extra=pile) == ["clear"]


def test_the_key_ends_a_round_whose_cards_still_lie_there():
    show = Show()
    show.lay(ROW)
    show.lay(f"{ROW} QS")
    assert show.press("new_round") + show.still(f"{ROW} QS") + show.lay("- 6C 4H 10D QS") + show.lay("") == [
        "clear"
    ]
    assert show.lay(OTHER) == ["announce 2C"]


def test_after_the_key_the_same_four_may_be_laid_afresh():
    show = Show()
    show.lay(ROW)
    assert show.press("new_round") + show.still(ROW) + show.lay(SWAPPED) == ["clear", "announce 10S"]


def test_five_cards_face_up_are_a_peek_until_the_next_round():
    show = Show()
    assert show.lay(f"{ROW} QS") + show.lay(ROW, 5) == ["refuse peeked"]
    assert show.lay("") + show.lay(OTHER) == ["clear", "announce 2C"]


def test_a_cue_overrules_a_peek():
    show = Show()
    show.lay(f"{ROW} QS")
    show.lay(ROW)
    assert show.press("cue") + show.lay(f"{ROW} QS") == ["announce QS", "reveal QS"]


def test_a_refusal_is_given_once_and_never_for_too_few_cards():
    show = Show()
    assert show.lay("9S 6C", 5) + show.lay("9S 6C ? 10D", 5) + show.lay("9S 6C ? 10D") == [
        "refuse doubtful-card"
    ]
    assert show.lay(ROW) == ["announce QS"]


def test_a_hint_is_spoken_once_after_three_seconds_stuck():
    show = Show(hints=True)
    assert show.lay("9S 6C ? 10D", 3.6) == ["refuse doubtful-card"]
    assert show.still("9S 6C ? 10D", 9) == ["hint hint-glare"]


def test_the_cue_owns_the_timing_and_a_double_press_counts_once():
    show = Show(cue=True)
    assert show.lay(ROW, 9) + show.lay(ROW) == ["ready"]
    assert show.events[0].hidden is None
    assert show.press("cue") + show.moving(SWAPPED, 0.2) + show.press("cue") + show.still(SWAPPED) == [
        "announce QS",
        "ready",
    ]


def test_a_cue_names_only_the_row_now_settled():
    show = Show(cue=True)
    show.lay(SWAPPED)
    assert show.moving(SWAPPED) + show.press("cue") + show.lay(ROW) == ["announce QS"]


def test_an_early_cue_lapses():
    show = Show(cue=True)
    assert show.press("cue") + show.still("", 2.5) + show.lay(ROW) == ["ready"]


def test_repeat_and_reverse():
    show = Show()
    assert show.press("repeat") + show.lay(ROW) + show.press("repeat") == ["announce QS", "repeat QS"]
    assert show.press("reverse") == ["reverse", "announce JD"]


def test_a_lost_camera_is_reported_once_and_withdraws_a_ready_row():
    show = Show(cue=True)
    show.lay(ROW)
    assert show.press("lose_camera", "Gone.") + show.press("lose_camera", "Gone.") + show.press("cue") == [
        "camera-lost"
    ]
    show.frame += 50
    assert show.still(ROW) == ["camera-back"]
    assert show.press("cue") == ["announce QS"]


def test_a_row_entered_by_hand_plays_like_one_seen():
    show = Show(cue=True)
    show.press("lose_camera", "Gone.")
    with pytest.raises(RefusedError):
        show.press("enter", parse_cards("9S 9S 4H 10D"))
    assert show.press("enter", parse_cards(ROW)) + show.press("cue") == ["ready", "announce QS"]
    assert show.still(ROW) + show.lay(f"{ROW} QS") + show.lay("") == ["camera-back", "reveal QS", "clear"]


def test_the_camera_does_not_overrule_a_correction():
    show = Show()
    show.lay(SWAPPED)
    assert show.press("enter", parse_cards(ROW)) + show.lay(SWAPPED) == ["announce QS"]


def test_an_experiment_answers_swaps_even_after_a_reveal():
    show = Show(cue=True)
    show.lay(ROW)
    show.press("cue")
    show.lay(f"{ROW} QS")
    show.rounds.experimenting = True
    assert show.lay(f"{SWAPPED} QS") + show.lay(f"{ROW} QS") == ["announce 10S", "announce QS"]
