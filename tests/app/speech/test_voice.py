import time
from types import SimpleNamespace

import miniaudio
import numpy as np
import pytest

from fifthcard.app.act.loading import LANGUAGES, SHIPPED, shipped_act
from fifthcard.app.act.sounds import samples_of
from fifthcard.app.speech import voice
from fifthcard.app.speech.lines import FANFARE, NUMBER_WORDS, naming_clips, script
from fifthcard.protocol import DECK, Joker, parse_card

ENGLISH = shipped_act()
LINES = script(ENGLISH) | NUMBER_WORDS | {FANFARE: ""}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_line_has_an_audible_clip_and_no_clip_is_spare(language):
    clips = list((SHIPPED / language).iterdir())
    assert {clip.stem for clip in clips} == set(LINES if language == "en" else script(ENGLISH))
    assert shipped_act(language).clips.keys() == LINES.keys()
    for clip in clips:
        samples = np.array(samples_of(clip))
        assert 0.2 < len(samples) / voice.SAMPLE_RATE < 6, clip
        assert np.abs(samples).max() > 10_000, clip


def test_every_answer_can_be_said_and_sounds_like_no_other():
    phrases = {
        tuple(naming_clips(card, coin))
        for card in (*DECK, Joker.BLACK, Joker.RED, *range(1100))
        for coin in (None, "H", "T")
    }
    assert len(phrases) == 3 * 1154
    assert {clip for phrase in phrases for clip in phrase} <= set(LINES)
    assert (
        " ".join(LINES[clip] for clip in naming_clips(parse_card("QS"), "T"))
        == "Your card is the queen of spades And the coin shows tails."
    )
    assert naming_clips(123, None)[2:] == ["number-1", "hundred", "number-20", "number-3"]


def test_with_no_sound_device_it_says_so_once(monkeypatch, caplog):
    monkeypatch.setattr(voice, "open_speaker", lambda: None)
    with voice.Voice(ENGLISH) as silent:
        silent.say(["QS"])
        silent.say(["2C"])
    assert caplog.text.count("No sound device") == 1


@pytest.mark.parametrize("interrupt", [False, True])
def test_phrases_are_queued_for_the_device_and_not_waited_for(monkeypatch, interrupt):
    class Speaker:
        def start(self, feed):
            Speaker.feed = feed

    monkeypatch.setattr(voice, "open_speaker", Speaker)
    speaking = voice.Voice(ENGLISH)
    speaking.say(["QS"])
    speaking.say(["2C"], interrupt)
    first, second = (samples_of(ENGLISH.clips[card]) for card in ("QS", "2C"))
    expected = second if interrupt else first + second
    assert Speaker.feed.send(len(expected)).tolist() == [*expected]


def test_a_real_playback_device_takes_the_whole_phrase(monkeypatch):
    monkeypatch.setattr(
        voice,
        "open_speaker",
        lambda: miniaudio.PlaybackDevice(
            nchannels=1, sample_rate=voice.SAMPLE_RATE, backends=[miniaudio.Backend.NULL]
        ),
    )
    with voice.Voice(ENGLISH) as speaking:
        speaking.say(["number-2"])
        deadline = time.monotonic() + 30
        while speaking._waiting and time.monotonic() < deadline:
            time.sleep(0.05)
        assert not speaking._waiting


def test_between_phrases_a_speaker_is_kept_awake_by_a_hum_that_is_too_faint_to_hear(monkeypatch):
    fed = []
    monkeypatch.setattr(voice, "open_speaker", lambda: SimpleNamespace(start=fed.append))
    voice.Voice(ENGLISH).say([])
    assert 0 < np.abs(fed[0].send(voice.SAMPLE_RATE)).max() < 33  # 60 dB below the loudest
