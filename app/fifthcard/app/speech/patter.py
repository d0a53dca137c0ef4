"""What is said as a show goes on: each event's line, the build-up to an answer, and a line for a mishap."""

from math import inf
from typing import NamedTuple

from fifthcard.app.act.act import Act
from fifthcard.app.act.sounds import seconds_of
from fifthcard.app.show.commands import Command, Key
from fifthcard.app.show.engine import DOUBLE_PRESS_S, Engine
from fifthcard.app.show.events import ShowEvent
from fifthcard.app.show.slips import is_being_put_right
from fifthcard.app.show.state import ShowState
from fifthcard.app.show.telling import BuildUp, Clue, build_up_of, coaching_of
from fifthcard.app.speech.lines import card_clips, clip_of, clips_for, naming_clips
from fifthcard.app.words.events import Event, call_line, prompt_line
from fifthcard.protocol import Trick

PAUSE_S = 1.3
"""After each clue."""
LONGEST_HOLD_S = 5.0
"""For a row that is being put right when its card is due."""
LONG_SILENCE_S = 10.0
"""A speaker may have gone to sleep by then, and would swallow the rank."""
LINGERS_S = 6.0
"""The end of a build-up stays for this long, even if the cards have been swept up."""
SAME_MISHAP_S = 8.0
"""A mishap that comes back this soon is not spoken of again."""


class Speech(NamedTuple):
    clips: list[str]
    """With none, the voice only falls silent."""
    after_a_beat: bool = False


class Patter:
    """The show knows how far a build-up has got. This says each clue, and times the next."""

    def __init__(self, show: ShowState) -> None:
        """A mishap that the show was resumed in has been spoken of already. A build-up waits for `wake`."""
        self.clue: Clue | None = None
        """The last to be said, while its build-up goes on."""
        self.told: Trick | None = None
        """What a build-up has just ended in."""
        self._speech: list[Speech] = []
        self._stepped_at, self._due_at = -inf, inf
        self._is_awake = not show.game.is_building_up
        self._mishap, self._mishap_at = show.mishap, show.at

    def wake(self) -> None:
        """Someone is listening."""
        self._is_awake = True

    def take_speech(self) -> list[Speech]:
        speech, self._speech = self._speech, []
        return speech

    def follow(self, events: list[Event], engine: Engine, act: Act) -> None:
        """After every frame and every key."""
        for event in events:
            self._hear(event, engine.state, act)
        if (build_up := build_up_of(engine.state.game)) is None:
            self.clue = None
        elif self._is_awake and self._is_step_due(build_up, engine.state, act):
            self._step(build_up, engine)
        if engine.state.at - self._stepped_at >= LINGERS_S:
            self.told = None
        self._mind_mishap(engine.state)

    def press(self, key: Command, engine: Engine) -> list[ShowEvent]:
        """The show obeys it, unless it is for a build-up or a mishap's line."""
        self.wake()
        show = engine.state
        if show.game.is_building_up and key in (Key.CUE, Key.REPEAT, Key.CELEBRATE):
            self.clue = None if key is Key.REPEAT else self.clue
            if (
                key is Key.CUE
                and show.setup.build_up == "cue"
                and show.at - self._stepped_at >= DOUBLE_PRESS_S
            ):
                self._due_at = min(self._due_at, show.at)
            return []
        if (key is Key.REPEAT and show.mishap) or (key is Key.CUE and show.mishap == "unclear"):
            self._mishap = None
        happened = [] if key is Key.REPEAT and show.mishap else engine.obey(key)
        if happened and key in (Key.NEW_ROUND, Key.TAKE_BACK):
            self.drop()
        return happened

    def finish(self, show: ShowState) -> None:
        """Names the card at once, if it was being built up to."""
        if build_up := build_up_of(show.game):
            self._tell(build_up.trick, show.at)

    def drop(self) -> None:
        """The answer has been withdrawn, or the show paused, so it is not spoken to its end."""
        self.clue, self.told, self._speech = None, None, [Speech([])]

    def _say(self, clue: Clue, at: float) -> None:
        self.clue, self.told, self._stepped_at, self._due_at = clue, None, at, inf
        self._speech.append(Speech([clip_of(clue.line)]))

    def _tell(self, trick: Trick, at: float) -> None:
        clips = naming_clips if at - self._stepped_at > LONG_SILENCE_S else card_clips
        self.clue, self.told, self._stepped_at = None, trick, at
        self._speech.append(Speech(clips(trick.hidden, trick.coin)))

    def _is_step_due(self, build_up: BuildUp, show: ShowState, act: Act) -> bool:
        if build_up.clue != self.clue:
            self._say(build_up.clue, show.at)
        if show.setup.build_up != "cue":
            self._due_at = self._stepped_at + seconds_of(act.clips[clip_of(build_up.clue.line)]) + PAUSE_S
        is_held = build_up.is_last and is_being_put_right(show.game)
        return show.at >= self._due_at + LONGEST_HOLD_S * is_held

    def _step(self, build_up: BuildUp, engine: Engine) -> None:
        engine.obey(Key.NEXT_CLUE)
        if following := build_up_of(engine.state.game):
            self._say(following.clue, engine.state.at)
        else:
            self._tell(build_up.trick, engine.state.at)

    def _hear(self, event: Event, show: ShowState, act: Act) -> None:
        clips, is_building_up = clips_for(event), show.game.is_building_up
        match event.event:
            case "announce" | "hint" if is_building_up:
                return
            case "hint" if show.mishap:
                return
            case "reveal" if self.clue and event.correct and show.game.last:
                trick = show.game.last.answer.trick
                clips = [*card_clips(trick.hidden, trick.coin), *clips]
            case "laid" | "repeat" if event.hidden is None:
                clips = [clip_of(call_line(show.setup))]
            case "coach" if coaching := coaching_of(show.game):
                own = f"coach.{coaching.step.text.line.partition('.')[2]}"
                clips = [
                    clip for line in (own, prompt_line(coaching)) if (clip := clip_of(line)) in act.clips
                ]
        if event.event not in ("clear", "camera-lost", "camera-back"):
            self.told = None
        if clips:
            self._speech.append(Speech(clips, after_a_beat=event.event in ("announce", "experiment")))

    def _mind_mishap(self, show: ShowState) -> None:
        if show.mishap is None:
            return
        if show.mishap != self._mishap or show.at - self._mishap_at > SAME_MISHAP_S:
            self._speech.append(Speech([clip_of(f"mishaps.{show.mishap}")]))
        self._mishap, self._mishap_at = show.mishap, show.at
