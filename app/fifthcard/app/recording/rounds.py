"""Cuts all that a show is given into rounds, and holds the latest in memory."""

from dataclasses import dataclass, field
from math import inf
from typing import Literal

from fifthcard.app.config.setup import Setup
from fifthcard.app.show import events
from fifthcard.app.show.commands import FIRST_END_KEYS, Command, Enter, Key
from fifthcard.app.show.phases import (
    Advised,
    Answered,
    AskingWhichEnd,
    Laid,
    Miscounted,
    Named,
    Peeked,
    Ready,
    Revealed,
    Typed,
    Waiting,
    is_right,
)
from fifthcard.app.show.proof.row import names
from fifthcard.app.show.state import ShowState
from fifthcard.app.store.recordings import Situation, Step
from fifthcard.protocol import AnyCard, RefusedError
from fifthcard.vision.memory.memory import Pictures
from fifthcard.vision.table import Table

HELD_S = 60.0
MOST_BYTES = 64_000_000
LEAD_S = 4.0
"""A recording begins this long before its first card, since the proof looks back at the bare table."""
TAIL_S = 2.0
ABANDONED_S = 5.0
REFUSALS = RefusedError, Peeked, Miscounted, AskingWhichEnd


@dataclass(eq=False)
class Moment:
    step: Step
    happened: list[events.ShowEvent]
    before: tuple[Situation, Pictures] | None = None
    """Only a frame has it: what a recording that began here would need."""
    jpeg: bytes = b""
    table: Table | None = None
    events: list[dict[str, object]] = field(default_factory=list)


@dataclass(eq=False)
class Round:
    setup: Setup
    moments: list[Moment]
    has_begun: bool = False
    """Until it has, this is only the last minute."""
    cards: frozenset[AnyCard] = frozenset()
    """Those that have been named or turned up."""
    changed_at: float = -inf
    """When it last had an answer, a reveal or a key."""
    last: Answered | None = None
    trouble: Literal["", "wrong-card", "key", "stuck"] = ""
    """The worst that it has had."""

    def since(self, at: float) -> list[Moment]:
        return [each for each in self.moments if each.step.at > at]

    @property
    def playable(self) -> list[Moment]:
        """From the first frame that caused nothing, since a replay cannot begin with a cause."""
        for number, each in enumerate(self.moments):
            if each.before and each.happened in ([], [events.CameraNews(None)]):
                return self.moments[number:]
        return []


def _cards_in_play(show: ShowState) -> set[AnyCard]:
    return {*(show.game.count.cards if show.setup.one_by_one else names(show.game.in_play.fresh))}


def _is_busy(show: ShowState) -> bool:
    is_waiting = isinstance(show.phase, Ready | Typed | AskingWhichEnd | Advised)
    return is_waiting or bool(_cards_in_play(show) or (show.missing.tracks and not show.game.on_show))


def _is_a_rescue(command: Command | None, happened: list[events.ShowEvent], setup: Setup) -> bool:
    """Whether a person has had to do what the camera should have."""
    if command is Key.CUE:
        return setup.sees_cue_card and any(isinstance(each, Named) for each in happened)
    return bool(happened) and (isinstance(command, Enter) or command in (*FIRST_END_KEYS, Key.TAKE_BACK))


