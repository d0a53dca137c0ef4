"""Real video: a dealer with a large-print deck that has no pips, and cards that make no row."""

import cv2
import pytest

from fifthcard.app import api
from helpers import SHARED, json_lines, needs_shared

CLIPS = SHARED / "clips"
STILL_REFUSED = {"9C"}
"""Its tail is straight, as in none of the fonts that training draws with."""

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


@pytest.mark.parametrize("name", ["dealer-1.mp4", "dealer-2.mp4"])
def test_the_cards_at_rest_are_read(name):
    moments = list(moments_at_rest(name))
    assert len(moments) >= 3
    missed = []
    for frame, cards in moments:
        read = [str(seen.card) for seen in api.read(frame).cards if seen.card]
        assert read == [card for card in cards if card in read]
        missed += {*cards} - {*read} - STILL_REFUSED
    # One seven stands at the threshold in one frame, and falls either side of it with the build of OpenCV.
    assert len(missed) <= 1


def test_a_cluster_is_refused_once():
    events = [event for event in api.watch(CLIPS / "cluster.mp4") if event.event in ("announce", "refuse")]
    assert [(event.event, event.refusal) for event in events] == [("refuse", "not-a-row")]
