"""What is said as a show goes on: each event's line, the build-up to an answer, and a line for a mishap."""

from dataclasses import replace
from math import inf
from typing import NamedTuple

from fifthcard.app.act.act import Act
from fifthcard.app.act.sounds import seconds_of
from fifthcard.app.show.commands import Celebrate, Command, Cue, Repeat
from fifthcard.app.show.state import ShowState
from fifthcard.app.speech.build_up import BuildUp, clues_to
from fifthcard.app.speech.lines import card_clips, clip_of, clips_for
from fifthcard.app.words.events import Event
from fifthcard.protocol import Trick

PAUSE_S = 1.3
"""After each clue."""
DOUBLE_PRESS_S = 0.6
LINGERS_S = 6.0
"""The end of a build-up stays for this long, even if the cards have been swept up."""
SAME_MISHAP_S = 8.0
"""A mishap that comes back this soon is not spoken of again."""


class Speech(NamedTuple):
    clips: list[str]
    """With none, the voice only falls silent."""
    after_a_beat: bool = False


class Patter:
    def __init__(self, show: ShowState) -> None:
        """A mishap that the show was resumed in has been spoken of already."""
        self.build_up: BuildUp | None = None
        self._speech: list[Speech] = []
        self._stepped_at = -inf
        self._mishap, self._mishap_at = show.mishap, show.at

    @property
    def is_building_up(self) -> bool:
        return self.build_up is not None and self.build_up.clue is not None

    def take_speech(self) -> list[Speech]:
        speech, self._speech = self._speech, []
        return speech

    def follow(self, events: list[Event], show: ShowState, act: Act) -> None:
        """After every frame and every key, with the state that came of it."""
        for event in events:
            self._hear(event, show)
        self._mind_mishap(show)
        if self.build_up is None:
            return
        waited, clue = show.at - self._stepped_at, self.build_up.clue
        if clue is None:
            self.build_up = self.build_up if waited < LINGERS_S else None
        elif show.setup.build_up != "cue" and waited >= seconds_of(act.clips[clip_of(clue.line)]) + PAUSE_S:
            self._go_to(self.build_up.step + 1, show.at)

    def takes(self, key: Command, show: ShowState) -> bool:
        """Whether the key is for a build-up or a mishap's line, and not for the show."""
        if self.build_up is None or not self.is_building_up:
            if is_repeated := isinstance(key, Repeat) and show.mishap is not None:
                self._mishap = None
            return is_repeated
        if isinstance(key, Repeat):
            self._go_to(self.build_up.step, show.at)
        elif key == Cue() and show.setup.build_up == "cue" and show.at - self._stepped_at >= DOUBLE_PRESS_S:
            self._go_to(self.build_up.step + 1, show.at)
        return isinstance(key, Cue | Repeat | Celebrate)

    def finish(self, at: float) -> None:
        """Names the card at once, if it was being built up to."""
        if self.build_up and self.is_building_up:
            self._go_to(len(self.build_up.clues), at)

    def drop(self) -> None:
        """The answer has been withdrawn, so it is not spoken to its end."""
        self.build_up, self._speech = None, [Speech([])]

    def _go_to(self, step: int, at: float) -> None:
        assert self.build_up is not None
        self.build_up, self._stepped_at = replace(self.build_up, step=step), at
        clue, trick = self.build_up.clue, self.build_up.trick
        self._speech.append(Speech([clip_of(clue.line)] if clue else card_clips(trick.hidden, trick.coin)))

    def _hear(self, event: Event, show: ShowState) -> None:
        clips = clips_for(event)
        match event.event:
            case "announce" if show.setup.build_up and event.row is not None and event.hidden is not None:
                trick = Trick(event.row, event.hidden, event.coin)
                self.build_up = BuildUp(trick, clues_to(trick.hidden, show.setup.deck))
                return self._go_to(0, show.at)
            case "reveal" if self.build_up and self.is_building_up and event.correct:
                clips = [*card_clips(self.build_up.trick.hidden, self.build_up.trick.coin), *clips]
            case "hint" if show.mishap or self.is_building_up:
                return None
        # The cards may be swept up, or the camera lost, while the card is still being narrowed down.
        if event.event in ("announce", "reveal") or not (self.is_building_up or event.event == "clear"):
            self.build_up = None
        if clips:
            self._speech.append(Speech(clips, after_a_beat=event.event in ("announce", "experiment")))
        return None

    def _mind_mishap(self, show: ShowState) -> None:
        if show.mishap is None or self.is_building_up:
            return
        if show.mishap != self._mishap or show.at - self._mishap_at > SAME_MISHAP_S:
            self._speech.append(Speech([clip_of(f"mishaps.{show.mishap}")]))
        self._mishap, self._mishap_at = show.mishap, show.at
