"""One reading for each card, from its whole outline and from its indices."""

import math
from dataclasses import replace

from fifthcard.models.loader import Models
from fifthcard.models.thresholds import IndexClassification
from fifthcard.protocol import Card
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import Quad, same_card, share_inside
from fifthcard.vision.guesses import DOUBTED
from fifthcard.vision.hands import with_holds
from fifthcard.vision.index.classify import Index
from fifthcard.vision.index.detect import CloseUp
from fifthcard.vision.index.gaps import covered_cards
from fifthcard.vision.index.group import SAME_CORNER, IndexedCard, group_indices
from fifthcard.vision.table import Doubt, Fragment, Reading

LEAST_IN_FRAME = 0.8
MOSTLY_EXPLAINED = 0.45


def _with_true_outline(card: IndexedCard, unread: list[Reading]) -> IndexedCard:
    """A card that was outlined but not read keeps that outline, which is steadier than an estimate."""
    for whole in () if card.whole else unread:
        outlined = replace(card, outline=whole.corners, whole=whole)
        fitting = sum(outlined.miss(index) < SAME_CORNER for index in card.indices)
        agrees = whole.guess == card.guess
        if fitting + agrees > 1:
            return replace(outlined, disputed=card.disputed or (whole.confidence >= DOUBTED and not agrees))
    return card


def _with_agreement(
    card: IndexedCard, cards: list[IndexedCard], thresholds: IndexClassification
) -> IndexedCard:
    namesakes = [other for other in cards if other is not card and other.guess == card.guess]
    if any(other.is_trusted or other.indices[0].confidence > thresholds.agreeing for other in namesakes):
        return card
    large = [index for index in card.indices if index.height >= thresholds.shortest_px]
    readings = [each for each in (*large, card.whole) if each and each.confidence > thresholds.agreeing]
    odds = math.prod(each.confidence / (1.001 - each.confidence) for each in readings)
    is_unanimous = len(readings) > 1 and all(each.guess == card.guess for each in readings)
    return replace(card, agreed=is_unanimous and odds > thresholds.agreed_odds)


def _is_print_on_a_top_card(stray: IndexedCard, cards: list[IndexedCard], likely: float) -> bool:
    if stray.whole or stray.indices[0].confidence > likely:
        return False
    legible = [card for card in cards if card.is_trusted]
    return any(
        card.place.holds(stray.indices[0].middle) and not any(other.lies_on(card) for other in legible)
        for card in legible
        if card.whole
    )


def _is_only_lettering(card: IndexedCard, cards: list[IndexedCard]) -> bool:
    """Any line of print can pass for a joker's index, so one is believed only among other cards."""
    company = [other for other in cards if isinstance(other.guess, Card) and other.is_trusted]
    return not (isinstance(card.guess, Card) or company)


def _reading(
    card: IndexedCard,
    cards: list[IndexedCard],
    close_up: CloseUp,
    frame: Quad,
    thresholds: IndexClassification,
) -> Reading:
    whole, lies_on = card.whole, frozenset(other.guess for other in cards if card.lies_on(other))
    if whole and whole.card:
        return replace(whole, doubt=Doubt.UNCLEAR if card.disputed else None, lies_on=lies_on)
    confidence, doubt = card.indices[0].confidence, None
    if share_inside(card.outline, frame) < LEAST_IN_FRAME:
        doubt = Doubt.CUT_OFF  # another card may lie beyond it
    elif not card.is_trusted or _is_only_lettering(card, cards):
        doubt = Doubt.UNCLEAR if card.disputed else whole.doubt if whole else Doubt.COVERED
    is_one_card = (whole and not isinstance(whole, Fragment)) or (
        confidence > thresholds.likely and not card.disputed and doubt is not Doubt.CUT_OFF
    )
    fingers = sum(map(card.place.holds, close_up.hands)) >= close_up.thresholds.fingertip_cells
    touched = fingers or bool(whole and whole.touched)
    return (Fragment if doubt and not is_one_card else Reading)(
        card.outline,
        card.guess,
        confidence,
        doubt,
        touched,
        lies_on=lies_on,
        reach=None if whole else card.reach(),
    )


def fuse(
    models: Models, pyramid: Pyramid, faces: list[Reading], close_up: CloseUp, indices: list[Index]
) -> list[Reading]:
    """The faces stand as they are, unless an index names one, disputes one, or shows one more."""
    thresholds = models.index_classifier.thresholds
    known = [face for face in faces if face.card and share_inside(face.corners, close_up.region.bounds) > 0]
    unread = [face for face in faces if face.doubt]
    cards = [_with_true_outline(card, unread) for card in group_indices(indices, known, thresholds)]
    cards = [_with_agreement(card, cards, thresholds) for card in cards]
    cards = [card for card in cards if not _is_print_on_a_top_card(card, cards, thresholds.likely)]
    readings = {card: _reading(card, cards, close_up, pyramid.frame, thresholds) for card in cards}
    fresh = [card for card in cards if card.whole not in known or card.disputed]

    def is_news(card: IndexedCard) -> bool:
        if readings[card].card or card.whole in known:
            return True
        is_second_guess = any(same_card(card.outline, face.corners) for face in unread)
        return not (is_second_guess or isinstance(readings[card], Fragment))

    if not any(map(is_news, fresh)):
        return faces

    def is_replaced(face: Reading) -> bool:
        if face.card:
            return face in known
        return sum(share_inside(face.corners, card.outline) for card in fresh) >= MOSTLY_EXPLAINED

    covered = [Fragment.at(quad) for quad in covered_cards(models.gap_classifier, pyramid, cards)]
    return [face for face in faces if not is_replaced(face)] + with_holds([*readings.values()]) + [*covered]
