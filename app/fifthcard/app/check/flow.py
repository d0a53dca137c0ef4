"""A named row and a face-down card, which show where rows start. Then, if wanted, the whole deck."""

from math import inf

from fifthcard.app.check.conditions import Conditions, Finding, in_plain_words
from fifthcard.app.check.deal import STILL_S, Deal, deck_finding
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
        conditions.forget()
        self.row = tuple(setup.deck[:4]) if setup.cards == "numbered" else PLAYING_ROW
        self.in_turn = setup.one_by_one
        """Whether the cards are to be shown one by one, so that there is no row and no direction."""
        self._unread = list(self.row)
        self.start: Start | None = None
        """None until the row has been seen."""
        self._shows_all = False
        """Whether every card of the row is in view, in whatever order."""
        self.wants_back = setup.sees_cue_card and setup.is_magician and not self.in_turn
        self._has_back = False
        self._back: Sight | None = None
        self._back_sought_at = -inf
        self.deal: Deal | None = None

    def begin_dealing(self) -> Deal:
        self.deal = Deal(self._setup, self._memory)
        return self.deal

    def follow(self, show: ShowState) -> None:
        read = {each.card for each in show.faces if each.is_trusted}
        self._shows_all = read.issuperset(self.row)
        if self.deal:
            self.deal.follow(show)
        elif self.in_turn:
            if read.intersection(self._unread):
                self._unread = [card for card in self._unread if card not in read]
                self._conditions.examine_now(show)
        elif laid := _as_laid(self.row, show):
            row, first = laid
            if self.start is None or row.end_at(self.start) is not first:  # they have begun again
                self.start, self._has_back = row.side_of(first), False
                self._conditions.examine_now(show)
            after = Spot.AFTER if first is End.ONE else Spot.BEFORE
            if self.wants_back and not self._has_back:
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
    def read(self) -> list[AnyCard]:
        """Those of the row that have been shown in turn."""
        return [card for card in self.row if card not in self._unread]

    @property
    def conditions(self) -> list[Finding]:
        return self._conditions.findings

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
            return not self._unread
        return self.start is not None and self._has_back == self.wants_back

    @property
    def has_passed(self) -> bool:
        return self.is_complete and all(each.verdict != "bad" for each in self.conditions)

    @property
    def advice(self) -> str:
        """The one thing that it would help most to change, if there is any."""
        if bad := [each for each in self.conditions if each.verdict == "bad"]:
            return in_plain_words(bad[0])
        if self.start is None and self._shows_all and not self.in_turn:
            return "Put them in one straight line, in this order, and take your hands away."
        if self.start and not self.is_complete:
            return _NO_BACK.format(last=spoken(self.row[-1]))
        return next((in_plain_words(each) for each in self.conditions if each.remedy), "")

    @property
    def findings(self) -> list[Finding]:
        if self.in_turn:
            return [*self.conditions, deck_finding(self.row, self._unread)]
        if self.start is None:
            remedy = "Lay just those cards, in that order, in the picture, and check again."
            unseen = Finding("direction", "bad", None, f"The row {listed(self.row)} was not seen.", remedy)
            return [*self.conditions, unseen]
        direction = Finding("direction", "good", None, f"The row starts at the {self.start} of the picture.")
        back = Finding("back", "good", None, "The face-down card was seen.")
        if not self._has_back:
            remedy = _NO_BACK.format(last=spoken(self.row[-1]))
            back = Finding("back", "poor", None, "No face-down card was seen after the row.", remedy)
        return [*self.conditions, direction, *([back] if self.wants_back else [])]
