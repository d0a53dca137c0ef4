"""A show that the audience sees and hears: its keys, its voice, and the explanation that may cover it."""

from dataclasses import replace
from math import inf

from fifthcard.app.show.commands import Command, Key
from fifthcard.app.show.engine import Engine
from fifthcard.app.show.events import ShowEvent
from fifthcard.app.show.phases import Named, Revealed
from fifthcard.app.show.state import ShowState
from fifthcard.app.speech.patter import Patter
from fifthcard.app.stage.choices import Choices
from fifthcard.app.stage.state import Explanation, Panel, Presentation
from fifthcard.app.words.events import Event, worded
from fifthcard.protocol.teaching.explaining import example_trick, explain, explain_mistake
from fifthcard.vision.sources.frames import Frame, Gap

STILL_CLICKING_S = 2.0


def _explanation(show: ShowState) -> Explanation:
    """Of the latest round whose card has been told. An example gives nothing away."""
    method = show.setup.method
    match show.game.last:
        case Revealed(answer, card) as round_ if not round_.is_right:
            return Explanation(explain_mistake(method, answer.trick, card))
        case Named(answer) | Revealed(answer):
            return Explanation(explain(method, answer.trick))
    return Explanation(explain(method, example_trick(method, show.setup.cards == "numbered")), True)


class Presenter:
    def __init__(self, engine: Engine, choices: Choices, muted: bool) -> None:
        self.engine, self.patter, self.muted = engine, Patter(engine.state), muted
        self.events: list[Event] = []
        """Those that programs have yet to be told of."""
        self._choices, self._announcements, self._mishap = choices, 0, engine.state.mishap
        self._explanation: Explanation | None = None
        self._clicked_at = -inf

    @property
    def presentation(self) -> Presentation:
        return Presentation(self.muted, self._explanation, self.patter.told, self._announcements)

    def watch(self, item: Frame | Gap) -> bool:
        """Returns whether there is anything new to show or say."""
        return self._present(self.engine.step(item))

    def press(self, key: Command) -> None:
        show = self.engine.state
        # A clicker has only the one forward button. Clicks that run on past the last page are no cue.
        if key is Key.CUE and (self._explanation or show.at - self._clicked_at <= STILL_CLICKING_S):
            self._turn_page(1)
            self._clicked_at = show.at
        elif key is Key.BACK and self._explanation:
            self._turn_page(-1)
        else:
            happened = self.patter.press(key, self.engine)
            if happened and key in (Key.NEW_ROUND, Key.TAKE_BACK):
                self._open(None)
            self._present(happened)

    def toggle_panel(self, panel: Panel | None) -> None:
        """None closes either. During a build-up, they would give the card away."""
        show = self.engine.state
        if not show.game.is_building_up:
            panel = None if panel == self.presentation.panel_over(show) else panel
            self._present(self.engine.obey(Key.PEEK if panel == "peek" else Key.END_PEEK))
            self._open(_explanation(self.engine.state) if panel == "how" else None)

    def clear(self) -> None:
        self._open(None)
        self.patter.drop()

    def _open(self, explanation: Explanation | None) -> None:
        self._explanation, self._clicked_at = explanation, -inf

    def _turn_page(self, by: int) -> None:
        if opened := self._explanation:
            place = max(opened.place + by, 0)
            self._explanation = replace(opened, place=place) if place < len(opened.steps) else None

    def _present(self, happened: list[ShowEvent]) -> bool:
        before, act = (self.patter.clue, self.patter.told), self._choices.act
        self.events += (events := worded(happened, self.engine.state, act))
        self.patter.follow(events, self.engine, act)
        show, kinds = self.engine.state, {event.event for event in events}
        self._announcements += bool(kinds & {"announce", "experiment"}) and not show.game.is_building_up
        # All five cards may well be laid out to go with the explanation.
        is_new_mishap, self._mishap = show.mishap not in (self._mishap, None, "too-many"), show.mishap
        if is_new_mishap or kinds & {"announce", "experiment", "advise", "laid", "count"}:
            self._open(None)
        return bool(events) or (self.patter.clue, self.patter.told) != before
