"""The rules of a round in which the computer names the card."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.verdict import Verdict
from fifthcard.app.show import commands, holdups, own_cards, reveals
from fifthcard.app.show.cues import rows_to_cue
from fifthcard.app.show.direction import Direction
from fifthcard.app.show.events import Event, hinting, naming, turning_up
from fifthcard.app.show.holdups import Holdup
from fifthcard.app.show.round import Phase, Round, Sighting
from fifthcard.app.show.rounds import Rounds
from fifthcard.app.show.row import are_still, grown_from, names, read_row
from fifthcard.protocol import AnyCard, Refusal, Trick
from fifthcard.vision.tracking.tracked import TrackedCard, TrackedTable

PEEK_S = 0.6


class Magician(Rounds):
    def __init__(self, setup: Setup, direction: Direction, resumed: Round) -> None:
        super().__init__(setup, direction, resumed)
        self._too_many_since = inf

    def _follow_table(self) -> Holdup | None:
        if card := reveals.right_reveal(self.round, self.table, self.spent) or reveals.wrong_reveal(
            self.round, self.table, self.play, self.setup.settle, self._at
        ):
            self._see_turned_up(card)
        self._look_for_peek()
        self._follow_clearing()
        return self._look_for_row()

    def _play(self, command: commands.Command) -> None:
        match command:
            case commands.Cue():
                self._name_on_cue()
            case commands.Repeat() if self.round.on_show:
                self._events.append(naming("repeat", self._at, self.round.on_show, self.setup.act))
            case commands.Enter(row):
                self._enter(self.setup.method.decode(row))
            case commands.Experiment(on):
                self._experiment(on)

    def lose_sight(self, table: TrackedTable) -> None:
        super().lose_sight(table)
        self._withdraw_offer()

    # The phases.

    def _offer(self, trick: Trick) -> None:
        if self._cue.take(self._at) or not self.setup.cue:
            self._announce(trick)
            return
        if trick != self.round.offered:
            self._events.append(Event("ready", self._at))
        self.round = replace(self.round, phase=Phase.READY, offered=trick)

    def _withdraw_offer(self) -> None:
        if self.round.phase is Phase.READY and not self.round.typed:
            self.round = self.round.at_rest()

    def _announce(self, trick: Trick) -> None:
        if not self.round.typed:
            seen = Sighting(trick.row, self.direction.start)
            self.round = replace(self.round, cards=frozenset(trick.row), sighting=seen)
        self.round = replace(self.round, phase=Phase.ANNOUNCED, named=trick, offered=None)
        self._spend_the_table()
        self._events.append(naming("announce", self._at, trick, self.setup.act))

    def _reveal(self, card: AnyCard) -> None:
        self.round = replace(self.round, phase=Phase.REVEALED, turned_up=card, offered=None, experiment=None)
        self._sort_out()
        start = reveals.start_shown(self.round, self.setup.method)
        direction = self.direction.after_reveal(start) if start else self.direction
        mistake = reveals.mistake_message(self.round, self.setup.method, direction)
        self._events.append(turning_up(self._at, card, self.setup.act, mistake))
        self._turn(direction)

    def _look_for_peek(self) -> None:
        shown = frozenset(names(each for each in (*self.play.lying, *self.play.carried) if each.trusted))
        being_gathered = self.round.phase is not Phase.CLEARED and shown <= self.round.own_cards
        if len(shown) <= self.setup.method.row_length or being_gathered or self.is_reserved(shown):
            self._too_many_since = inf
            return
        self._too_many_since = min(self._too_many_since, self._at)
        if self._at - self._too_many_since >= PEEK_S - 1e-6:
            if self.round.phase is not Phase.PEEKED:
                self._begin_round()
                self._events.append(Event("refuse", self._at, refusal=Refusal.PEEKED, message=holdups.PEEKED))
            self.round = Round(phase=Phase.PEEKED, cards=shown)
            self._spend_the_table()

    # Rows.

    def _look_for_row(self) -> Holdup | None:
        self._withdraw_offer()  # it is made again if the row is still there
        own = own_cards.own_row(self.round, self.table, self.spent, self.direction.start)
        holdup = self._reconsider(own) if own else None
        if any(each not in own for each in self.play.lying):
            return self._consider_fresh_cards()
        if self.round.phase is Phase.PEEKED:
            return holdups.peeked(self.table.cards)
        return holdup or (None if self.round.on_show else holdups.only_scraps(self.play))

    def _reconsider(self, own: Sequence[TrackedCard]) -> Holdup | None:
        """Until the reveal, the same cards in a new order are named again."""
        round_, start = self.round, self.direction.start
        seen = Sighting(names(own), start)
        if seen == round_.sighting and all(each.laying in self.spent for each in own):
            return None
        matters = round_.turned_up is None and round_.sighting is not None and not round_.is_experimenting
        if not are_still(own, self.setup.settle, self._at):
            return holdups.unsettled(own) if matters else None
        verdict = read_row(own, self.play.unread, self.table, self.setup, start)
        if verdict.refusal not in (None, Refusal.IMPOSSIBLE_ROW):
            return replace(holdups.unreadable(own, verdict), refusal=None) if matters else None
        changed = round_.sighting is not None and seen.order != round_.sighting.order
        if matters and changed and verdict.trick != round_.named:
            if verdict.trick is None:
                return holdups.unreadable(own, verdict)
            self.round = replace(round_, typed=False)
            self._offer(verdict.trick)
            return None
        self.round = replace(round_, sighting=seen, cards=frozenset(seen.order))
        self._spend(own)
        if changed and round_.is_experimenting:
            self.round = replace(self.round, experiment=seen.order)
            act = self.setup.act
            self._events.append(
                naming("experiment", self._at, verdict.trick, act)
                if verdict.trick
                else hinting(self._at, "impossible", act)
            )
        return None

    def _consider_fresh_cards(self) -> Holdup | None:
        play, length = self.play, self.setup.method.row_length
        if self.is_reserved(play.names):
            self._spend(play.lying if len(play.lying) >= length else ())
            return None
        if play.carried or not are_still(play.lying, self.setup.settle, self._at):
            return holdups.unsettled((*play.lying, *play.carried))
        if len(play.lying) + bool(play.unread) < length:
            return holdups.incomplete(play, self.table, length)
        direction, verdict = self._read(play.lying)
        if verdict.refusal is Refusal.TOO_FEW_CARDS:
            return holdups.incomplete(play, self.table, length)
        if verdict.trick is None:
            # Whole cards that make no row are at fault whatever flickers beside them.
            scattered = verdict.refusal is Refusal.NOT_A_ROW and len(play.lying) >= length
            cards = (*play.lying, *(() if scattered else play.unread_beside))
            touched = any(each.reading.touched for each in cards)
            return holdups.unsettled(cards) if touched else holdups.unreadable(cards, verdict)
        if self.round.typed and not self.round.cards and self.round.is_corrected_by(verdict.trick.row):
            self.round = replace(self.round, cards=play.names)  # the row that was typed has come into view
            self._spend(play.lying)
            return None
        if self.round.named or self.round.cards or self.round.typed:
            self._begin_round()
        self._turn(direction)
        self._offer(verdict.trick)
        return None

    def _read(self, cards: Sequence[TrackedCard]) -> tuple[Direction, Verdict]:
        direction = self.direction
        fresh = [each for each in cards if each.laying not in self.spent]
        if len(fresh) == len(cards) == self.setup.method.row_length:
            direction = direction.after_laying(grown_from(cards, self.table))
        return direction, read_row(cards, self.play.unread, self.table, self.setup, direction.start)

    # Commands.

    def _name_on_cue(self) -> None:
        if self.round.phase is Phase.READY and self.round.offered:
            self._announce(self.round.offered)
            return
        readings = map(self._read, rows_to_cue(self.round, self.play, self.table))
        direction, trick = next(((way, seen.trick) for way, seen in readings if seen.trick), (None, None))
        if direction is None or trick is None:
            self._cue.wait_for_row(self._at)
            return
        laid_again = self.round.phase is Phase.CLEARED and self.play.lying
        if laid_again or not self.round.has_dealt_with(trick.row):
            if not self.round.is_corrected_by(trick.row):
                self._begin_round()
            self.round = replace(self.round, typed=False)
            self._turn(direction)
            self._announce(trick)

    def _enter(self, trick: Trick) -> None:
        if not self.round.is_corrected_by(trick.row):
            self._begin_round()
        # What the camera makes of these cards is overruled, until they are put in another order.
        in_view = frozenset(names(self.table.cards)) & set(trick.row)
        seen = (
            self.round.cards
            or self.play.names
            or (in_view if 2 * len(in_view) > len(trick.row) else frozenset())
        )
        self.round = replace(self.round, typed=True, cards=seen, sighting=None)
        self._spend_the_table()
        self._offer(trick)

    def _reverse(self) -> None:
        """A row that was given by hand is itself turned round. The camera's direction is no part of it."""
        if typed := self.round.typed_row:
            self._enter(self.setup.method.decode(typed[::-1]))
        else:
            super()._reverse()

    def _experiment(self, on: bool) -> None:
        if self.round.is_experimenting and not on:
            self._spend(self.play.lying)
        if on and self.round.phase is Phase.CLEARED:
            self._begin_round()
        self.round = replace(self.round, experiment=() if on else None)

    def _adjust(self, changes: commands.Adjust) -> None:
        super()._adjust(changes)
        if self.round.phase is Phase.READY and self.round.typed and self.round.offered:
            self._offer(self.round.offered)
