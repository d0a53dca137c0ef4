"""The rules of a round in which the computer says how to lay the cards, and a person names the hidden one."""

from collections.abc import Sequence
from dataclasses import replace

from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.verdict import row_laid
from fifthcard.app.show import commands, holdups
from fifthcard.app.show.direction import Basis, Direction
from fifthcard.app.show.events import Event, turning_up
from fifthcard.app.show.holdups import Holdup
from fifthcard.app.show.in_play import LOST_S
from fifthcard.app.show.round import Phase, Round
from fifthcard.app.show.rounds import Rounds
from fifthcard.app.show.row import are_still, names, read_hand, read_row
from fifthcard.protocol import AnyCard, Refusal, Trick
from fifthcard.protocol.cards import listed
from fifthcard.protocol.method import sends
from fifthcard.vision.geometry import Place
from fifthcard.vision.tracking.tracked import TrackedCard

ABANDONED_S = 60.0
"""The cards are often picked up to be arranged, so the advice outlasts them by this long."""


class Assistant(Rounds):
    def __init__(self, setup: Setup, direction: Direction, resumed: Round) -> None:
        super().__init__(setup, direction, resumed)
        self._hand_seen_at = 0.0

    def _follow_table(self) -> Holdup | None:
        if self.round.phase is Phase.ADVISED and self.round.advised:
            return self._follow_laying(self.round.advised)
        if trick := self.round.to_reveal:
            # A card that is turned face down, and up again where it lies, never seems to have moved.
            for card in self.table.cards:
                if card.card == trick.hidden and card.trusted:
                    self._see_turned_up(card)
        self._follow_clearing()
        is_own = self.round.phase is not Phase.CLEARED and self.play.names <= self.round.own_cards
        return None if is_own else self._look_for_hand()

    def _play(self, command: commands.Command) -> None:
        advised = self.round.advised if self.round.phase is Phase.ADVISED else None
        match command:
            case commands.Cue() if advised:
                # The magician is not called while the answer lies face up.
                if not any(each.trusted and each.card == advised.hidden for each in self.table.cards):
                    self._confirm(advised)
            case commands.Cue() if not self.round.cards or self.round.phase is Phase.CLEARED:
                in_view = [each for each in self.table.cards if each.trusted]
                for cards in ((*self.play.lying, *self.play.carried), in_view):
                    if trick := read_hand(cards, (), self.table, self.setup).trick:
                        self._advise(trick)
                        return
            case commands.Enter(hand):
                self._advise(self.setup.method.advise(hand))

    # The hand.

    def _hand_in_play(self) -> Sequence[TrackedCard]:
        """It need not lie in a row, so its cards may well be far apart."""
        fresh = [each for each in self.table.cards if each.trusted and each.laying not in self.spent]
        size = self.setup.cards_awaited
        return fresh if len(self.play.lying) < size == len(fresh) else self.play.lying

    def _look_for_hand(self) -> Holdup | None:
        cards = self._hand_in_play()
        if not cards or self.is_reserved(frozenset(names(cards))):
            return None
        if self.play.carried or not are_still(cards, self.setup.settle, self._at):
            return holdups.unsettled((*cards, *self.play.carried))
        verdict = read_hand(cards, self.play.unread_beside, self.table, self.setup)
        if verdict.trick is None:
            holdup = holdups.unreadable(cards, verdict)
            return replace(holdup, refusal=None) if verdict.refusal is Refusal.TOO_FEW_CARDS else holdup
        self._advise(verdict.trick)
        return None

    def _advise(self, trick: Trick) -> None:
        self._begin_round()
        self.round, self._hand_seen_at = Round(phase=Phase.ADVISED, advised=trick), self._at
        message = self.setup.act.advice(trick)
        self._events.append(Event("advise", self._at, trick.row, trick.hidden, trick.coin, message=message))

    # The row.

    def _is_put_away(self, card: TrackedCard) -> bool:
        return card.hidden_since is not None and (
            self._at - card.hidden_since >= LOST_S
            or any(Place.of(back).holds(card.place.centre) for back in self.table.backs)
        )

    def _follow_laying(self, advised: Trick) -> Holdup | None:
        hand = self.round.own_cards
        if len(self.play.names) == len(hand) and self.play.names != hand:
            return self._look_for_hand()
        row = [each for each in self.table.cards if each.card in hand and not self._is_put_away(each)]
        if row:
            self._hand_seen_at = self._at
        elif self._at - self._hand_seen_at > ABANDONED_S:
            self._end_by_key()
        if len(row) != len(advised.row):
            return None
        if not are_still(row, self.setup.settle, self._at):
            return holdups.unsettled(row)
        verdict = read_row(row, self.play.unread, self.table, self.setup, self.direction.start)
        if not (order := row_laid(verdict)):
            return holdups.unreadable(row, verdict)
        (hidden,) = hand - set(order)
        # Whoever lays them goes by the screen, so a row that seems backwards shows that the guess was wrong.
        for way in (order, order[::-1]) if self.direction.basis is Basis.GUESSED else (order,):
            if sends(self.setup.method, way, hidden, advised.coin):
                self._confirm(Trick(way, hidden, advised.coin))
                return None
        backwards = " If they do lie so, press D." if order[::-1] == advised.row else ""
        return Holdup("order", f"That is not the order: lay {listed(advised.row)}.{backwards}", tuple(row))

    def _confirm(self, trick: Trick) -> None:
        self.round = Round(phase=Phase.LAID, advised=trick, cards=frozenset(trick.row))
        self._spend_the_table()
        self._events.append(Event("laid", self._at, trick.row, message=self.setup.act.say("swapped.laid")))

    def _reveal(self, card: AnyCard) -> None:
        self.round = replace(self.round, phase=Phase.REVEALED, named=self.round.advised, turned_up=card)
        self._sort_out()
        self._events.append(turning_up(self._at, card, self.setup.act))
