"""The functions for programs that embed fifthcard."""

import io
from contextlib import closing
from itertools import count

import cv2
import numpy as np
import pytest
from PIL import Image

from fifthcard import protocol
from fifthcard.app import api
from fifthcard.vision.sources.video import open_video
from helpers import ONE_ROUND, SAMPLES, fifthcard
from phone import alone, sample

ROW = SAMPLES / "row.jpg"
FIRST_FOUR = 0.02, 0.1, 0.78, 0.9


def kinds(events):
    return [f"{event.event} {event.hidden or ''}".strip() for event in events]


def feed(show, name, first_s, last_s):
    return [event for at in np.arange(first_s, last_s, 0.1) for event in show.feed(sample(name), at)]


@pytest.mark.parametrize("origin", [0, -500, 1.8e9])
def test_a_show_that_is_fed_one_buffer_by_any_clock_agrees_with_watch(origin):
    show, buffer, events = api.Show(), np.empty((540, 960, 3), np.uint8), []
    for frame in open_video(ONE_ROUND):
        buffer[:] = frame.picture_bgr
        events += show.feed(buffer, origin + frame.at)
    watched = list(api.watch(ONE_ROUND, start="auto", cue="card"))
    assert kinds(events) == kinds(watched) == ["ready", "announce QS", "reveal", "clear"]
    assert [event.at - origin for event in events] == pytest.approx([event.at for event in watched], abs=0.15)


def test_a_show_obeys_each_command():
    show = api.Show(cue=True, start="left", region=FIRST_FOUR)
    assert kinds(feed(show, "five-cards", 0, 2)) == ["ready"]
    assert "ready" in show.status
    assert kinds(show.cue() + show.repeat()) == ["announce QS", "repeat QS"]
    assert [event.correct for event in show.celebrate()] == [True]
    assert kinds(show.new_round() + show.enter("JC 8D 10S 2H")) == ["clear", "ready"]
    assert kinds(feed(show, "bare-table", 2, 3) + show.cue()) == ["announce 2C"]
    assert [event.start for event in api.Show(start="left").reverse()] == ["right"]
    with pytest.raises(protocol.RefusedError, match="twice"):
        show.enter("JC JC 10S 2H")


def test_by_default_a_show_waits_for_the_cue_card_and_asks_which_end_is_first():
    show = api.Show()
    assert (kinds(feed(show, "row", 0, 3)), show.choose_first("9S")) == (["ready"], [])
    (asked,) = feed(show, "row-and-cue-card", 3, 6)
    assert (asked.refusal, asked.to_json()["ends"]) == ("which-end", ["9S", "10D"])
    assert "choose_first" in asked.message == show.status
    with pytest.raises(ValueError, match="Give 9S or 10D"):
        show.choose_first("6C")
    assert kinds(show.cue() + show.choose_first(asked.ends[0])) == ["announce QS"]


def test_the_earlier_defaults_can_be_asked_for():
    assert kinds(feed(api.Show(start="left", cue=False), "row", 0, 2)) == ["announce QS"]


def test_one_by_one_the_back_of_the_fifth_is_the_cue_and_a_card_can_be_taken_back():
    show, clock = api.Show(one_by_one=True), count(0, 0.1)

    def shown(cards):
        pictures = [picture for card in cards.split() for picture in [alone(card)] * 9]
        events = [event for picture in pictures for event in show.feed(picture, next(clock))]
        return [kind for kind in kinds(events) if kind.startswith(("announce", "refuse"))]

    assert shown("9S 6C 4H QS") == []
    show.take_back()
    assert shown("10D") == []
    assert shown("back") == ["announce QS"]


def test_watch_needs_no_cue_for_a_file_but_does_for_a_camera(phone):
    assert kinds(api.watch(ONE_ROUND)) == ["announce QS", "reveal", "clear"]
    phone.show(sample("row"))
    with closing(api.watch(phone.url)) as events:
        assert next(events).event == "ready"
        phone.show(sample("row-and-cue-card"))
        assert 'start="left" for the nine of spades' in next(events).message


def test_a_cue_before_the_first_frame_waits_for_the_row_by_any_clock():
    show = api.Show(cue=True, start="left")
    assert kinds(show.cue() + feed(show, "row", 5000, 5002)) == ["announce QS"]


@pytest.mark.parametrize("mode", ["bytes", "RGB", "RGBA", "P"])
def test_bytes_and_pillow_images_are_read(mode):
    picture = ROW.read_bytes() if mode == "bytes" else Image.open(ROW).convert(mode)
    assert api.read(picture).message == "The queen of spades"


def test_a_shows_outlines_are_in_the_pixels_of_a_frame_that_it_had_to_reduce():
    large, show = Image.open(SAMPLES / "row.jpg").resize((4000, 2250)), api.Show()
    for at in (0, 0.1):
        show.feed(large, at)
    seen, read = ([each.corners for each in cards] for cards in (show.state.cards, api.read(large).cards))
    assert np.allclose(sorted(seen), sorted(read), atol=5)


def test_a_pillow_image_is_turned_upright_and_left_as_it_was():
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    Image.open(ROW).rotate(90, expand=True).save(file, "JPEG", exif=exif, quality=95)
    picture = Image.open(file)
    assert api.read(picture).message == "The queen of spades"
    assert (picture.size, picture.getexif()[0x0112]) == ((540, 960), 6)


