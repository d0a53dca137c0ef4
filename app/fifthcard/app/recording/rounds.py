"""A round as it is held in memory: what it is made of, and where it begins and ends."""

from concurrent.futures import Future
from dataclasses import dataclass
from math import inf
from typing import Literal, NamedTuple

from fifthcard.app.act.loading import shipped_act
from fifthcard.app.config.setup import Setup
from fifthcard.app.show import phases
from fifthcard.app.show.commands import FIRST_END_KEYS, Enter, Key
from fifthcard.app.show.events import CameraNews, ShowEvent
from fifthcard.app.show.proof.row import names
from fifthcard.app.show.state import ShowState
from fifthcard.app.store.labels import Fields
from fifthcard.app.store.recordings import Situation, Step
from fifthcard.app.words.events import journal_line, worded
from fifthcard.protocol import AnyCard, RefusedError
from fifthcard.vision.memory.memory import Pictures
from fifthcard.vision.table import Table

HELD_S = 60.0
LEAD_S = 4.0
"""A recording begins this long before its first card, since the proof looks back at the bare table."""
TAIL_S = 2.0
ABANDONED_S = 5.0
REFUSALS = RefusedError, phases.Peeked, phases.Miscounted, phases.AskingWhichEnd
_SIGNS_OF_A_ROUND = phases.Ready, phases.Typed, phases.Named, phases.Advised, *REFUSALS


class ReadFrame(NamedTuple):
    """Its picture and readings, and all that a recording which began with it would need to know."""

    jpeg: Future[bytes]
    table: Table
    setup: Setup
    before: Situation
    deck: Pictures


class Moment(NamedTuple):
    """What is held of a `Turn`."""

    step: Step
    happened: list[ShowEvent]
    events: list[dict[str, object]]
    is_busy: bool
    frame: ReadFrame | None

    @property
    def jpeg_bytes(self) -> int:
        return len(self.frame.jpeg.result()) if self.frame else 0


def _cards_in_play(show: ShowState) -> set[AnyCard]:
    return {*(show.game.count.cards if show.setup.one_by_one else names(show.game.in_play.fresh))}


def _is_busy(show: ShowState) -> bool:
    """Whether a row is being laid, or waits."""
    is_waiting = isinstance(show.phase, phases.Ready | phases.Typed | phases.AskingWhichEnd | phases.Advised)
    return is_waiting or bool(_cards_in_play(show) or (show.missing.tracks and not show.game.on_show))


def shows_a_round(happened: list[ShowEvent], show: ShowState) -> bool:
    has_a_sign = any(isinstance(each, _SIGNS_OF_A_ROUND) for each in happened)
    return has_a_sign or show.stuck or len(show.game.count.cards) > 1


def _is_a_rescue(moment: Moment, setup: Setup) -> bool:
    """Whether a person has had to do what the camera should have."""
    command = moment.step.command
    if command is Key.CUE:
        return setup.sees_cue_card and any(isinstance(each, phases.Named) for each in moment.happened)
    is_a_remedy = isinstance(command, Enter) or command in (*FIRST_END_KEYS, Key.TAKE_BACK)
    return is_a_remedy and bool(moment.happened)


@dataclass
class Round:
    moments: list[Moment]
    has_begun: bool = False
    """Until it has, this is only the last minute."""
    active_at: float = -inf
    """When it last had an answer, a reveal or a key; or before any answer, cards in play."""
    cards: frozenset[AnyCard] = frozenset()
    """Those that have been named or turned up."""
    last: phases.Answered | None = None
    trouble: Literal["", "wrong-card", "key", "stuck"] = ""
    """The worst that it has had."""
    kept_until: float = -inf
    """The time of the last moment that has been sent to the disk."""
    label: Fields | None = None
    """As it was last written, without what any person has changed."""

    @property
    def is_kept(self) -> bool:
        return self.kept_until > -inf

    @property
    def playable(self) -> list[Moment]:
        """From the first frame that caused nothing, since a replay cannot begin with a cause."""
        for number, each in enumerate(self.moments):
            if each.frame and each.happened in ([], [CameraNews(None)]):
                return self.moments[number:]
        return []

    @property
    def _rested_at(self) -> float:
        return max((each.step.at for each in self.moments if not each.is_busy), default=-inf)

    def since(self, at: float) -> list[Moment]:
        return [each for each in self.moments if each.step.at > at]

    def begun(self, at: float) -> "Round":
        """After the last round was cleared, if it was: a replay could not tell when its cards had gone."""
        clears = [each.step.at for each in self.moments if phases.Waiting() in each.happened]
        began_at = self._rested_at - LEAD_S
        if clears and clears[-1] < self._rested_at:
            began_at = max(began_at, clears[-1])
        # A minute that was kept before then stays as it is.
        round_ = self if self.kept_until > began_at else Round([])
        round_.moments = self.since(began_at) or self.moments[-1:]
        round_.has_begun = True
        round_.active_at = at
        return round_

    def add(self, step: Step, happened: list[ShowEvent], show: ShowState, frame: ReadFrame | None) -> None:
        events = [journal_line(event) for event in worded(happened, show, shipped_act())]
        self.moments.append(moment := Moment(step, happened, events, _is_busy(show), frame))
        is_an_answer = any(isinstance(each, phases.Answered) for each in happened)
        if not self.has_begun:
            if is_an_answer:  # a late reveal, of a round that is no longer held
                self.moments = []
            return
        if is_an_answer:
            self.cards |= show.game.last_cards
            self.last = show.game.last
        if is_an_answer or (step.command and happened) or (moment.is_busy and not self.cards):
            self.active_at = show.at
        if isinstance(self.last, phases.Revealed) and not self.last.is_right:
            self.trouble = "wrong-card"
        elif self.trouble != "wrong-card" and _is_a_rescue(moment, show.setup):
            self.trouble = "key"
        elif self.trouble == "stuck" and self.cards:
            self.trouble = ""
        elif not (self.trouble or self.cards) and (show.stuck or show.mishap):
            self.trouble = "stuck"

    def is_over(self, happened: list[ShowEvent], show: ShowState) -> bool:
        if not self.cards:
            return self.has_begun and show.at - self.active_at > ABANDONED_S
        # A card that has been named may be turned up, or put right, after some patter.
        if show.at - self.active_at > (TAIL_S if phases.is_right(self.last) else HELD_S):
            return True
        # Until then, it ends when most of the cards in play are the next round's.
        cards = _cards_in_play(show)
        if isinstance(show.phase, phases.Named | phases.Typed) and happened:
            cards |= {*show.phase.answer.trick.row}
        return shows_a_round(happened, show) and 2 * len(cards - self.cards) > show.setup.method.row_length

    def close(self) -> None:
        until = self.active_at + TAIL_S
        # A reveal that the camera has missed may be anywhere before the next round.
        if isinstance(self.last, phases.Named | phases.Laid):
            until = max(until, self._rested_at)
        self.moments = [each for each in self.moments if each.step.at <= until]
        if not (self.trouble or self.cards):
            self.trouble = "stuck"
