"""Sorts indices into cards: each card prints two or four, and some are on cards already read whole."""

import statistics
from dataclasses import dataclass, field

from fifthcard.models.labels import probability_of
from fifthcard.models.networks import IndexClassifier
from fifthcard.protocol import AnyCard, Card
from fifthcard.vision.geometry import Place, Quad, as_points, corners_of, dot
from fifthcard.vision.index.classify import Index
from fifthcard.vision.table import Reading

# How far an index's corner may miss a card's, in shares of the card's sides, and still be that corner.
SAME_CORNER = 0.1
NEAR_CORNER = 0.25
REACH_OF_A_CARD = 0.6
"""An estimated outline can be that far out, and the same name this close is all but proof of one card."""
OUTSIZE = 1.7
"""So many times as tall as a card's own index, a mark is more likely some of its pips."""


@dataclass(eq=False)
class IndexedCard:
    """One card, and the indices that are on it."""

    guess: AnyCard
    outline: Quad
    whole: Reading | None = None
    """What was made of it as a whole card, unless its outline is only an estimate."""
    indices: list[Index] = field(default_factory=list)
    agreed: bool = False
    """Several readings of it fall short of trust, but name it together."""
    disputed: bool = False
    """Another name is printed in one of its corners, or another card has its name."""

    def __post_init__(self) -> None:
        self.place = Place.of(self.outline)

    def corner_of(self, index: Index) -> int:
        """The corner of the outline that an index on this side and this way up would be in."""
        upright = dot(index.down, self.place.down) > 0
        return int(index.on_the_right) + (0 if upright else 2)

    def miss(self, index: Index) -> float:
        """How far the index is from that corner, if it stands square in it."""
        place, corner = self.place, corners_of(self.outline)[self.corner_of(index)]
        lean = place.offset_of(place.centre + index.down)
        off = place.offset_of(place.centre + index.corner - corner)
        return max(abs(off.real), abs(off.imag)) if abs(lean.real) <= 0.6 * abs(lean.imag) else float("inf")

    @property
    def is_trusted(self) -> bool:
        legible = any(index.guess == self.guess and index.is_trusted for index in self.indices)
        return (legible or bool(self.whole and self.whole.card) or self.agreed) and not self.disputed

    def has_room_for(self, index: Index) -> bool:
        return self.corner_of(index) not in map(self.corner_of, self.indices)

    def lies_on(self, other: "IndexedCard") -> bool:
        """An index that shows within another card's outline is above that card."""
        return self is not other and any(other.place.holds(index.middle, -0.02) for index in self.indices)

    def own_indices(self, likely: float) -> list[Index]:
        """Those that are likely to name it."""
        return [index for index in self.indices if index.guess == self.guess and index.names_a_card(likely)]

    def is_badly_outlined(self, cards: list["IndexedCard"], likely: float) -> bool:
        """Edges are faint in a spread. An outline may run round two cards, and so reverse their order."""
        own = self.own_indices(likely)
        others = (other for other in cards if other.guess != self.guess and not other.disputed)
        within = (each for each in others if self.place.holds(each.place.centre) and each.own_indices(likely))
        is_askew = any(self.miss(index) > SAME_CORNER for index in own)
        return bool(own) and any(is_askew or other.lies_on(self) for other in within)


def _namesake(index: Index, cards: list[IndexedCard], classifier: IndexClassifier) -> IndexedCard | None:
    """The card near it that has its name. The name of a mark that is illegible means nothing."""
    near = (card for card in cards if card.place.holds(index.middle, REACH_OF_A_CARD))
    named = [card for card in near if card.guess == index.guess and card.has_room_for(index)]
    is_legible = index.confidence > classifier.illegible
    return min(named, key=lambda card: card.miss(index)) if named and is_legible else None


def _host(index: Index, cards: list[IndexedCard], classifier: IndexClassifier) -> IndexedCard | None:
    """The card that it stands in a free corner of, whatever their names."""
    free = (card for card in cards if card.has_room_for(index))
    if (card := min(free, key=lambda card: card.miss(index), default=None)) is None:
        return None
    reach = SAME_CORNER if card.whole or index.confidence >= classifier.likely else NEAR_CORNER
    return card if card.miss(index) <= reach else None


