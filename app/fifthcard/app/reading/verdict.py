"""From the cards on a table to a named card, or to a refusal that says what would help."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

from fifthcard.app.config.setup import StartChoice
from fifthcard.protocol import AnyCard, CardError, Joker, Method, Refusal, RefusedError, Trick
from fifthcard.protocol.cards import counted, spelt
from fifthcard.vision.geometry import Quad
from fifthcard.vision.layout.rows import Layout, Shape, find_row
from fifthcard.vision.table import Doubt, Reading, Table

Outline: TypeAlias = tuple[tuple[float, float], ...]

_DOUBTS = {
    Doubt.CUT_OFF: "is cut off: move it into the picture",
    Doubt.COVERED: "is partly covered: spread the cards wider and keep hands clear",
    Doubt.TOO_SMALL: "is too small: it must fill more of the picture",
    Doubt.TOO_DARK: "is too dark: add some light",
    Doubt.GLARE: "is in glare: tilt the lamp or move the card",
    Doubt.BLURRED: "is blurred: the picture must be steady and in focus",
    Doubt.UNCLEAR: "is unclear: lay it flat, a little apart from the others",
}


@dataclass(frozen=True)
class SeenCard:
    """A face-up card in a picture."""

    card: AnyCard | None
    """None where the guess is not trusted."""
    guess: AnyCard | None
    """None for a part of a card too small to guess at."""
    confidence: float
    corners: Outline
    """Four (x, y), clockwise, in pixels of the upright picture."""
    doubt: str | None = None
    """Why it is not trusted: "cut-off", "covered", "too-small", "too-dark", "glare", "blurred" or
    "unclear".
    """
    basis: str | None = None
    """What the guess rests on: "whole-card", "index", "agreement" or "marker"."""

    def to_json(self) -> dict[str, Any]:
        return {
            "card": None if self.card is None else spelt(self.card),
            "guess": None if self.guess is None else spelt(self.guess),
            "confidence": round(self.confidence, 4),
            "corners": [list(corner) for corner in self.corners],
            "doubt": self.doubt,
            "basis": self.basis,
        }


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What the magician makes of one picture. Exactly one of `hidden` and `refusal` is None."""

    cards: tuple[SeenCard, ...] = ()
    """Every face-up card, in reading order."""
    face_down: int = 0
    mirrored: bool = False
    hidden: AnyCard | None = None
    coin: str | None = None
    refusal: Refusal | None = None
    message: str
    """The card's name, or the refusal and its remedy, for a person."""
    ms: float = 0.0
    """From decoded pixels to this verdict."""
    row: tuple[AnyCard, ...] | None = None
    """None unless the cards were taken as an assistant's hand. Then how to lay them, if they can be."""

    @property
    def trick(self) -> Trick | None:
        """The row and what it sends, unless it was refused."""
        return None if self.hidden is None else Trick(self.row or row_laid(self), self.hidden, self.coin)

    def to_json(self) -> dict[str, Any]:
        """A line of `fifthcard read --json`, but for its "file"."""
        return {
            "cards": [card.to_json() for card in self.cards],
            "face_down": self.face_down,
            "mirrored": self.mirrored,
            "hidden": None if self.hidden is None else spelt(self.hidden),
            "coin": self.coin,
            "refusal": self.refusal,
            "message": self.message,
            "ms": round(self.ms, 2),
        } | ({} if self.row is None else {"row": list(map(spelt, self.row))})


def outline_of(corners: Quad, scale: float = 1.0, shift: tuple[int, int] = (0, 0)) -> Outline:
    return tuple(
        (round(x * scale + shift[0], 1), round(y * scale + shift[1], 1)) for x, y in corners.tolist()
    )


def seen_card(reading: Reading, scale: float = 1.0, shift: tuple[int, int] = (0, 0)) -> SeenCard:
    corners = outline_of(reading.corners, scale, shift)
    doubt, basis = (
        reading.doubt and reading.doubt.value,
        None if reading.guess is None else reading.basis.value,
    )
    return SeenCard(reading.card, reading.guess, reading.confidence, corners, doubt, basis)


def too_few(seen: int, wanted: int) -> str:
    cards = f"Only {counted(seen, 'card')}" if seen else "No cards"
    return f"{cards} face up: lay {wanted} in a row, all in the picture."


def check_trusted(cards: tuple[Reading, ...]) -> None:
    for place, reading in enumerate(cards, 1):
        if reading.objection:
            raise RefusedError(Refusal.DOUBTFUL_CARD, f"Card {place} {_DOUBTS[reading.objection]}.")


def check_row(table: Table, layout: Layout, start: StartChoice, wanted: int) -> list[AnyCard]:
    """The cards, if they make a row that has been read with trust."""
    row, shape = layout.cards, layout.shape
    if (whole := sum(reading in table.cards for reading in row)) > wanted:
        raise RefusedError(
            Refusal.TOO_MANY_CARDS, f"{whole} cards are face up: leave only the {wanted} of the row."
        )
    if len(row) < wanted:
        raise RefusedError(Refusal.TOO_FEW_CARDS, too_few(len(row), wanted))
    if shape is Shape.SCATTERED:
        raise RefusedError(Refusal.NOT_A_ROW, "The cards are not in one line: lay them side by side.")
    if shape is Shape.GAPPED:
        raise RefusedError(
            Refusal.NOT_A_ROW, "There is a gap in the row: lay the cards evenly, side by side."
        )
    if shape is Shape.ACROSS:
        way, sides = (
            ("across", "left or right") if start in ("top", "bottom") else ("up and down", "top or bottom")
        )
        raise RefusedError(Refusal.NOT_A_ROW, f"The row runs {way} the picture: set its start to {sides}.")
    check_trusted(row)
    cards = [reading.card for reading in row if reading.card is not None]
    if table.mirrored is None and Joker.EITHER not in cards:
        raise RefusedError(
            Refusal.DOUBTFUL_CARD,
            "The corners do not show whether the picture is mirrored: the cards must fill more of it.",
        )
    return cards


def decode_row(cards: Sequence[AnyCard], method: Method) -> Trick:
    """A card that is not of the deck in use is a refusal too."""
    try:
        return method.decode(cards)
    except CardError as error:
        raise RefusedError(Refusal.IMPOSSIBLE_ROW, str(error)) from None


def judge(table: Table, method: Method, start: StartChoice, scale: float = 1.0) -> Verdict:
    """`scale` turns pixels of the frame into pixels of the picture that it was made from."""
    layout = find_row(table, start, method.row_length)
    cards = tuple(seen_card(reading, scale) for reading in layout.cards)
    seen = partial(Verdict, cards=cards, face_down=len(table.backs), mirrored=bool(table.mirrored))
    try:
        trick = decode_row(check_row(table, layout, start, method.row_length), method)
    except RefusedError as refused:
        return seen(refusal=refused.refusal, message=refused.message)
    return seen(hidden=trick.hidden, coin=trick.coin, message=trick.message)


def row_laid(verdict: Verdict) -> tuple[AnyCard, ...]:
    """The row, if one was read with trust, whether or not it sends a card."""
    if verdict.refusal not in (None, Refusal.IMPOSSIBLE_ROW):
        return ()
    return tuple(seen.card for seen in verdict.cards if seen.card is not None)
