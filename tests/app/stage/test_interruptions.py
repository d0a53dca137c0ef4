"""The camera is lost, or the stage started again, in every phase of a round."""

import pytest

from phone import sample, swapped, with_the_fifth

ROW = ["9S", "6C", "4H", "10D"]
CUE, BUILD_UP, IN_TURN, COACH = (
    ["--cue"],
    ["--build-up-on-cue"],
    ["--one-by-one", "--cue"],
    ["--play", "coach"],
)


def named(hall):
    return hall.show("row").ask("cue")


def called(hall):
    return hall.show("five-cards").show("row", 4)


# The flags; how the phase is reached; its scene and hidden card; and how the round ends, with its last clip.
PHASES = {
    "laying": (CUE, lambda hall: hall.show("three-cards"), "laying", None, named, "QS"),
    "ready": (CUE, lambda hall: hall.show("row"), "thinking", None, named, "QS"),
    "typed": (CUE, lambda hall: hall.ask("enter", row=ROW), "thinking", None, named, "QS"),
    "named": (CUE, named, "named", "QS", lambda hall: hall.show("five-cards"), "fanfare"),
    "swapped": (CUE, lambda hall: named(hall).show(swapped(sample("row"))), "named", "QS", None, None),
    "peeking": (
        CUE,
        lambda hall: named(hall).ask("peek").show(swapped(sample("row"))),
        *("named", "10S", None, None),
    ),
    "swept": (
        CUE,
        lambda hall: named(hall).show("bare-table", 3),
        *("invite", None, lambda hall: hall.ask("celebrate"), "fanfare"),
    ),
    "revealed": (CUE, lambda hall: named(hall).show("five-cards"), "celebrate", "QS", None, None),
    "missed": (
        [],
        lambda hall: hall.show(swapped(sample("row"))).show(with_the_fifth(swapped(sample("row"))), 2.5),
        *("mishap", None, None, None),
    ),
    "ended": (CUE, lambda hall: named(hall).ask("new-round"), "invite", None, None, None),
    "peeked": (CUE, lambda hall: hall.show("five-cards"), "mishap", None, None, None),
    "building up": (BUILD_UP, lambda hall: hall.show("row").ask("cue"), "build-up", None, named, "QS"),
    "counting": (
        IN_TURN,
        lambda hall: hall.show_in_turn("9S 6C"),
        *("laying", None, lambda hall: hall.show_in_turn("4H 10D").ask("cue"), "QS"),
    ),
    "advised": (
        COACH,
        lambda hall: hall.show("five-cards"),
        *("advice", "QS", lambda hall: hall.show("row", 4), "coach-call"),
    ),
    "called": (COACH, called, "laid", None, lambda hall: hall.ask("cue"), "coach-suit"),
    "coaching": (
        COACH,
        lambda hall: called(hall).ask("cue"),
        *("laid", None, lambda hall: hall.ask("cue"), "coach-distance"),
    ),
}


@pytest.mark.parametrize("phase", PHASES)
def test_the_audience_notices_nothing_and_the_round_goes_on(hall, phase):
    flags, reach, scene, hidden, go_on, last_clip = PHASES[phase]

    def as_shown():
        return {
            name: hall.audience[name] for name in ("scene", "cards", "hidden", "panel", "words")
        }, hall.tally

    reach(hall.start(*flags))
    before, picture, heard = as_shown(), hall.picture, len(hall.heard)
    assert (hall.audience["scene"], hall.audience["hidden"]) == (scene, hidden)
    hall.show(None, 3)
    assert as_shown() == before, "while the camera is lost"
    hall.start(*flags).wait(0.3)
    assert as_shown() == before, "after a restart with no camera"
    hall.show(picture, 2)
    assert as_shown() == before, "when the camera is back"
    hall.start(*flags).wait(2)
    assert as_shown() == before, "after a restart"
    # The clue is said again, since the restart may have cut it short.
    assert hall.heard[heard:] == ["build-up-S"] * 2 * (scene == "build-up")
    if go_on:
        assert go_on(hall).heard[-1] == last_clip


def test_a_cue_with_no_picture_is_not_met_with_silence(hall):
    hall.start("--cue").show("row").show(None, 3).ask("cue")
    assert (hall.heard, hall.audience["cards"]) == (["mishap-unclear"], ROW)
    assert hall.ask("enter", row=ROW).ask("cue").heard[-1] == "QS"


@pytest.mark.parametrize("comes_back", [False, True])
def test_a_celebration_does_not_stay_up_over_an_empty_table(hall, comes_back):
    hall.start().show(None).ask("enter", row=ROW).ask("celebrate")
    assert hall.audience["scene"] == "celebrate"
    assert hall.show("bare-table" if comes_back else None, 8).audience["scene"] == "invite"


def test_a_build_up_that_goes_by_itself_is_spoken_to_its_end_after_a_restart(hall):
    hall.start("--build-up").show("row", 1.3)
    hall.is_heard = False
    hall.start("--build-up").wait(7)
    assert (hall.heard, hall.audience["hidden"]) == (["build-up-black"], None)
    hall.is_heard = True
    assert (hall.wait(7).heard[-2:], hall.audience["hidden"]) == (["build-up-S", "QS"], "QS")


def test_an_unfinished_build_up_gives_way_to_the_next_row(hall):
    hall.start("--cue", "--build-up-on-cue").show("row").ask("cue").show("bare-table", 3).show("row-on-wood")
    assert hall.audience["scene"] == "thinking"
    assert hall.ask("cue").ask("cue").ask("cue").heard[1:] == ["build-up-black", "build-up-C", "2C"]


def test_mute_outlasts_a_restart(hall):
    assert hall.start().ask("mute").start().show("row").heard == []
