"""The guided parts of a check: one named row that shows where rows start, and a deal through the deck."""

from collections import Counter

from fifthcard.app.config.setup import STARTS, Setup, Start
from fifthcard.app.show.conditions import Finding
from fifthcard.protocol import AnyCard, parse_cards
from fifthcard.protocol.cards import listed, spoken
from fifthcard.vision.rows import Shape, lay_out
from fifthcard.vision.table import Table

PLAYING_ROW = parse_cards("2C 5D 9H KS")


def named_row(setup: Setup) -> tuple[AnyCard, ...]:
    return tuple(setup.method.cards(numbered=True)[:4]) if setup.cards == "numbered" else PLAYING_ROW


def request(setup: Setup) -> str:
    row = named_row(setup)
    return (
        "Sit where the assistant will, and lay these from your left to your right: "
        f"{', '.join(map(spoken, row))}."
    )


def start_shown(table: Table, setup: Setup) -> Start | None:
    """The side on which the named row begins, if that is what lies there."""
    if table.mirrored is None or len(table.cards) < 2:
        return None
    # A slanted row suits two sides, so those along its longer way come first.
    across, down = abs(table.cards[0].centre - table.cards[-1].centre)
    for start in STARTS if across >= down else STARTS[::-1]:
        layout = lay_out(table, start)
        if layout.shape is Shape.ROW and tuple(reading.card for reading in layout.cards) == named_row(setup):
            return start
    return None


def direction_finding(start: Start | None, setup: Setup) -> Finding:
    if start is None:
        message = f"The row {listed(named_row(setup))} was not seen."
        return Finding(
            "direction",
            "bad",
            None,
            message,
            "Lay just those cards, in that order, in the picture, and check again.",
        )
    return Finding("direction", "good", None, f"The row starts at the {start} of the picture.")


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


class Deal:
    """Counts a card as read once it has been trusted in two frames."""

    def __init__(self, setup: Setup) -> None:
        self._deck = setup.method.cards(setup.cards == "numbered")
        self._sightings: Counter[AnyCard | None] = Counter()
        self._last: Table | None = None

    def see(self, table: Table) -> None:
        if table is not self._last:
            self._sightings.update({reading.card for reading in table.cards})
        self._last = table

    @property
    def unread(self) -> list[AnyCard]:
        return [card for card in self._deck if self._sightings[card] < 2]

    @property
    def progress(self) -> str:
        return f"{len(self._deck) - len(self.unread)} of {len(self._deck)} cards read."

    def finding(self) -> Finding:
        read = len(self._deck) - len(self.unread)
        if not self.unread:
            return Finding("deck", "good", read, self.progress)
        return Finding(
            "deck",
            "poor",
            read,
            f"{self.progress} Not read: {listed(self.unread)}.",
            "Show those again. If they still fail, use another deck.",
        )
