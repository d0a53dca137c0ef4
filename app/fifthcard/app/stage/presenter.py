"""Keeps what the audience's page holds besides the round, and what is waiting to be said."""

from dataclasses import replace
from math import inf

from fifthcard.app.show.round import Named, Revealed
from fifthcard.app.show.state import ShowState
from fifthcard.app.speech.lines import clips_for
from fifthcard.app.stage.state import Lesson, Presentation
from fifthcard.app.words.events import Event
from fifthcard.protocol import Trick
from fifthcard.protocol.errors import FifthcardError
from fifthcard.protocol.explaining import example_trick, explain
from fifthcard.protocol.slips import check_row

STILL_CLICKING_S = 2.0


def _trick_held(show: ShowState) -> Trick | None:
    """After a wrong reveal, the five cards that were really there, as they should have been laid."""
    if not isinstance(round_ := show.round, Revealed):
        return round_.answer.trick if isinstance(round_, Named) else None
    named = round_.answer.trick
    try:
        correction = check_row(show.setup.method, named.row, round_.card)
    except FifthcardError:
        return None
    return correction.repaired if correction else named


class Presenter:
    def __init__(self, muted: bool) -> None:
        self.state = Presentation(muted=muted)
        self._speech: list[tuple[list[str], bool]] = []
        self._clicked_at = -inf

    def present(self, events: list[Event]) -> None:
        for event in events:
            is_an_answer = event.event in ("announce", "experiment")
            self.state = replace(self.state, announcements=self.state.announcements + is_an_answer)
            if is_an_answer or event.event in ("advise", "laid"):
                self.close_lesson()
            self.say(clips_for(event), after_a_beat=is_an_answer)

    def say(self, clips: list[str], after_a_beat: bool = False) -> None:
        if clips and not self.state.muted:
            self._speech.append((clips, after_a_beat))

    def take_speech(self) -> list[tuple[list[str], bool]]:
        speech, self._speech = self._speech, []
        return speech

    def toggle_mute(self) -> None:
        self.state = replace(self.state, muted=not self.state.muted)

    def open_lesson(self, show: ShowState) -> None:
        """Until a card has been named it teaches from an example, which gives nothing away."""
        method, held = show.setup.method, _trick_held(show)
        trick = held or example_trick(method, show.setup.cards == "numbered")
        self.state = replace(self.state, lesson=Lesson(trick, tuple(explain(method, trick)), held is None))

    def takes_click(self, at: float) -> bool:
        """A clicker has only the one forward button. Clicks that run on past the last page are no cue."""
        if not self.state.lesson and at - self._clicked_at > STILL_CLICKING_S:
            return False
        self._clicked_at = at
        self.turn_page(1)
        return True

    def turn_page(self, by: int) -> None:
        if lesson := self.state.lesson:
            place = max(lesson.place + by, 0)
            self.state = replace(
                self.state, lesson=replace(lesson, place=place) if place < len(lesson.steps) else None
            )

    def close_lesson(self) -> None:
        self._clicked_at = -inf
        self.state = replace(self.state, lesson=None)
