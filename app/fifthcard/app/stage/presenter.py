"""Keeps what the audience's page holds besides the round, and what is waiting to be said."""

from dataclasses import replace
from math import inf

from fifthcard.app.act.act import Act
from fifthcard.app.show.commands import Celebrate, Cue, Repeat, TurnBack
from fifthcard.app.show.engine import Engine
from fifthcard.app.show.phases import Named, Revealed
from fifthcard.app.show.state import ShowState
from fifthcard.app.speech.patter import Patter, Speech
from fifthcard.app.stage.state import Lesson, Presentation
from fifthcard.app.words.events import Event
from fifthcard.protocol.teaching.explaining import example_trick, explain, explain_mistake

STILL_CLICKING_S = 2.0


def _lesson(show: ShowState) -> Lesson:
    """Of the latest round whose card has been told. An example gives nothing away."""
    method = show.setup.method
    match show.game.last:
        case Revealed(answer, card) as round_ if not round_.is_right:
            return Lesson(tuple(explain_mistake(method, answer.trick, card)), is_example=False)
        case Named(answer) | Revealed(answer):
            return Lesson(tuple(explain(method, answer.trick)), is_example=False)
    return Lesson(
        tuple(explain(method, example_trick(method, show.setup.cards == "numbered"))), is_example=True
    )


class Presenter:
    def __init__(self, show: ShowState, muted: bool) -> None:
        self._state = Presentation(muted=muted)
        self._patter = Patter(show)
        self._clicked_at, self._mishap = -inf, show.mishap

    @property
    def state(self) -> Presentation:
        return replace(self._state, told=self._patter.told)

    def wake(self) -> None:
        self._patter.wake()

    def present(self, events: list[Event], engine: Engine, act: Act) -> bool:
        """Returns whether there is anything new to show or say."""
        before, show = (self._patter.clue, self._patter.told), engine.state
        self._patter.follow(events, engine, act)
        for event in events:
            is_an_answer = event.event in ("announce", "experiment")
            if is_an_answer and not show.game.is_building_up:
                self._state = replace(self._state, announcements=self._state.announcements + 1)
            if is_an_answer or event.event in ("advise", "laid", "count"):
                self.close_lesson()
        # All five cards may well be laid out to go with the explanation.
        if show.mishap not in (self._mishap, None, "too-many"):
            self.close_lesson()
        self._mishap = show.mishap
        return bool(events) or (self._patter.clue, self._patter.told) != before

    def take_speech(self) -> list[Speech]:
        speech = self._patter.take_speech()
        return [] if self._state.muted else speech

    def toggle_mute(self) -> None:
        self._state = replace(self._state, muted=not self._state.muted)

    def open_lesson(self, show: ShowState) -> None:
        self._state = replace(self._state, lesson=_lesson(show))

    def takes(self, key: Cue | Repeat | Celebrate | TurnBack, show: ShowState) -> bool:
        """Whether the key is for a build-up or the explanation, and not for the show."""
        if isinstance(key, TurnBack):
            self._turn_page(-1)
            return self._state.lesson is not None
        return self._patter.takes(key, show) or (isinstance(key, Cue) and self._takes_click(show))

    def _takes_click(self, show: ShowState) -> bool:
        """A clicker has only the one forward button. Clicks that run on past the last page are no cue."""
        if not self._state.lesson and show.at - self._clicked_at > STILL_CLICKING_S:
            return False
        self._clicked_at = show.at
        self._turn_page(1)
        return True

    def _turn_page(self, by: int) -> None:
        if lesson := self._state.lesson:
            place = max(lesson.place + by, 0)
            self._state = replace(
                self._state, lesson=replace(lesson, place=place) if place < len(lesson.steps) else None
            )

    def close_lesson(self) -> None:
        self._clicked_at = -inf
        self._state = replace(self._state, lesson=None)

    def clear(self) -> None:
        self.close_lesson()
        self._patter.drop()
