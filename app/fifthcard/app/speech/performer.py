"""Plays a show to an audience: gives it frames and keys, paces a build-up, and chooses what is said."""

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
from fifthcard.app.speech.lines import FANFARE, card_clips, clip_of, naming_clips
from fifthcard.app.words.events import Event, call_line, prompt_line, worded
from fifthcard.app.words.status import BY_KEY
from fifthcard.protocol import Trick
from fifthcard.vision.sources.frames import Frame, Gap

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


class Performer:
    def __init__(self, engine: Engine, act: Act, how_to_answer: str = BY_KEY) -> None:
        """A mishap that the show was resumed in has been spoken of already."""
        self.engine, self.act, self.how_to_answer = engine, act, how_to_answer
        self.clue: Clue | None = None
        """The last to be said, while its build-up goes on."""
        self.told: Trick | None = None
        """What a build-up has just ended in."""
        self.is_heard = not self.show.game.is_building_up
        """A build-up that the show was resumed in waits until someone is listening."""
        self._events: list[Event] = []
        self._speech: list[Speech] = []
        self._stepped_at, self._due_at = -inf, inf
        self._mishap, self._mishap_at = self.show.mishap, self.show.at

    @property
    def show(self) -> ShowState:
        return self.engine.state

    @property
    def has_news(self) -> bool:
        return bool(self._events or self._speech)

    def take_news(self) -> tuple[list[Event], list[Speech]]:
        """What has happened, and what is to be said, since this was last called."""
        news = self._events, self._speech
        self._events, self._speech = [], []
        return news

    def watch(self, item: Frame | Gap) -> None:
        self._present(self.engine.step(item))

    def press(self, key: Command) -> None:
        """The show obeys it, unless it is for a build-up or a mishap's line."""
        self.is_heard = True
        show, happened = self.show, list[ShowEvent]()
        if show.game.is_building_up and key in (Key.CUE, Key.REPEAT, Key.CELEBRATE):
            self.clue = None if key is Key.REPEAT else self.clue
            is_a_step = key is Key.CUE and show.setup.build_up == "cue"
            if is_a_step and show.at - self._stepped_at >= DOUBLE_PRESS_S:
                self._due_at = min(self._due_at, show.at)
        elif key is Key.REPEAT and show.mishap:
            self._mishap = None
        else:
            self._mishap = None if key is Key.CUE and show.mishap == "unclear" else self._mishap
            happened = self.engine.obey(key)
        if happened and key in (Key.NEW_ROUND, Key.TAKE_BACK):
            self.break_off()
        self._present(happened)

    def finish(self) -> None:
        """Names the card at once, if it was being built up to."""
        if build_up := build_up_of(self.show.game):
            self._name_card(build_up.trick)

    def break_off(self) -> None:
        """The answer has been withdrawn, or the show paused, so it is not spoken to its end."""
        self.clue, self.told, self._speech = None, None, [Speech([])]

    def _present(self, happened: list[ShowEvent]) -> list[Event]:
        show = self.show
        self._events += (events := worded(happened, show, self.act, self.how_to_answer))
        for event in events:
            if clips := self._clips_for(event):
                self._speech.append(Speech(clips, after_a_beat=event.event in ("announce", "experiment")))
        has_moved_on = any(each.event not in ("clear", "camera-lost", "camera-back") for each in events)
        if has_moved_on or show.at - self._stepped_at >= LINGERS_S:
            self.told = None
        if (build_up := build_up_of(show.game)) is None:
            self.clue = None
        elif self.is_heard:
            self._build_up(build_up)
        if show.mishap:
            if show.mishap != self._mishap or show.at - self._mishap_at > SAME_MISHAP_S:
                self._speech.append(Speech([clip_of(f"mishaps.{show.mishap}")]))
            self._mishap, self._mishap_at = show.mishap, show.at
        return events

    def _clips_for(self, event: Event) -> list[str]:
        game = self.show.game
        match event.event:
            case "announce" | "hint" if game.is_building_up:
                return []
            case "announce" | "repeat" | "experiment" if event.hidden is not None:
                return naming_clips(event.hidden, event.coin)
            case "laid" | "repeat":
                return [clip_of(call_line(game.setup))]
            case "reveal" if event.correct and game.last:
                trick = game.last.answer.trick
                return [*card_clips(trick.hidden, trick.coin), FANFARE] if self.clue else [FANFARE]
            case "hint" if event.hint and not self.show.mishap:
                return [event.hint]
            case "coach" if coaching := coaching_of(game):
                lines = f"coach.{coaching.step.text.line.partition('.')[2]}", prompt_line(coaching)
                return [clip for clip in map(clip_of, lines) if clip in self.act.clips]
        return []

    def _build_up(self, build_up: BuildUp) -> None:
        """The show knows which clue it has reached. This says that clue, and times the next."""
        show = self.show
        if build_up.clue != self.clue:
            self.clue, self.told = build_up.clue, None
            self._stepped_at, self._due_at = show.at, inf
            self._speech.append(Speech([clip_of(build_up.clue.line)]))
        if show.setup.build_up != "cue":
            clip = self.act.clips[clip_of(build_up.clue.line)]
            self._due_at = self._stepped_at + seconds_of(clip) + PAUSE_S
        is_held = build_up.is_last and is_being_put_right(show.game)
        if show.at >= self._due_at + (LONGEST_HOLD_S if is_held else 0):
            self.engine.obey(Key.NEXT_CLUE)
            if following := build_up_of(self.show.game):
                self._build_up(following)
            else:
                self._name_card(build_up.trick)

    def _name_card(self, trick: Trick) -> None:
        clips = naming_clips if self.show.at - self._stepped_at > LONG_SILENCE_S else card_clips
        self.clue, self.told, self._stepped_at = None, trick, self.show.at
        self._speech.append(Speech(clips(trick.hidden, trick.coin)))