def _rules_out(index: Index, card: IndexedCard, classifier: IndexClassifier) -> bool:
    """A poor reading leaves some chance to the true name. An index that leaves none is another card's."""
    is_outsize = any(index.height > OUTSIZE * own.height for own in card.indices if own.is_trusted)
    return index.confidence >= classifier.trust or (
        index.names_a_card(classifier.likely)
        and not is_outsize
        and isinstance(name := card.guess, Card)
        and probability_of(name, (index.logits / classifier.temperature).tolist()) < classifier.ruled_out
    )


def _share_out(indices: list[Index], cards: list[IndexedCard], classifier: IndexClassifier) -> None:
    """The feet of a fan lie so close that an index can fit the wrong card, so it first waits for its own."""
    for may_wait in (True, False):
        waiting = []
        for index in indices:
            if namesake := _namesake(index, cards, classifier):
                namesake.indices.append(index)
            elif not (host := _host(index, cards, classifier)):
                cards.append(IndexedCard(index.guess, as_points(index.corners()), indices=[index]))
            elif may_wait:
                waiting.append(index)
            else:
                host.indices.append(index)
                host.disputed |= _rules_out(index, host, classifier)
        indices = waiting


def _size(card: IndexedCard) -> tuple[float, float] | None:
    """The card's width and length, if its outline or two opposite corners show them."""
    if card.whole:
        return (abs(card.place.across), abs(card.place.down)) if card.indices else None
    corners = {card.corner_of(index): index for index in card.indices if index.guess == card.guess}
    for own, index in corners.items():
        if opposite := corners.get((own + 2) % 4):
            stretch = Place(index.corner, index.card_width, index.card_length).offset_of(opposite.corner)
            return abs(stretch.real * index.card_width), abs(stretch.imag * index.card_length)
    return None


def _estimate_outlines(cards: list[IndexedCard]) -> None:
    """The cards of a spread are of one deck, so one that shows its size gives the size of all."""
    sizes = {card: size for card in cards if (size := _size(card)) is not None}
    shared = tuple(map(statistics.median, zip(*sizes.values(), strict=True)))
    for card in (card for card in cards if card.whole is None):
        sums, weights = [0j] * 4, [0] * 4
        for index in (index for index in card.indices if index.guess == card.guess):
            own = card.corner_of(index)
            for number, corner in enumerate(index.corners(sizes.get(card, shared)), own // 2 * 2):
                weight = 10 if number % 4 == own else 1  # each index is surest of its own corner
                sums[number % 4] += weight * corner
                weights[number % 4] += weight
        card.outline = as_points([total / weight for total, weight in zip(sums, weights, strict=True)])
        card.place = Place.of(card.outline)


def group_indices(
    indices: list[Index], wholes: list[Reading], elsewhere: set[AnyCard | None], classifier: IndexClassifier
) -> list[IndexedCard]:
    """`indices` come surest first. One that fits no trusted whole card, nor any other, makes a new card.

    `elsewhere` are the cards that have been read in other parts of the frame.
    """
    cards = [IndexedCard(whole.card, whole.corners, whole) for whole in wholes if whole.card is not None]
    names = {card.guess for card in cards}
    # A whole card's own indices take its corners first, in case its outline takes in a neighbour's.
    own = [index for index in indices if index.guess in names and index.confidence >= classifier.trust]
    _share_out(own + [index for index in indices if index not in own], cards, classifier)
    for number, card in enumerate(cards):
        card.indices.sort(key=lambda index: (index.guess != card.guess, -index.confidence))
        taken = any(other.guess == card.guess and other.is_trusted for other in cards[:number])
        card.disputed |= (taken or card.guess in elsewhere) and not card.whole
    for card in [card for card in cards if card.whole and card.is_badly_outlined(cards, classifier.likely)]:
        card.whole = None
    _estimate_outlines(cards)
    return cards
