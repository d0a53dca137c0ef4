"""What the rounds of either part share. Tracked cards, times and commands go in, and events come out."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from math import inf

from fifthcard.app.config.setup import OPPOSITE, Region, Setup
from fifthcard.app.show import commands, own_cards
from fifthcard.app.show.cues import CueTimer
from fifthcard.app.show.direction import Basis, Direction
from fifthcard.app.show.events import Event
from fifthcard.app.show.holdups import Holdup, Watchdog
from fifthcard.app.show.in_play import InPlay, Spent, in_play
from fifthcard.app.show.round import Phase, Round, Score
from fifthcard.protocol import AnyCard
from fifthcard.vision.tracking.tracked import TrackedCard, TrackedTable

CELEBRATION_S = 6.0
"""How long one that the operator called for outlasts its cards."""


class Rounds(ABC):
    def __init__(self, setup: Setup, direction: Direction, resumed: Round) -> None:
        self.setup, self.direction, self.round = setup, direction, resumed
        self.spent: Spent = {}
        self.table, self.play = TrackedTable(), InPlay()
        self.holdup: Holdup | None = None
        self.watchdog = Watchdog()
        self._earlier = Score()
        self._reserved: tuple[frozenset[AnyCard], ...] = ()
        self._cue = CueTimer()
        self._at, self._celebrating_until = 0.0, -inf
        self._events: list[Event] = []

    @abstractmethod
    def _follow_table(self) -> Holdup | None: ...

    @abstractmethod
    def _play(self, command: commands.Command) -> None:
        """Obey a command whose meaning depends on the part."""

    @abstractmethod
    def _reveal(self, card: AnyCard) -> None: ...

    @property
    def score(self) -> Score:
        return Score(*map(sum, zip(self._earlier, self.round.score, strict=True)))

    def see(self, table: TrackedTable, at: float) -> list[Event]:
        self.table, self._at, self._events = table, at, []
        self._sort_out()
        self._spend(self.play.set_aside)
        self.holdup = self._follow_table()
        if self.holdup is None:
            self.watchdog = Watchdog()
            return self._events
        return self._events + self.watchdog.follow(self.holdup, self.setup, at)

    def obey(self, command: commands.Command, at: float) -> list[Event]:
        self._at, self._events = at, []
        match command:
            case commands.Cue() if not self._cue.press(at):
                pass
            case commands.NewRound():
                self._end_by_key()
            case commands.Celebrate():
                self._celebrate()
            case commands.Reverse():
                self._reverse()
            case commands.Reserve(hands):
                self._reserved = hands
            case commands.Adjust():
                self._adjust(command)
            case _:
                self._play(command)
        return self._events

    def lose_sight(self, table: TrackedTable) -> None:
        """Nothing is seen for now, so nothing is waiting; but nothing has ended either."""
        self.table, self.play, self.holdup, self.watchdog = table, InPlay(), None, Watchdog()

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
        self.play = in_play(self.table, self.spent, shown, self.setup.cards_awaited, self._at)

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
        self._earlier, self.round, self._celebrating_until = self.score, Round(experiment=experiment), -inf

    def _see_turned_up(self, card: TrackedCard) -> None:
        if card.card is None:
            return
        if self.round.phase is Phase.CLEARED:
            if self.is_reserved(frozenset([card.card])):
                return
            self.round = replace(self.round, cards=frozenset([card.card]))
        # Once the row is broken up or the next is begun, it may as well be a card of the next.
        elif own_cards.are_in_place(self.round, self.table, self.spent) and self.play.names <= {card.card}:
            self._spend([card])
        self._reveal(card.card)

    def _follow_clearing(self) -> None:
        round_ = self.round
        if not round_.cards or round_.phase is Phase.READY:
            return
        followed = own_cards.are_followed(round_, self.play)
        # An experiment may have every card in hand.
        may_end = not round_.is_experimenting and self._at >= self._celebrating_until
        if round_.phase is Phase.CLEARED:
            if not followed and own_cards.are_in_place(round_, self.table, self.spent):
                self.round = round_.at_rest()  # they were only hidden
        elif followed or (may_end and own_cards.are_gone(round_, self.table, self.spent)):
            self.round = replace(round_, phase=Phase.CLEARED, experiment=None)
            self._events.append(Event("clear", self._at))

    def _turn(self, direction: Direction) -> None:
        if (start := direction.start) != self.direction.start:
            self._events.append(
                Event("reverse", self._at, start=start, message=f"The row now starts at the {start}.")
            )
        self.direction = direction

    # Commands.

    def _end_by_key(self) -> None:
        ended = self.round
        if ended.named or ended.advised:
            self._spend(each for each in self.table.cards if each.card in ended.own_cards)
        else:
            # Cards that were never named stay in play: the key is also the way out of a peek.
            self.spent = {laying: card for laying, card in self.spent.items() if card not in ended.cards}
        self._earlier, self.round = self.score, Round()
        self._events.append(Event("clear", self._at))

    def _celebrate(self) -> None:
        if trick := self.round.to_reveal:
            self._celebrating_until = self._at + CELEBRATION_S
            self._reveal(trick.hidden)

    def _reverse(self) -> None:
        self._adjust(commands.Adjust(start=OPPOSITE[self.direction.start]))

    def _adjust(self, changes: commands.Adjust) -> None:
        self.setup = replace(
            self.setup, **{name: value for name, value in vars(changes).items() if value is not None}
        )
        if changes.start:
            self._turn(Direction.chosen_in(self.setup))
