"""Whether cards make a row or a hand. If not, the refusal says what would help."""

from collections.abc import Sequence
from random import Random

from fifthcard.app.config.setup import StartChoice
from fifthcard.protocol import AnyCard, CardError, Joker, Method, Refusal, RefusedError, Trick
from fifthcard.protocol.cards import counted
from fifthcard.vision.layout.rows import Layout, Shape
from fifthcard.vision.table import Doubt, Reading, Table

_DOUBTS = {
    Doubt.CUT_OFF: "is cut off: move it into the picture",
    Doubt.COVERED: "is partly covered: spread the cards wider and keep hands clear",
    Doubt.TOO_SMALL: "is too small: it must fill more of the picture",
    Doubt.TOO_DARK: "is too dark: add some light",
    Doubt.GLARE: "is in glare: tilt the lamp or move the card",
    Doubt.BLURRED: "is blurred: the picture must be steady and in focus",
    Doubt.UNCLEAR: "is unclear: lay it flat, a little apart from the others",
}
_FAULTS = {
    Shape.SCATTERED: "The cards are not in one line: lay them side by side.",
    Shape.GAPPED: "There is a gap in the row: lay the cards evenly, side by side.",
    Shape.ACROSS: "The row runs up and down the picture: set its start to top or bottom.",
}
_ACROSS_A_COLUMN = "The row runs across the picture: set its start to left or right."
_MIRROR_UNKNOWN = "The corners do not show whether the picture is mirrored: the cards must fill more of it."


def too_few(seen: int, wanted: int, of: str = "row") -> str:
    cards = f"Only {counted(seen, 'card')}" if seen else "No cards"
    if of == "row":
        return f"{cards} face up: lay {wanted} in a row, all in the picture."
    return f"{cards} face up: show all {wanted} of the hand, in any order."


def _check_count(table: Table, cards: Sequence[Reading], wanted: int, of: str) -> None:
    if (whole := sum(reading in table.cards for reading in cards)) > wanted:
        raise RefusedError(
            Refusal.TOO_MANY_CARDS, f"{whole} cards are face up: leave only the {wanted} of the {of}."
        )
    if len(cards) < wanted:
        raise RefusedError(Refusal.TOO_FEW_CARDS, too_few(len(cards), wanted, of))


def _trusted(cards: Sequence[Reading]) -> list[AnyCard]:
    for place, reading in enumerate(cards, 1):
        if reading.objection:
            raise RefusedError(Refusal.DOUBTFUL_CARD, f"Card {place} {_DOUBTS[reading.objection]}.")
    return [reading.card for reading in cards if reading.card is not None]


def check_row(table: Table, layout: Layout, start: StartChoice, wanted: int) -> list[AnyCard]:
    """The cards, if they make a row that has been read with trust."""
    _check_count(table, layout.cards, wanted, "row")
    if layout.shape is Shape.ACROSS and start in ("top", "bottom"):
        raise RefusedError(Refusal.NOT_A_ROW, _ACROSS_A_COLUMN)
    if layout.shape is not Shape.ROW:
        raise RefusedError(Refusal.NOT_A_ROW, _FAULTS[layout.shape])
    cards = _trusted(layout.cards)
    if table.mirrored is None and Joker.EITHER not in cards:
        raise RefusedError(Refusal.DOUBTFUL_CARD, _MIRROR_UNKNOWN)
    return cards


def decode_row(cards: Sequence[AnyCard], method: Method) -> Trick:
    """A card that is not of the deck in use is a refusal too."""
    try:
        return method.decode(cards)
    except CardError as error:
        raise RefusedError(Refusal.IMPOSSIBLE_ROW, str(error)) from None


def check_hand(table: Table, hand: Sequence[Reading], method: Method, toss: Random | None = None) -> Trick:
    """It may lie in any shape."""
    _check_count(table, hand, method.row_length + 1, "hand")
    try:
        return method.advise(_trusted(hand), toss)
    except CardError as error:
        raise RefusedError(Refusal.IMPOSSIBLE_ROW, str(error)) from None
