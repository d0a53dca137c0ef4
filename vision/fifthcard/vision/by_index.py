"""Where whole outlines leave face-up paper unexplained, reads the cards there by their corner indices."""

from dataclasses import dataclass, field, replace

from fifthcard.models.labels import FACE_UP, PAPER
from fifthcard.models.loader import Models
from fifthcard.protocol import Card
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.evidence import DOUBTED
from fifthcard.vision.finding import Look
from fifthcard.vision.geometry import Quad, scaled, share_inside
from fifthcard.vision.indices import Index, read_indices
from fifthcard.vision.joining import LIKELY, SAME_CORNER, Joined, join
from fifthcard.vision.mending import is_explained
from fifthcard.vision.spotting import CloseLook, Patch, look_closely
from fifthcard.vision.spreads import as_spread
from fifthcard.vision.strips import KNOWN_MARGIN, strips_around, strips_by_indices
from fifthcard.vision.table import Doubt, Reading, stacked
from fifthcard.vision.touching import FINGERTIP_CELLS

LEAST_ALIGNMENT = 0.8
"""The cosine of 37 degrees."""
MOST_UNLIKE = 1.35
LEAST_IN_FRAME = 0.8
FEWEST_HELD = 3
SURE_LOGIT = 2.0
SOME_PAPER = 0.1
MOSTLY_PAPER = 0.5
"""Shares of a scrap."""


@dataclass(frozen=True)
class Faces:
    """What is face up on a table, so far."""

    cards: list[Reading]
    scraps: list[Reading]
    loose: list[Reading]
    """Paper that the finder sees outside every outline."""
    traces: list[Reading]
    """What it only suspects. They count for nothing unless the closer look bears them out."""
    indices: list[Index] = field(default_factory=list)
    """Those that a card was read by."""
    estimated: list[Quad] = field(default_factory=list)
    """The outlines that rest on an index alone."""


def _without_strays(indices: list[Index], close: CloseLook, trust: float) -> list[Index]:
    """Pips and pictures can pass for a poor index, but seldom for one like the next and in line with it.

    A real card that lies askew sticks out, and is found as a strip.
    """
    trusted = [index for index in indices if index.confidence >= trust]

    def fits_in(index: Index) -> bool:
        nearest = min(trusted, key=index.apart, default=index)
        return (
            abs(index.alignment(nearest)) > LEAST_ALIGNMENT
            and 1 / MOST_UNLIKE < index.height / nearest.height < MOST_UNLIKE
        )

    return [
        index
        for index in indices
        if index.confidence > LIKELY or (fits_in(index) and close.share_of(PAPER, index.outline()) > 0.4)
    ]


def _with_true_outline(card: Joined, unread: list[Reading]) -> Joined:
    """A card that was outlined but not read keeps that outline, which is steadier than an estimate."""
    for whole in () if card.outlined else unread:
        outlined = replace(card, outline=whole.corners, outlined=whole)
        fitting = sum(outlined.miss(index) < SAME_CORNER for index in card.indices)
        agrees = whole.guess == card.guess
        if fitting + agrees > 1:
            return replace(outlined, disputed=card.disputed or (whole.confidence >= DOUBTED and not agrees))
    return card


def _is_print_on_a_top_card(stray: Joined, cards: list[Joined], trust: float) -> bool:
    legible = [card for card in cards if card.is_trusted(trust)]
    if stray.outlined or stray.indices[0].confidence > LIKELY:
        return False
    return any(
        card.place.holds(stray.indices[0].middle) and not any(other.lies_on(card) for other in legible)
        for card in legible
        if card.outlined
    )


def _is_only_lettering(card: Joined, cards: list[Joined], trust: float) -> bool:
    """Any line of print can pass for a joker's index, so one is believed only among other cards."""
    company = [other for other in cards if isinstance(other.guess, Card) and other.is_trusted(trust)]
    return not (isinstance(card.guess, Card) or company)


