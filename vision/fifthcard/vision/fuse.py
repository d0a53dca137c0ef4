"""One reading for each card, from its whole outline and from its indices."""

import math
from dataclasses import replace

from fifthcard.models.labels import DOUBTED
from fifthcard.models.networks import IndexClassifier
from fifthcard.protocol import Card
from fifthcard.vision.geometry import same_card, share_inside
from fifthcard.vision.index.classify import Index
from fifthcard.vision.index.detect import CloseUp
from fifthcard.vision.index.gaps import covered_cards, is_in_a_gap
from fifthcard.vision.index.group import SAME_CORNER, IndexedCard, group_indices
from fifthcard.vision.layout.spreads import as_spread
from fifthcard.vision.table import Basis, Doubt, Reading, stacked

LEAST_IN_FRAME = 0.8
MOSTLY_EXPLAINED = 0.45
FEWEST_HELD = 3


def _is_outvoted(face: Reading, indices: list[Index]) -> bool:
    """Two of its corners print another name, and none its own. Its pips have misled the card classifier."""
    names = [index.guess for index in indices if index.is_trusted and face.place.holds(index.middle)]
    return len(names) > 1 and len(set(names)) == 1 and face.guess not in names


def _with_true_outline(
    card: IndexedCard, cards: list[IndexedCard], unread: list[Reading], likely: float
) -> IndexedCard:
    """A card that was outlined but not read keeps that outline, which is steadier than an estimate."""
    for whole in () if card.whole else unread:
        outlined = replace(card, outline=whole.corners, whole=whole)
        fitting = sum(outlined.miss(index) < SAME_CORNER for index in card.indices)
        agrees = whole.guess == card.guess
        if fitting >= (1 if agrees else 2) and not outlined.is_badly_outlined(cards, likely):
            objects = whole.confidence >= DOUBTED and not (agrees or _is_outvoted(whole, card.indices))
            return replace(outlined, disputed=card.disputed or objects)
    return card


def _with_agreement(card: IndexedCard, cards: list[IndexedCard], classifier: IndexClassifier) -> IndexedCard:
    namesakes = [other for other in cards if other is not card and other.guess == card.guess]
    if any(other.is_trusted or other.indices[0].confidence > classifier.agreeing for other in namesakes):
        return card
    large = [index for index in card.indices if index.height >= classifier.shortest_px]
    readings = [each for each in (*large, card.whole) if each and each.confidence > classifier.agreeing]
    odds = math.prod(each.confidence / (1.001 - each.confidence) for each in readings)
    is_unanimous = len(readings) > 1 and all(each.guess == card.guess for each in readings)
    return replace(card, agreed=is_unanimous and odds > classifier.agreed_odds)


def _is_print(stray: IndexedCard, cards: list[IndexedCard], classifier: IndexClassifier) -> bool:
    """A mark that is only a pip or a picture, on a card that is read. Any smear can pass for a joker's."""
    if stray.whole or stray.indices[0].names_a_card(classifier.likely):
        return False
    mark = stray.indices[0]
    legible = [card for card in cards if card.is_trusted and card is not stray]
    under = [card for card in legible if card.place.holds(mark.middle)]
    if mark.confidence > classifier.illegible:
        return any(card.whole and not any(other.lies_on(card) for other in legible) for card in under)
    # Hard by the next card it may be a covered index, but there the gap classifier has the last word.
    return any(card.whole or is_in_a_gap(mark, card, legible) for card in under)


def _reading(close_up: CloseUp, card: IndexedCard, cards: list[IndexedCard]) -> Reading:
    whole, lies_on = card.whole, frozenset(other.guess for other in cards if card.lies_on(other))
    if whole and whole.card:
        return replace(whole, doubt=Doubt.UNCLEAR if card.disputed else None, lies_on=lies_on)
    confidence, doubt = card.indices[0].confidence, None
    runs_out = share_inside(card.outline, close_up.pyramid.frame) < LEAST_IN_FRAME
    # Any line of print can pass for a joker's index, so one is believed only among other cards.
    has_company = any(isinstance(other.guess, Card) and other.is_trusted for other in cards)
    if not (card.is_trusted and has_company):
        doubt = Doubt.UNCLEAR if card.disputed else whole.doubt if whole else Doubt.COVERED
        doubt = Doubt.CUT_OFF if runs_out else doubt
    is_likely = confidence > close_up.models.index_classifier.likely and not card.disputed
    is_one_card = (whole and not whole.is_fragment) or (is_likely and doubt is not Doubt.CUT_OFF)
    has_fingers = close_up.hand_cells_on(card.outline) >= close_up.models.index_detector.fingertip_cells
    touched = has_fingers or bool(whole and whole.touched)
    return Reading(
        card.outline,
        card.guess,
        confidence,
        doubt,
        touched,
        lies_on=lies_on,
        is_estimated=whole is None,
        runs_out=runs_out,
        basis=Basis.AGREEMENT if card.agreed else Basis.INDEX,
        is_fragment=bool(doubt) and not is_one_card,
    )


def _with_holds(cards: list[Reading]) -> list[Reading]:
    """A hand that holds a fan up never leaves it, so those cards are `held` and not `touched`."""
    names = stacked(cards)
    stack = [card for card in cards if card.card in names]
    if len(stack) < FEWEST_HELD or not any(card.touched for card in stack) or not as_spread(stack):
        return cards
    return [replace(card, touched=False, held=True) if card in stack else card for card in cards]


def fuse(close_up: CloseUp, faces: list[Reading], indices: list[Index]) -> list[Reading]:
    """The faces stand as they are, unless an index names one, disputes one, or shows one more."""
    classifier = close_up.models.index_classifier
    faces = [
        replace(face, doubt=Doubt.UNCLEAR) if face.card and _is_outvoted(face, indices) else face
        for face in faces
    ]
    known = [face for face in faces if face.card and share_inside(face.corners, close_up.region) > 0]
    unread = [face for face in faces if face.doubt]
    cards = group_indices(indices, known, {face.card for face in faces if face not in known}, classifier)
    cards = [_with_true_outline(card, cards, unread, classifier.likely) for card in cards]
    cards = [_with_agreement(card, cards, classifier) for card in cards]
    cards = [card for card in cards if not _is_print(card, cards, classifier)]
    readings = {card: _reading(close_up, card, cards) for card in cards}
    fresh = [card for card in cards if card.whole not in known or card.disputed]

    def is_news(card: IndexedCard) -> bool:
        if readings[card].card or card.whole in known:
            return True
        mark = card.indices[0]
        is_second_guess = any(same_card(card.outline, face.corners) for face in unread)
        # An index that is nearly read, and on no face, may be all that shows of a card under a hand.
        is_on_a_face = any(face.place.holds(mark.middle) for face in faces)
        lies_apart = mark.names_a_card(classifier.illegible) and not is_on_a_face
        return not is_second_guess and (lies_apart or not readings[card].is_fragment)

    if not any(map(is_news, fresh)):
        return faces
    outlines = [card.outline for card in fresh]
    replaced = known + [face for face in unread if share_inside(face.corners, *outlines) >= MOSTLY_EXPLAINED]
    gaps = covered_cards(close_up.models.gap_classifier, close_up.pyramid, cards)
    covered = (Reading(each, doubt=Doubt.COVERED, is_fragment=True) for each in gaps)
    return [*(face for face in faces if face not in replaced), *_with_holds([*readings.values()]), *covered]
