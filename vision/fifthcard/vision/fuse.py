"""One reading for each card, from its whole outline and from its indices."""

import math
from dataclasses import replace

from fifthcard.models.networks import IndexClassifier, Models
from fifthcard.protocol import Card
from fifthcard.vision.crops import Pyramid
from fifthcard.vision.geometry import Quad, same_card, share_inside
from fifthcard.vision.guesses import DOUBTED
from fifthcard.vision.hands import with_holds
from fifthcard.vision.index.classify import Index
from fifthcard.vision.index.detect import CloseUp
from fifthcard.vision.index.gaps import covered_cards, is_in_a_gap
from fifthcard.vision.index.group import SAME_CORNER, IndexedCard, group_indices
from fifthcard.vision.table import Basis, Doubt, Fragment, Reading

LEAST_IN_FRAME = 0.8
MOSTLY_EXPLAINED = 0.45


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
        if fitting + agrees > 1 and not outlined.is_badly_outlined(cards, likely):
            objects = whole.confidence >= DOUBTED and not (agrees or _is_outvoted(whole, card.indices))
            return replace(outlined, disputed=card.disputed or objects)
    return card


def _with_agreement(card: IndexedCard, cards: list[IndexedCard], thresholds: IndexClassifier) -> IndexedCard:
    namesakes = [other for other in cards if other is not card and other.guess == card.guess]
    if any(other.is_trusted or other.indices[0].confidence > thresholds.agreeing for other in namesakes):
        return card
    large = [index for index in card.indices if index.height >= thresholds.shortest_px]
    readings = [each for each in (*large, card.whole) if each and each.confidence > thresholds.agreeing]
    odds = math.prod(each.confidence / (1.001 - each.confidence) for each in readings)
    is_unanimous = len(readings) > 1 and all(each.guess == card.guess for each in readings)
    return replace(card, agreed=is_unanimous and odds > thresholds.agreed_odds)


def _is_print(stray: IndexedCard, cards: list[IndexedCard], thresholds: IndexClassifier) -> bool:
    """A mark that is only a pip or a picture, on a card that is read. Any smear can pass for a joker's."""
    if stray.whole:
        return False
    if (mark := stray.indices[0]).names_a_card(thresholds.likely):
        return False
    legible = [card for card in cards if card.is_trusted and card is not stray]
    under = [card for card in legible if card.place.holds(mark.middle)]
    if mark.confidence > thresholds.illegible:
        return any(card.whole and not any(other.lies_on(card) for other in legible) for card in under)
    # Hard by the next card it may be a covered index, but there the gap classifier has the last word.
    return any(card.whole or is_in_a_gap(mark, card, legible) for card in under)


def _lies_apart(card: IndexedCard, faces: list[Reading], thresholds: IndexClassifier) -> bool:
    """An index that is nearly read, and on no face, may be all that shows of a card under a hand."""
    mark = card.indices[0]
    return mark.names_a_card(thresholds.illegible) and not any(
        face.place.holds(mark.middle) for face in faces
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
    thresholds: IndexClassifier,
) -> Reading:
    whole, lies_on = card.whole, frozenset(other.guess for other in cards if card.lies_on(other))
    if whole and whole.card:
        return replace(whole, doubt=Doubt.UNCLEAR if card.disputed else None, lies_on=lies_on)
    confidence, doubt = card.indices[0].confidence, None
    runs_out = share_inside(card.outline, frame) < LEAST_IN_FRAME
    if not card.is_trusted or _is_only_lettering(card, cards):
        doubt = Doubt.UNCLEAR if card.disputed else whole.doubt if whole else Doubt.COVERED
        doubt = Doubt.CUT_OFF if runs_out else doubt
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
        is_estimated=whole is None,
        runs_out=runs_out,
        basis=Basis.AGREEMENT if card.agreed else Basis.INDEX,
    )


def fuse(
    models: Models, pyramid: Pyramid, faces: list[Reading], close_up: CloseUp, indices: list[Index]
) -> list[Reading]:
    """The faces stand as they are, unless an index names one, disputes one, or shows one more."""
    thresholds = models.index_classifier
    faces = [
        replace(face, doubt=Doubt.UNCLEAR) if face.card and _is_outvoted(face, indices) else face
        for face in faces
    ]
    known = [face for face in faces if face.card and share_inside(face.corners, close_up.region.bounds) > 0]
    unread = [face for face in faces if face.doubt]
    elsewhere = {face.card for face in faces if face not in known}
    cards = group_indices(indices, known, elsewhere, thresholds)
    cards = [_with_true_outline(card, cards, unread, thresholds.likely) for card in cards]
    cards = [_with_agreement(card, cards, thresholds) for card in cards]
    cards = [card for card in cards if not _is_print(card, cards, thresholds)]
    readings = {card: _reading(card, cards, close_up, pyramid.frame, thresholds) for card in cards}
    fresh = [card for card in cards if card.whole not in known or card.disputed]

    def is_news(card: IndexedCard) -> bool:
        if readings[card].card or card.whole in known:
            return True
        is_second_guess = any(same_card(card.outline, face.corners) for face in unread)
        return not is_second_guess and (
            not isinstance(readings[card], Fragment) or _lies_apart(card, faces, thresholds)
        )

    if not any(map(is_news, fresh)):
        return faces

    def is_replaced(face: Reading) -> bool:
        if face.card:
            return face in known
        return sum(share_inside(face.corners, card.outline) for card in fresh) >= MOSTLY_EXPLAINED

    covered = [Fragment.at(quad) for quad in covered_cards(models.gap_classifier, pyramid, cards)]
    return [face for face in faces if not is_replaced(face)] + with_holds([*readings.values()]) + [*covered]
