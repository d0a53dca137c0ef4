"""Dealing through the deck: which cards are read, and what a person says that the others are."""

from math import inf

from fifthcard.app.check.conditions import Finding
from fifthcard.app.config.setup import Setup
from fifthcard.app.show.state import LastRead, ShowState
from fifthcard.protocol import AnyCard, Joker, parse_card
from fifthcard.protocol.cards import listed, spoken
from fifthcard.protocol.errors import FifthcardError
from fifthcard.vision.geometry import Quad, moved_to, nearest, same_card
from fifthcard.vision.memory.memory import BACK, Known, Memory, Sight, name_of
from fifthcard.vision.memory.recall import MOST_DOUBTS
from fifthcard.vision.memory.sights import sight_at, unread_in
from fifthcard.vision.table import Basis

STILL_S = 0.3
"""A card is asked about once two pictures, this far apart, show it alike."""
_UNFIT = (
    "I cannot read a card, or see it well enough to remember it. Lay it flat and apart, nearer to the "
    "camera, and take your hand away."
)
_SEVERAL = "I cannot read {} of these cards. Show them one at a time, and I will ask about each."


def name_in(text: str) -> str:
    """What a person has typed, as the name of a remembered card."""
    if text.strip().lower().removeprefix("the ") == BACK:
        return BACK
    if isinstance(card := parse_card(text), int):
        raise FifthcardError(f"'{card}' has no suit. Type a card such as 10D, or joker, or back.")
    return name_of(card)


def in_words(known: Known) -> str:
    return "the back" if known.card is None else spoken(known.card)


def deck_finding(deck: tuple[AnyCard, ...], unread: list[AnyCard]) -> Finding:
    read = len(deck) - len(unread)
    progress = f"{read} of {len(deck)} cards read."
    if not unread:
        return Finding("deck", "good", read, progress)
    remedy = "Show those again, one at a time, flat and close to the camera."
    return Finding("deck", "poor", read, f"{progress} Not read: {listed(unread)}.", remedy)


class Deal:
    def __init__(self, setup: Setup, memory: Memory) -> None:
        self._deck, self._memory, self._may_ask = tuple(setup.deck), memory, setup.cards == "playing"
        self.unread = list(self._deck)
        self.advice = ""
        self.beside: tuple[AnyCard, ...] = ()
        """The cards that were read when the question was asked."""
        self._trusted: set[AnyCard] = set()
        """Those that the reader has read by itself."""
        self._newest: LastRead | None = None
        self._models: list[Quad] = []
        """The last cards that were read, which show how large one is."""
        self._sights: list[Sight] = []
        self._examined_at = -inf
        self._asked_about: Sight | None = None
        self._skipped: list[Known] = []

    @property
    def question(self) -> Known | None:
        """The picture of the card that a person is asked to name. There is never more than one in view."""
        return sight.unnamed if (sight := self._asked_about) else None

    @property
    def finding(self) -> Finding:
        return deck_finding(self._deck, self.unread)

    def follow(self, show: ShowState) -> None:
        bases = {each.card: each.reading.basis for each in show.faces if each.card and each.is_trusted}
        self.unread = [card for card in self.unread if card not in bases]
        self._trusted |= {card for card, basis in bases.items() if basis is not Basis.MEMORY}
        read, is_new = show.last_read, show.last_read is not self._newest
        self._newest = read if show.table.looks else None
        if self._newest is None:
            self._asked_about, self._sights, self.advice = None, [], ""
        elif read and is_new and self._may_ask:
            self._models = [each.corners for each in read.table.cards if each.card] or self._models
            if self._asked_about and not self._is_still_there(self._asked_about):
                self._asked_about = None
            if not self._asked_about and show.at - self._examined_at >= STILL_S:
                self._examined_at = show.at
                self._examine(read, show.is_still)

    def _is_still_there(self, sight: Sight) -> bool:
        """And still unread."""
        if (read := self._newest) is None:
            return False
        known = (*(each for each in read.table.cards if each.card), *read.table.backs)
        is_read = any(same_card(each.corners, sight.corners) for each in known)
        return not is_read and Sight(read.picture_bgr, sight.corners).is_like(sight)

    def _unread_cards(self, read: LastRead, faces: list[Quad]) -> list[Sight]:
        """A white back may have a poor outline or none, but may lie where the cards have been dealt."""
        points = [each.centre for each in unread_in(read.table)[:MOST_DOUBTS] if self._models]
        places = [moved_to(nearest(self._models, point), point) for point in points]
        taken = [each.corners for each in (*read.table.cards, *read.table.backs) if not each.doubt]
        sights: list[Sight] = []

        def is_free(outline: Quad) -> bool:
            return not any(same_card(outline, each) for each in (*taken, *(each.corners for each in sights)))

        for place in filter(is_free, (*places, *faces, *self._models[-1:])):
            if (sight := sight_at(place, read.picture_bgr, read.table)) and is_free(sight.corners):
                sights.append(sight)
        return sights

    def _examine(self, read: LastRead, is_still: bool) -> None:
        faces = [each.corners for each in read.table.cards if each.doubt][:MOST_DOUBTS]
        sights = self._unread_cards(read, faces)
        unfit = [face for face in faces if not any(same_card(face, each.corners) for each in sights)]
        sights = [each for each in sights if not each.among(tuple(self._skipped))]
        count = len(sights) + len(unfit)
        advice = _SEVERAL.format(count) if count > 1 else _UNFIT if unfit else ""
        self.advice = advice if is_still else ""
        # With two in view, a person who cannot see the picture might name the other.
        if count == len(sights) == 1 and any(map(self._is_still_there, self._sights)):
            self._asked_about = sights[0]
            self.beside = tuple(each.card for each in read.table.cards if each.card)
        self._sights = sights

    def answer(self, key: int, name: str | None) -> None:
        """`key` is that of the question. With no name, that thing is not asked about again."""
        question = self._asked_about
        if question is None or question.unnamed.key != key:
            raise FifthcardError("That card has gone, or has been named already. Nothing was changed.")
        if name is None:
            self._skipped.append(question.unnamed)
        elif name != Joker.EITHER and name in map(name_of, (*self._trusted, *self.beside)):
            card = spoken(parse_card(name))
            raise FifthcardError(f"I have already read {card}. Look at this card again, or skip it.")
        else:
            self._memory.keep(name, question)
            self.unread = [card for card in self.unread if name_of(card) != name]
        self._asked_about, self._sights = None, []
