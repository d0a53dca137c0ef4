"""One named row that shows where rows start, and then, if wanted, a deal through the deck."""

from dataclasses import dataclass

from fifthcard.app.check.conditions import Conditions, Finding
from fifthcard.app.config.setup import Setup, Start
from fifthcard.app.show.state import ShowState
from fifthcard.app.show.table.places import in_order, is_a_row, names, side_behind
from fifthcard.protocol import AnyCard, parse_cards
from fifthcard.protocol.cards import listed, spoken

PLAYING_ROW = parse_cards("2C 5D 9H KS")


def sound_finding(heard: bool) -> Finding:
    if heard:
        return Finding("sound", "good", None, "The voice was played.")
    return Finding(
        "sound",
        "poor",
        None,
        "There is no sound.",
        "Connect a speaker and turn it up. Cards are still named on screen.",
    )


@dataclass(frozen=True)
class Deal:
    deck_size: int
    unread: tuple[AnyCard, ...]

    @property
    def progress(self) -> str:
        return f"{self.deck_size - len(self.unread)} of {self.deck_size} cards read."

    @property
    def finding(self) -> Finding:
        read = self.deck_size - len(self.unread)
        if not self.unread:
            return Finding("deck", "good", read, self.progress)
        return Finding(
            "deck",
            "poor",
            read,
            f"{self.progress} Not read: {listed(self.unread)}.",
            "Show those again. If they still fail, use another deck.",
        )


@dataclass(frozen=True)
class CheckState:
    row: tuple[AnyCard, ...]
    start: Start | None
    """None until the row has been seen."""
    conditions: tuple[Finding, ...]
    deal: Deal | None

    @property
    def request(self) -> str:
        return (
            "Sit where the assistant will, and lay these from your left to your right: "
            f"{', '.join(map(spoken, self.row))}."
        )

    @property
    def findings(self) -> list[Finding]:
        if self.start:
            direction = Finding(
                "direction", "good", None, f"The row starts at the {self.start} of the picture."
            )
        else:
            remedy = "Lay just those cards, in that order, in the picture, and check again."
            direction = Finding("direction", "bad", None, f"The row {listed(self.row)} was not seen.", remedy)
        return [*self.conditions, direction]


def _start_shown(row: tuple[AnyCard, ...], show: ShowState) -> Start | None:
    """The side on which `row` begins, if it lies there."""
    seen = {each.card: each for each in show.faces if each.trusted}
    cards = [seen[card] for card in row if card in seen]
    if len(cards) < len(row) or show.table.mirrored is None or not show.game.seen.are_still(cards):
        return None
    start = side_behind(cards[-1].place.centre - cards[0].place.centre, show.table.mirrored)
    return start if is_a_row(cards, show.table) and names(in_order(cards, show.table, start)) == row else None


class Check:
    """It follows a show of its own, whose events nobody listens to."""

    def __init__(self, setup: Setup) -> None:
        self._deck = tuple(setup.deck)
        self._row = self._deck[:4] if setup.cards == "numbered" else PLAYING_ROW
        self._conditions = Conditions()
        self._start: Start | None = None
        self._deal: Deal | None = None

    def begin_dealing(self) -> None:
        self._deal = Deal(len(self._deck), self._deck)

    def follow(self, show: ShowState) -> None:
        self._conditions.update(show)
        if self._deal:
            read = {each.card for each in show.faces if each.trusted}
            self._deal = Deal(len(self._deck), tuple(card for card in self._deal.unread if card not in read))
        elif self._start is None and (start := _start_shown(self._row, show)):
            self._start = start
            self._conditions.examine_now(show)

    @property
    def state(self) -> CheckState:
        return CheckState(self._row, self._start, tuple(self._conditions.findings), self._deal)