def test_damaged_bytes_and_images_are_refused_as_files_are():
    for damaged in (b"", b"words", ROW.read_bytes()[:9000], Image.open(SAMPLES / "cut-off.jpg")):
        assert api.read(damaged).refusal == "unreadable-file"


@pytest.mark.parametrize("zoom", [1, 4])
def test_a_region_keeps_the_corners_of_the_whole_picture(zoom):
    jpeg = cv2.imencode(".jpg", cv2.resize(sample("five-cards"), None, fx=zoom, fy=zoom))[1].tobytes()
    whole, part = api.read(jpeg), api.read(jpeg, region=np.float32(FIRST_FOUR))
    assert (whole.refusal, str(part.hidden)) == ("too-many-cards", "QS")
    for one, other in zip(whole.cards, part.cards, strict=False):
        assert np.mean(one.corners, axis=0) == pytest.approx(np.mean(other.corners, axis=0), abs=3 * zoom)


@pytest.mark.parametrize(
    "wrong",
    [
        {"method": "kleber"},
        {"method": protocol.Kleber},
        {"method": ""},
        {"start": "middle"},
        {"cards": ["playing"]},
        {"region": "0,0,1"},
        {"region": 0.5},
        {"region": (False, False, True, True)},
        {"region": (0, 0, 640, 480)},
        {"region": (0, 0, 1, float("nan"))},
    ],
    ids=str,
)
def test_a_wrong_choice_raises_a_value_error_at_once(wrong):
    for call in (api.Show, lambda **more: api.read(ROW, **more), lambda **more: api.watch(ONE_ROUND, **more)):
        with pytest.raises(ValueError, match=r"Give|is not one of|four numbers"):
            call(**wrong)


def test_any_other_wrong_argument_does_too():
    show = api.Show()
    show.feed(sample("row"), 5)
    for call, remedy in [
        (lambda: api.Show(settle="soon"), "seconds"),
        (lambda: api.Show(cue="maybe"), "In cue: .* is not one of"),
        (lambda: api.watch(sample("row")), "use a Show"),
        (lambda: api.speak("QS"), "Give a Verdict"),
        (lambda: show.feed(None, 6), "BGR"),
        (lambda: show.feed(b"words", 6), "not a picture"),
        (lambda: show.feed(sample("row"), None), "Give seconds"),
        (lambda: show.feed(sample("row"), 4), "went back"),
        (lambda: show.enter(None), "not a card"),
        (lambda: protocol.decode("9S 6C 4H 10D", "kleber"), "such as Kleber"),
        (lambda: protocol.encode("9S 6C 4H 10D QS", protocol.Berlekamp(), coin=["H"]), "H or T"),
        (lambda: protocol.decode(b"9S 6C 4H 10D"), "not a card"),
        (lambda: protocol.Cheney("chased"), "Convention.named"),
        (lambda: protocol.Kleber(deck="124"), "whole number"),
        (lambda: protocol.Kleber(number_from=None), "numbered from"),
        (lambda: protocol.Convention(suits=None), "order of suits"),
        (lambda: protocol.Convention(table=6), "table needs"),
        (lambda: protocol.Convention.named(["chased"]), "Choose from"),
    ]:
        with pytest.raises(ValueError, match=remedy):
            call()


def fed(show, name, seconds=2):
    return [event for tick in range(10 * seconds) for event in show.feed(sample(name), tick / 10)]


def test_a_show_gives_what_it_sees_and_lacks_in_pixels_of_the_whole_frame():
    show = api.Show(start="left", region=(0.05, 0.2, 1, 1))
    assert (show.state.phase, show.state.cards, show.state.missing) == (
        "waiting",
        (),
        api.Missing("row", "cards"),
    )
    (ready,) = fed(show, "row")
    state, photo = show.state, api.read(sample("row"))
    assert ready.row == state.row == tuple(seen.card for seen in photo.cards)
    assert (ready.hidden, state.phase, state.missing) == (None, "ready", api.Missing("cue", "cue-card"))
    centres = [[np.mean(seen.corners, axis=0) for seen in each.cards] for each in (state, photo)]
    assert np.allclose(*centres, atol=4)
    assert np.mean(state.fifth_places, axis=1)[0][0] > centres[0][-1][0]
    show.cue()
    assert (show.state.phase, show.state.missing) == ("announced", None)


def test_a_show_plays_the_assistant_and_speaks_the_acts_words(tmp_path):
    (advice,) = fed(api.Show(play="assistant"), "five-cards")
    assert (advice.event, len(advice.row)) == ("advise", 4)
    (french,) = fed(api.Show(start="left", cue=False, language="fr"), "row")
    assert french.message == "La dame de pique"
    fifthcard("act", tmp_path / "mine.toml", "--language", "es")
    assert "picas" in next(api.watch(SAMPLES / "one-round.mp4", act=tmp_path / "mine.toml")).message


@pytest.mark.parametrize("options", [{"play": "both"}, {"language": "xx"}, {"act": "gone.toml"}, {"act": []}])
def test_a_wrong_part_language_or_act_is_a_value_error(options):
    with pytest.raises(ValueError):
        api.Show(**options)
