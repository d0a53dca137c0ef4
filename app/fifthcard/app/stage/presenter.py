"""A performer with the audience's page, on which an explanation may cover the round."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import Literal

from fifthcard.app.act.act import Act
from fifthcard.app.show.commands import Command, Key
from fifthcard.app.show.engine import Engine
from fifthcard.app.show.events import ShowEvent
from fifthcard.app.show.phases import Named, Revealed
from fifthcard.app.show.state import ShowState
from fifthcard.app.speech.performer import Performer
from fifthcard.app.words.events import Event
from fifthcard.protocol.teaching.steps import Step

STILL_CLICKING_S = 2.0

Panel = Literal["how", "peek"]


@dataclass
class Explanation:
    """Of a round, while it is open. It keeps to its own trick, whatever becomes of the table."""

    steps: Sequence[Step]
    is_example: bool = False
    place: int = 0


def _explanation(show: ShowState) -> Explanation:
    """Of the latest round whose card has been told. An example gives nothing away."""
    method = show.setup.method
    match show.game.last:
        case Revealed(answer, card) as round_ if not round_.is_right:
            return Explanation(method.explain_mistake(answer.trick, card))
        case Named(answer) | Revealed(answer):
            return Explanation(method.explanation(answer.trick))
    return Explanation(method.explanation(method.example(show.setup.cards == "numbered")), True)


class Presenter(Performer):
    def __init__(self, engine: Engine, act: Act, muted: bool) -> None:
        super().__init__(engine, act)
        self.muted, self._mishap_shown = muted, self.show.mishap
        self.announcements = 0
        """Counts up, so that a page can tell a new one from one that it has only just been told of."""
        self.explanation: Explanation | None = None
        self._clicked_at = -inf

    @property
    def panel(self) -> Panel | None:
        if self.explanation:
            return "how"
        return None if self.show.game.experiment is None else "peek"

    def press(self, key: Command) -> None:
        # A clicker has only the one forward button. Clicks that run on past the last page are no cue.
        if key is Key.CUE and (self.explanation or self.show.at - self._clicked_at <= STILL_CLICKING_S):
            self._turn_page(1)
            self._clicked_at = self.show.at
        elif key is Key.BACK and self.explanation:
            self._turn_page(-1)
        else:
            super().press(key)

    def toggle_panel(self, panel: Panel | None) -> None:
        """None closes either. During a build-up, they would give the card away."""
        if not self.show.game.is_building_up:
            panel = None if panel == self.panel else panel
            self._present(self.engine.obey(Key.EXPERIMENT if panel == "peek" else Key.END_EXPERIMENT))
            self._open(_explanation(self.show) if panel == "how" else None)

    def break_off(self) -> None:
        super().break_off()
        self._open(None)

    def _open(self, explanation: Explanation | None) -> None:
        self.explanation, self._clicked_at = explanation, -inf

    def _turn_page(self, by: int) -> None:
        if opened := self.explanation:
            opened.place = max(opened.place + by, 0)
            self.explanation = opened if opened.place < len(opened.steps) else None

    def _present(self, happened: list[ShowEvent]) -> list[Event]:
        events = super()._present(happened)
        show, kinds = self.show, {event.event for event in events}
        if kinds & {"announce", "experiment"} and not show.game.is_building_up:
            self.announcements += 1
        # All five cards may well be laid out to go with the explanation.
        is_new_mishap = show.mishap not in (self._mishap_shown, None, "too-many")
        self._mishap_shown = show.mishap
        if is_new_mishap or kinds & {"announce", "experiment", "advise", "laid", "count"}:
            self._open(None)
        return events