class Rounds:
    def __init__(self) -> None:
        self.current: Round | None = None
        self._ended: Round | None = None
        self._rested_at = self._busy_at = self._cleared_at = self._trimmed_at = -inf

    @property
    def latest(self) -> Round | None:
        """If there has been no round, the last minute: the fault may be that no card was seen."""
        return self.current if self.current and self.current.has_begun else self._ended or self.current

    def add(self, moment: Moment, show: ShowState, keeps_whole: bool) -> Round | None:
        """Gives the round that this moment shows to have ended, if any."""
        at, happened = show.at, moment.happened
        round_ = self.current = self.current or Round(show.setup, [])
        is_a_sign = show.stuck or len(show.game.count.cards) > 1
        is_a_sign |= any(isinstance(each, (Ready, Typed, Named, Advised, REFUSALS)) for each in happened)
        ended = None
        if (is_a_sign and self._is_another(round_, show, happened)) or self._is_over(round_, show):
            ended = self.end()
            round_ = self.current = Round(show.setup, round_.since(round_.changed_at))
        if is_a_sign and not round_.has_begun:
            round_.has_begun, round_.moments = True, round_.since(self._began_at()) or round_.moments[-1:]
        round_.moments.append(moment)
        self._note(round_, moment, show)
        if at - self._trimmed_at >= 1:
            self._trim(round_, at, keeps_whole)
        return ended

    def end(self) -> Round | None:
        """Also when the next frames will not follow on from these."""
        round_, self.current = self.current, None
        if round_ is None or not round_.has_begun:
            return None
        # A reveal that the camera has missed may be anywhere before the next round.
        awaits_reveal = isinstance(round_.last, Named | Laid)
        until = max(self._active_at(round_) + TAIL_S, self._rested_at if awaits_reveal else -inf)
        round_.moments = [each for each in round_.moments if each.step.at <= until]
        round_.trouble = round_.trouble or ("" if round_.cards else "stuck")
        self._ended = round_ if round_.moments else None  # what came after may have taken all the room
        return round_

    def _began_at(self) -> float:
        """After the last round was cleared, if it was: a replay could not tell when its cards had gone."""
        return max(self._rested_at - LEAD_S, self._cleared_at if self._cleared_at < self._rested_at else -inf)

    def _active_at(self, round_: Round) -> float:
        return round_.changed_at if round_.cards else max(round_.changed_at, self._busy_at)

    def _is_over(self, round_: Round, show: ShowState) -> bool:
        """A card that has been named may be turned up, or put right, after some patter."""
        patience_s = (TAIL_S if is_right(round_.last) else HELD_S) if round_.cards else ABANDONED_S
        return round_.has_begun and show.at - self._active_at(round_) > patience_s

    def _is_another(self, round_: Round, show: ShowState, happened: list[events.ShowEvent]) -> bool:
        cards = _cards_in_play(show)
        if isinstance(show.phase, Named | Typed) and happened:
            cards |= {*show.phase.answer.trick.row}
        return bool(round_.cards) and 2 * len(cards - round_.cards) > show.setup.method.row_length

    def _note(self, round_: Round, moment: Moment, show: ShowState) -> None:
        at, happened, command = show.at, moment.happened, moment.step.command
        self._busy_at, self._rested_at = (at, self._rested_at) if _is_busy(show) else (self._busy_at, at)
        self._cleared_at = at if Waiting() in happened else self._cleared_at
        is_an_answer = any(isinstance(each, Answered) for each in happened)
        if not round_.has_begun:
            # A late reveal belongs to a round that is no longer held.
            round_.moments = [] if is_an_answer else round_.moments
            return
        if is_an_answer or (command and happened) or round_.changed_at == -inf:
            round_.changed_at = at
        if is_an_answer:
            round_.cards |= show.game.last_cards
            round_.last = show.game.last
        if is_an_answer and isinstance(round_.last, Revealed) and not round_.last.is_right:
            round_.trouble = "wrong-card"
        elif round_.trouble != "wrong-card" and _is_a_rescue(command, happened, show.setup):
            round_.trouble = "key"
        elif round_.trouble in ("", "stuck"):
            round_.trouble = (
                "stuck" if not round_.cards and (show.stuck or show.mishap or round_.trouble) else ""
            )

    def _trim(self, round_: Round, at: float, keeps_whole: bool) -> None:
        self._trimmed_at = at
        if not (round_.has_begun and keeps_whole):
            round_.moments = round_.since((self._active_at(round_) if round_.has_begun else at) - HELD_S)
        if self._ended and (round_.has_begun or at - self._ended.moments[-1].step.at > HELD_S):
            self._ended = None
        room = MOST_BYTES - sum(len(each.jpeg) for each in (self._ended.moments if self._ended else ()))
        for each in reversed(round_.moments):
            room -= len(each.jpeg)
            if room < 0:
                round_.moments = round_.since(each.step.at)
                break
