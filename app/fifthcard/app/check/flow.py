"""A named row and a face-down card, which show where rows start. Then, if wanted, the whole deck."""

from dataclasses import dataclass
from math import inf

from fifthcard.app.check.conditions import Conditions, Finding, in_plain_words
from fifthcard.app.check.deal import STILL_S, Deal, DealState
from fifthcard.app.config.setup import Setup, Start
from fifthcard.app.show.learning import keep_back
from fifthcard.app.show.proof.cue import backs_at
from fifthcard.app.show.proof.fifth_place import Spot
from fifthcard.app.show.proof.prove import settled_row
from fifthcard.app.show.proof.row import End, Row
from fifthcard.app.show.state import ShowState
from fifthcard.protocol import AnyCard, parse_cards
from fifthcard.protocol.cards import listed, spoken
from fifthcard.vision.geometry import Place, as_points
from fifthcard.vision.memory.memory import Memory, Sight
from fifthcard.vision.memory.sights import sight_at

PLAYING_ROW = parse_cards("2C 5D 9H KS")
_NO_BACK = (
    "Put a fifth card face down just after {last}. If one is there already, try a cloth that is less like "
    "its back, or press Space in its place during the show."
)


@dataclass(frozen=True)
class CheckState:
    row: tuple[AnyCard, ...]
    start: Start | None
    """None until the row has been seen."""
    wants_back: bool
    has_back: bool
    """Whether a face-down card has been seen after the row."""
    shows_all: bool
    """Whether every card of the row is in view, in whatever order."""
    conditions: tuple[Finding, ...]
    deal: DealState | None
    in_turn: bool
    """Whether the cards are to be shown one by one, so that there is no row and no direction."""
    read: tuple[AnyCard, ...]
    """Those of the row that have been read."""

    @property
    def request(self) -> str:
        if self.in_turn:
            return f"Show these to the camera, one at a time: {', '.join(map(spoken, self.row))}."
        fifth = " Then put any fifth card face down after them." if self.wants_back else ""
        return (
            "Sit where the assistant will, and lay these from your left to your right: "
            f"{', '.join(map(spoken, self.row))}.{fifth}"
        )

    @property
    def is_complete(self) -> bool:
        if self.in_turn:
            return self.read == self.row
        return self.start is not None and self.has_back == self.wants_back

    @property
    def has_passed(self) -> bool:
        return self.is_complete and all(each.verdict != "bad" for each in self.conditions)

    @property
    def advice(self) -> str:
        """The one thing that it would help most to change, if there is any."""
        flaws = sorted(
            (each for each in self.conditions if each.remedy), key=lambda each: each.verdict != "bad"
        )
        if flaws and flaws[0].verdict == "bad":
            return in_plain_words(flaws[0])
        if self.start is None and self.shows_all and not self.in_turn:
            return "Put them in one straight line, in this order, and take your hands away."
        if self.start and not self.is_complete:
            return _NO_BACK.format(last=spoken(self.row[-1]))
        return in_plain_words(flaws[0]) if flaws else ""

    @property
    def findings(self) -> list[Finding]:
        if self.in_turn:
            unread = tuple(card for card in self.row if card not in self.read)
            return [*self.conditions, DealState(len(self.row), unread).finding]
        if self.start is None:
            remedy = "Lay just those cards, in that order, in the picture, and check again."
            unseen = Finding("direction", "bad", None, f"The row {listed(self.row)} was not seen.", remedy)
            return [*self.conditions, unseen]
        direction = Finding("direction", "good", None, f"The row starts at the {self.start} of the picture.")
        back = Finding("back", "good", None, "The face-down card was seen.")
        if not self.has_back:
            remedy = _NO_BACK.format(last=spoken(self.row[-1]))
            back = Finding("back", "poor", None, "No face-down card was seen after the row.", remedy)
        return [*self.conditions, direction, *([back] if self.wants_back else [])]


def _as_laid(cards: tuple[AnyCard, ...], show: ShowState) -> tuple[Row, End] | None:
    """The row of these cards and its first end, if they lie in this order."""
    row = settled_row(show.table.of(cards), show.game.in_play, len(cards))
    if not isinstance(row, Row):
        return None
    return next(((row, end) for end in End if row.read_from(end) == cards), None)


class Check:
    """It follows a show of its own, whose events nobody listens to."""

    def __init__(self, setup: Setup, memory: Memory, conditions: Conditions) -> None:
        """Whoever gives the conditions keeps them up to date."""
        self._setup, self._memory, self._conditions = setup, memory, conditions
        self._row = tuple(setup.deck[:4]) if setup.cards == "numbered" else PLAYING_ROW
        conditions.forget()
        self.start: Start | None = None
        self._in_turn, self._read = setup.one_by_one, set[AnyCard | None]()
        self._wants_back = setup.sees_cue_card and setup.is_magician and not self._in_turn
        self._has_back = self._shows_all = False
        self._back: Sight | None = None
        self._back_sought_at = -inf
        self.deal: Deal | None = None

    def begin_dealing(self) -> Deal:
        self.deal = Deal(self._setup, self._memory)
        return self.deal

    def follow(self, show: ShowState) -> None:
        read = {each.card for each in show.faces if each.is_trusted}
        self._shows_all = read.issuperset(self._row)
        if self.deal:
            self.deal.follow(show)
        elif self._in_turn:
            if read.intersection(self._row) - self._read:
                self._read |= read
                self._conditions.examine_now(show)
        elif laid := _as_laid(self._row, show):
            row, first = laid
            if self.start is None or row.end_at(self.start) is not first:  # they have begun again
                self.start, self._has_back = row.side_of(first), False
                self._conditions.examine_now(show)
            after = Spot.AFTER if first is End.ONE else Spot.BEFORE
            if self._wants_back and not self._has_back:
                self._has_back = bool(backs_at(after, row, show.table))
                self._learn_the_back(row.fifth_place.beyond(first is End.ONE), show)

    def _learn_the_back(self, place: Place, show: ShowState) -> None:
        """If the reader does not take it for a back, it must first show alike in two pictures."""
        read, at = show.last_read, show.table.looks[0].at
        if read and (self._has_back or at - self._back_sought_at >= STILL_S):
            before, self._back_sought_at = self._back, at
            self._back = sight = sight_at(as_points(place.corners), read.picture_bgr, read.table)
            if sight and (self._has_back or (before and sight.is_like(before))):
                keep_back(self._memory, sight, read.table)

    @property
    def state(self) -> CheckState:
        return CheckState(
            self._row,
            self.start,
            self._wants_back,
            self._has_back,
            self._shows_all,
            tuple(self._conditions.findings),
            self.deal.state if self.deal else None,
            self._in_turn,
            tuple(card for card in self._row if card in self._read),
        )
