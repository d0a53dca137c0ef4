"""Real video: a dealer with a large-print deck that has no pips, and cards that make no row."""

import cv2
import pytest

from fifthcard.app import api
from helpers import SHARED, json_lines, needs_shared

CLIPS = SHARED / "clips"

pytestmark = needs_shared


def moments_at_rest(name):
    """The last frame of each span in which no hand is on the cards, with those cards."""
    (label,) = [each for each in json_lines((CLIPS / "clips.jsonl").read_text()) if each["file"] == name]
    video = cv2.VideoCapture(str(CLIPS / name))
    for span in label["spans"]:
        if span["cards"] and not span["hand_on_cards"]:
            while video.grab() and video.get(cv2.CAP_PROP_POS_MSEC) < 1000 * span["to"]:
                pass
            yield video.retrieve()[1], span["cards"]


def test_the_cards_at_rest_are_read():
    moments = [*moments_at_rest("dealer-1.mp4"), *moments_at_rest("dealer-2.mp4")]
    assert len(moments) == 8
    missed = []
    for frame, cards in moments:
        read = [str(seen.card) for seen in api.read(frame).cards if seen.card]
        assert read == [card for card in cards if card in read]
        missed += {*cards} - {*read}
    # Each of two sevens is refused in one frame.
    assert len(missed) <= 2


def test_a_cluster_is_refused_once():
    events = [event for event in api.watch(CLIPS / "cluster.mp4") if event.event in ("announce", "refuse")]
    assert [(event.event, event.refusal) for event in events] == [("refuse", "not-a-row")]


def test_one_by_one_nothing_in_a_room_passes_for_a_card():
    assert list(api.watch(CLIPS / "room.mp4", one_by_one=True)) == []


@pytest.mark.parametrize("name", ["pan-over-a-deck.mp4", "deck-spread-by-hand.mp4"])
def test_a_whole_deck_face_up_names_nothing(name):
    assert "announce" not in [event.event for event in api.watch(CLIPS / name)]