def _reading(card: Joined, cards: list[Joined], hands: list[complex], frame: Quad, trust: float) -> Reading:
    lies_on = frozenset(other.guess for other in cards if card.lies_on(other))
    if card.outlined and card.outlined.card:
        return replace(card.outlined, doubt=Doubt.UNCLEAR if card.disputed else None, lies_on=lies_on)
    doubt = None
    if share_inside(card.outline, frame) < LEAST_IN_FRAME:
        doubt = Doubt.CUT_OFF  # another card may lie beyond it
    elif not card.is_trusted(trust) or _is_only_lettering(card, cards, trust):
        doubt = Doubt.UNCLEAR if card.disputed else Doubt.COVERED
    touched = sum(map(card.place.holds, hands)) >= FINGERTIP_CELLS or bool(
        card.outlined and card.outlined.touched
    )
    return Reading(card.outline, card.guess, card.indices[0].confidence, doubt, touched, lies_on=lies_on)


def _noting_a_hold(cards: list[Reading]) -> list[Reading]:
    """A hand that holds a fan up never leaves it."""
    names = stacked(cards)
    stack = [card for card in cards if card.card in names]
    if len(stack) < FEWEST_HELD or not any(card.touched for card in stack) or not as_spread(stack):
        return cards
    return [replace(card, touched=False, held=True) if card in stack else card for card in cards]


def _borne_out(faces: Faces, wide: Look, close: CloseLook, patch: Patch) -> Faces:
    """Drops the scraps that the closer look shows to be bare table, and adds the traces that are paper.

    A whole face stands, since the spotter sees no paper in a smeared one.
    """
    read = [scaled(card.corners, 1 + KNOWN_MARGIN) for card in faces.cards if card.card]
    sure = replace(wide, maps=wide.maps - SURE_LOGIT)

    def is_paper(each: Reading) -> bool:
        least = SOME_PAPER if sure.share_of(FACE_UP, each.corners) > SOME_PAPER else MOSTLY_PAPER
        return close.share_beside(PAPER, each.corners, read) > least

    def standing(scraps: list[Reading]) -> list[Reading]:
        return [each for each in scraps if not patch.holds(each.corners) or is_paper(each)]

    found = [each for each in faces.traces if patch.holds(each.corners) and is_paper(each)]
    outlines = [each.corners for each in found]
    loose = [each for each in standing(faces.loose) if not is_explained(each.corners, outlines)]
    traces = [each for each in faces.traces if each not in found]
    return replace(faces, scraps=standing(faces.scraps), loose=loose + found, traces=traces)


def read_by_index(models: Models, pyramid: Pyramid, wide: Look, patch: Patch, before: Faces) -> Faces:
    """Outlines stand unless an index names a card that was not yet read, or disputes one that was."""
    close = look_closely(models.spotter, pyramid, patch)
    before = _borne_out(before, wide, close, patch)
    trust, unread = models.index_calibration.trust, [card for card in before.cards if card.doubt]
    known = [card for card in before.cards if card.card and share_inside(card.corners, patch.region) > 0]
    wholes = [each.centre for each in (*before.cards, *before.scraps) if each.confidence >= DOUBTED]
    joined = join(_without_strays(read_indices(models, pyramid, close, wholes), close, trust), known, trust)
    joined = [_with_true_outline(card, unread + before.scraps) for card in joined]
    joined = [card for card in joined if not _is_print_on_a_top_card(card, joined, trust)]
    hands = close.hands_on_paper()
    readings = {card: _reading(card, joined, hands, pyramid.frame, trust) for card in joined}
    fresh = [card for card in joined if card.outlined not in known or card.disputed]
    if not any(readings[card].card or card.outlined in known for card in fresh):
        return before

    def unexplained(earlier: list[Reading]) -> list[Reading]:
        # Whatever face a dropped outline leaves uncovered is among the strips.
        outlines = [card.outline for card in fresh]
        return [each for each in earlier if not is_explained(each.corners, outlines)]

    strips = [*strips_by_indices(models.gap_checker, pyramid, joined), *strips_around(wide, close, joined)]
    scraps = [reading for reading in readings.values() if reading.doubt]
    scraps += [Reading(strip, None, 0.0, Doubt.COVERED) for strip in strips]
    trusted = _noting_a_hold([reading for reading in readings.values() if reading.card])
    return Faces(
        [card for card in before.cards if card.card and card not in known] + trusted + unexplained(unread),
        scraps + unexplained(before.scraps),
        [paper for paper in before.loose if not patch.holds(paper.corners)],
        [],  # beside a spread, the strips say what is paper
        before.indices + [card.indices[0] for card in fresh if readings[card].card],
        before.estimated + [card.outline for card in fresh if not card.outlined],
    )
