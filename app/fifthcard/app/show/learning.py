"""What a round teaches about the deck: a card that was typed, and the back that became the named card."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, permutations
from typing import NamedTuple

from fifthcard.app.config.setup import Setup
from fifthcard.app.show.game import Game
from fifthcard.app.show.phases import Named, Phase, Ready, Revealed, Typed
from fifthcard.app.show.proof.cue import backs_at
from fifthcard.app.show.proof.fifth_place import FifthPlace, Spot
from fifthcard.app.show.state import LastRead
from fifthcard.protocol import AnyCard, Method, Trick
from fifthcard.protocol.method import sends
from fifthcard.vision.geometry import Place, Quad, as_points, moved_to, nearest, same_card
from fifthcard.vision.layout.rows import Shape, lay_out
from fifthcard.vision.memory.memory import BACK, Memory, Sight, name_of
from fifthcard.vision.memory.recall import MOST_DOUBTS
from fifthcard.vision.memory.sights import read_in, sight_at, unread_in
from fifthcard.vision.table import Basis, Reading, Table
from fifthcard.vision.tracking.tracker import TrackedTable

SECOND_PICTURE_S = 1.0
"""A hand may still be on the cards when they are named."""
HELD_SIZES = 0.8, 1.0, 1.25


def awaited_backs(game: Game) -> list[Reading]:
    """Where the back of the fifth card is about to come."""
    row, is_held = game.missing.row, game.setup.one_by_one
    places: list[Place] = []
    if is_held and isinstance(game.phase, Ready) and game.count.shown:
        places = [game.count.shown[-1].place.scaled(size) for size in HELD_SIZES]
    elif row and not backs_at(Spot.FIFTH, row, game.table):
        places = [row.fifth_place.beyond(is_after) for is_after in (True, False)]
    return [Reading(as_points(each.corners), held=is_held) for each in places]


def keep_back(memory: Memory, sight: Sight, table: Table) -> None:
    """One that the reader has found is kept only as the first, so that it pushes out none that is needed."""
    is_found = any(same_card(each.corners, sight.corners) for each in table.backs)
    if not (is_found and memory.backs):
        memory.keep(BACK, sight)


def places_of(row: Sequence[AnyCard], table: Table) -> list[Reading] | None:
    """What lies in each place of a row, if the cards that were read leave only one way for it to lie."""
    read = [each for each in read_in(table) if each.card in row]
    unread: list[Reading] = []
    for each in (*(each for each in table.cards if each.basis is Basis.MEMORY), *unread_in(table)):
        if not any(same_card(each.corners, other.corners) for other in read + unread):
            unread.append(each)
    if not 0 < len(read) <= len(row):
        return None
    # Only its place is wanted, and a poor outline has the wrong shape.
    models = [each.corners for each in read]
    outlines = (moved_to(nearest(models, each.centre), each.centre) for each in unread[:MOST_DOUBTS])
    ways = []
    for others in combinations([Reading(each) for each in outlines], len(row) - len(read)):
        layout = lay_out(Table((*read, *others)), "auto")
        ways += [
            list(way)
            for way in (layout.cards, layout.cards[::-1])
            if layout.shape in (Shape.ROW, Shape.ACROSS)
            and all(each.card in (None, card) for each, card in zip(way, row, strict=True))
        ]
    return ways[0] if len(ways) == 1 else None


def _would_send(method: Method, trick: Trick, changes: dict[int, AnyCard], card: AnyCard) -> bool:
    return sends(method, tuple(changes.get(slot, each) for slot, each in enumerate(trick.row)), card)


def _typed_cards(method: Method, trick: Trick, read: LastRead) -> dict[str, Sight]:
    places = places_of(trick.row, read.table) or []
    slots = [slot for slot, each in enumerate(places) if each.card is None]
    # If they send the same card when they change places, the reveal has not shown which is which.
    orders = permutations(trick.row[slot] for slot in slots)
    changes = (dict(zip(slots, order, strict=True)) for order in orders)
    if sum(_would_send(method, trick, each, trick.hidden) for each in changes) > 1:
        return {}
    sights = {slot: sight_at(places[slot].corners, read.picture_bgr, read.table) for slot in slots}
    return {name_of(trick.row[slot]): sight for slot, sight in sights.items() if sight}


class _Moment(NamedTuple):
    """While a row is named."""

    read: LastRead
    table: TrackedTable

    def fifth_card(self, row: Sequence[AnyCard], corners: Quad) -> Sight | None:
        """What lay about there, if that is the row's fifth place."""
        place, looks = Place.of(corners), self.table.looks
        whole_at = max((each.first_seen for each in self.table.of(row)), default=0)
        if before := next((look for look in looks if look.at < whole_at), None):
            then, now = (look.patch(place, place.width, looks[0], ()) for look in (before, looks[0]))
            if not now.differs_from(then):
                return None  # a card box that lay there all along is no back, though a card is put down on it
        if not (cards := places_of(row, self.read.table)):
            return None
        way = cards[-1].centre - cards[0].centre or 1
        spot = FifthPlace([each.place for each in cards], way / abs(way)).spot_of(place)
        return sight_at(corners, self.read.picture_bgr, self.read.table) if spot in Spot.FIFTH else None


