"""The rules of a round. Tracked cards, times and commands go in, and events come out."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import inf

from fifthcard.app.config.setup import OPPOSITE, Region, Setup
from fifthcard.app.reading.verdict import Verdict
from fifthcard.app.show import commands, holdups, own_cards, reveals
from fifthcard.app.show.cues import CueTimer, rows_to_cue
from fifthcard.app.show.direction import Basis, Direction
from fifthcard.app.show.events import Event, naming
from fifthcard.app.show.holdups import Holdup, Watchdog
from fifthcard.app.show.in_play import InPlay, Spent, in_play
from fifthcard.app.show.round import Phase, Round, Score, Sighting
from fifthcard.app.show.row import are_still, grown_from, names, read_row
from fifthcard.protocol import AnyCard, Refusal, Trick
from fifthcard.vision.tracking.tracked import TrackedCard, TrackedTable

PEEK_S = 0.6


class Rounds:
    def __init__(self, setup: Setup, direction: Direction, resumed: Round) -> None:
        self.setup, self.direction, self.round = setup, direction, resumed
        self.spent: Spent = {}
        self.table, self.play = TrackedTable(), InPlay()
        self.holdup: Holdup | None = None
        self.watchdog = Watchdog()
        self._earlier = Score()
        self._reserved: tuple[frozenset[AnyCard], ...] = ()
        self._cue = CueTimer()
        self._at, self._too_many_since = 0.0, inf
        self._events: list[Event] = []

    @property
    def score(self) -> Score:
        return Score(*map(sum, zip(self._earlier, self.round.score, strict=True)))

    def see(self, table: TrackedTable, at: float) -> list[Event]:
        self.table, self._at, self._events = table, at, []
        self._sort_out()
        self._spend(self.play.set_aside)
        self._look_for_reveal()
        self._look_for_peek()
        self._follow_clearing()
        self.holdup = self._look_for_row()
        if self.holdup is None:
            self.watchdog = Watchdog()
            return self._events
        return self._events + self.watchdog.follow(self.holdup, self.setup, at)

    def obey(self, command: commands.Command, at: float) -> list[Event]:
        self._at, self._events = at, []
        match command:
            case commands.Cue() if self._cue.press(at):
                self._name_on_cue()
            case commands.Repeat() if self.round.on_show:
                self._events.append(naming("repeat", at, self.round.on_show))
            case commands.NewRound():
                self._end_by_key()
            case commands.Reverse():
                self._adjust(commands.Adjust(start=OPPOSITE[self.direction.start]))
            case commands.Enter(row):
                self._enter(self.setup.method.decode(row))
            case commands.Experiment(on):
                self._experiment(on)
            case commands.Reserve(hands):
                self._reserved = hands
            case commands.Adjust():
                self._adjust(command)
        return self._events

    def lose_sight(self, table: TrackedTable) -> None:
        """Nothing is seen for now, so nothing is waiting; but nothing has ended either."""
        self.table, self.play, self.holdup, self.watchdog = table, InPlay(), None, Watchdog()
        self._withdraw_offer()

    def change_camera(self, direction: Direction, region: Region) -> None:
        # From another side the row may seem to be in another order.
        self.round = replace(self.round, sighting=None)
        start = direction.start if direction.basis is Basis.GIVEN else "auto"
        self.setup, self.direction = replace(self.setup, start=start, region=region), direction

    # Leftovers.

    def disregard(self, layings: Spent) -> None:
        self.spent = {**self.spent, **layings}

    def _sort_out(self) -> None:
        shown = self.round.turned_up if self.round.phase is Phase.REVEALED else None
        self.play = in_play(self.table, self.spent, shown, self.setup.method.row_length, self._at)

    def _spend(self, cards: Iterable[TrackedCard]) -> None:
        if spending := {each.laying: each.card for each in cards if each.laying not in self.spent}:
            present, again = self.table.layings, set(spending.values())
            kept = {
                laying: card for laying, card in self.spent.items() if laying in present or card not in again
            }
            self.spent = kept | spending
            self._sort_out()

    def _spend_the_table(self) -> None:
        self.spent = {laying: card for laying, card in self.spent.items() if laying in self.table.awaited}
        self._spend(each for each in self.table.cards if each.card is not None or each.laid_at is not None)

    def is_reserved(self, cards: frozenset[AnyCard]) -> bool:
        return bool(cards) and any(cards <= hand for hand in self._reserved)

    # The phases.

    def _begin_round(self) -> None:
        if self.round.phase is not Phase.CLEARED and (self.round.named or self.round.cards):
            self._events.append(Event("clear", self._at))
        # An experiment begun before any card was named is waiting for this round.
        experiment = None if self.round.named else self.round.experiment
        self._earlier, self.round = self.score, Round(experiment=experiment)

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
        self._events.append(naming("announce", self._at, trick))

    def _look_for_reveal(self) -> None:
        card = reveals.right_reveal(self.round, self.table, self.spent) or reveals.wrong_reveal(
            self.round, self.table, self.play, self.setup.settle, self._at
        )
        swept = self.round.phase is Phase.CLEARED
        if card is None or (swept and self.is_reserved(frozenset(names([card])))):
            return
        cards = frozenset(names([card])) if swept else self.round.cards
        self.round = replace(
            self.round, phase=Phase.REVEALED, turned_up=card.card, cards=cards, experiment=None
        )
        # Once the row is broken up or the next is begun, it may as well be a card of the next.
        if (
            not swept
            and own_cards.are_in_place(self.round, self.table, self.spent)
            and self.play.names <= {card.card}
        ):
            self._spend([card])
        start = reveals.start_shown(self.round, self.setup.method)
        direction = self.direction.after_reveal(start) if start else self.direction
        message = reveals.reveal_message(self.round, self.setup.method, direction)
        self._events.append(
            Event("reveal", self._at, card=card.card, correct=self.round.is_right, message=message)
        )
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

    def _follow_clearing(self) -> None:
        round_ = self.round
        if not round_.cards or round_.phase is Phase.READY:
            return
        followed = own_cards.are_followed(round_, self.play)
        if round_.phase is Phase.CLEARED:
            if not followed and own_cards.are_in_place(round_, self.table, self.spent):
                self.round = round_.at_rest()  # they were only hidden
        # An experiment may have every card in hand.
        elif followed or (own_cards.are_gone(round_, self.table, self.spent) and not round_.is_experimenting):
            self.round = replace(round_, phase=Phase.CLEARED, experiment=None)
            self._events.append(Event("clear", self._at))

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
            self._events += [naming("experiment", self._at, verdict.trick)] if verdict.trick else []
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
            cards = (*play.lying, *play.unread_beside)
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

    def _turn(self, direction: Direction) -> None:
        if (start := direction.start) != self.direction.start:
            self._events.append(
                Event("reverse", self._at, start=start, message=f"The row now starts at the {start}.")
            )
        self.direction = direction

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
        seen = self.round.cards or self.play.names
        self.round = replace(self.round, typed=True, cards=seen, sighting=None)
        self._spend_the_table()
        self._offer(trick)

    def _end_by_key(self) -> None:
        ended = self.round
        if ended.named:
            self._spend(each for each in self.table.cards if each.card in ended.own_cards)
        else:
            # Cards that were never named stay in play: the key is also the way out of a peek.
            self.spent = {laying: card for laying, card in self.spent.items() if card not in ended.cards}
        self._earlier, self.round = self.score, Round()
        self._events.append(Event("clear", self._at))

    def _experiment(self, on: bool) -> None:
        if self.round.is_experimenting and not on:
            self._spend(self.play.lying)
        if on and self.round.phase is Phase.CLEARED:
            self._begin_round()
        self.round = replace(self.round, experiment=() if on else None)

    def _adjust(self, changes: commands.Adjust) -> None:
        self.setup = replace(
            self.setup, **{name: value for name, value in vars(changes).items() if value is not None}
        )
        if changes.start:
            self._turn(Direction.chosen_in(self.setup))
        if self.round.phase is Phase.READY and self.round.typed and self.round.offered:
            self._offer(self.round.offered)