class Learner:
    """Until the reveal it only holds a frame or two, so a round that teaches nothing costs little."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._moments: list[_Moment] = []
        """The later first."""
        self._bases: dict[AnyCard | None, Basis] = {}

    def follow(self, was: Phase, game: Game, read: LastRead | None) -> None:
        phase = game.phase
        read = read if game.table.looks else None
        self._bases |= {each.card: each.basis for each in (read.table.cards if read else ())}
        if isinstance(phase, Typed | Named):
            is_new = not (isinstance(was, Typed | Named) and was.answer.trick == phase.answer.trick)
            self._moments = [] if is_new else self._moments
            knows_the_back = phase.answer.cue_card_seen_at is not None and self._memory.backs
            # One by one, nothing shows which of the things that were held up was which card.
            if read is None or knows_the_back or game.setup.one_by_one:
                return
            if is_new or (len(self._moments) == 1 and game.table.looks[0].at > game.since + SECOND_PICTURE_S):
                # A program with a camera loop of its own may draw the next frame over this one.
                read = replace(read, picture_bgr=read.picture_bgr.copy())
                self._moments.insert(0, _Moment(read, game.table))
                self._forget_corrected(phase.answer.trick.row, read)
        elif isinstance(phase, Revealed) and phase.is_seen:
            if phase is not was:
                (self._keep_typed if phase.is_right else self._forget_suspects)(game.setup, phase)
            if phase.is_right and read:
                self._keep_back(game.table, phase, read)

    def _forget_corrected(self, row: Sequence[AnyCard], read: LastRead) -> None:
        """A person has given another name to a card that was recalled."""
        recalled = [each for each in read.table.cards if each.card and each.basis is Basis.MEMORY]
        corrected = {
            name_of(each.card)
            for card, place in zip(row, (recalled and places_of(row, read.table)) or (), strict=False)
            for each in recalled
            if each.card and each.card != card and place.place.holds(each.centre)
        }
        self._memory.forget(lambda each: each.name in corrected)

    def _keep_typed(self, setup: Setup, round_: Revealed) -> None:
        sights: dict[str, Sight] = {}
        for moment in self._moments if round_.answer.is_typed else ():
            sights |= _typed_cards(setup.method, round_.answer.trick, moment.read)
        for name, sight in sights.items():
            self._memory.keep(name, sight)

    def _forget_suspects(self, setup: Setup, round_: Revealed) -> None:
        """A remembered card is forgotten if a wrong name for it would explain the wrong answer."""
        method, trick = setup.method, round_.answer.trick
        if round_.answer.is_typed or sends(method, trick.row[::-1], round_.card):
            return
        suspects = {
            name_of(card)
            for slot, card in enumerate(trick.row)
            if self._bases.get(card) is Basis.MEMORY
            and any(_would_send(method, trick, {slot: other}, round_.card) for other in setup.deck)
        }
        self._memory.forget(lambda each: each.name in suspects)

    def _keep_back(self, table: TrackedTable, round_: Revealed, now: LastRead) -> None:
        """Once the named card lies in the fifth place, whatever lay there before was its back."""
        laid = [each.reading.corners for each in table.of([round_.card]) if each.is_laid]
        while laid and self._moments:
            moment = self._moments.pop(0)
            sight = moment.fifth_card(round_.answer.trick.row, laid[0])
            # It may have lain face up all along, or still be there beside the card.
            places = (laid[0], sight.corners) if sight else ()
            if sight and not any(Sight(now.picture_bgr, each).is_like(sight) for each in places):
                keep_back(self._memory, sight, moment.read.table)
                self._moments = []
