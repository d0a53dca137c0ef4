"""Cards for print. They are told apart by shape, so they lose nothing in black and white."""

from collections.abc import Sequence

from fifthcard.app.printing.paper import MM_A_POINT, Paper
from fifthcard.protocol import Card, Joker, parse_card
from fifthcard.protocol.cards import RANK_SIGNS, SUIT_SIGNS

LENGTH = 1.4
"""In widths."""
STEP = 1.14
SMALLEST_WITH_PIPS_MM = 20
BACK, BLANK = "back", "blank"

Shown = str | int
"""A card as JSON holds it, or `BACK`, or `BLANK` for one to be written in."""

_SIDES: dict[int, tuple[float, ...]] = {4: (0, 1), 6: (0, 0.5, 1), 8: (0, 1 / 3, 2 / 3, 1)}
_PIPS: dict[int, tuple[int, list[float]]] = {
    1: (0, [0.5]),
    2: (0, [0, 1]),
    3: (0, [0, 0.5, 1]),
    4: (4, []),
    5: (4, [0.5]),
    6: (6, []),
    7: (6, [0.25]),
    8: (6, [0.25, 0.75]),
    9: (8, [0.5]),
    10: (8, [1 / 6, 5 / 6]),
}
"""How many pips lie in the side columns, and how far down each of the middle ones is."""


def _sign(paper: Paper, x: float, y: float, sign: str, height: float) -> None:
    """Centred on the point, with capitals about `height` tall."""
    paper.text(x, y + height / 2, sign, height / 0.72 / MM_A_POINT, bold=True, centred=True)


def _draw_face(paper: Paper, left: float, top: float, width: float, card: Card) -> None:
    rank, suit = RANK_SIGNS[card.rank - 1], SUIT_SIGNS[card.suit]
    rank = paper.signs.get(rank, rank)
    if width >= SMALLEST_WITH_PIPS_MM:
        _sign(paper, left + 0.13 * width, top + 0.13 * width, rank, 0.13 * width)
        _sign(paper, left + 0.13 * width, top + 0.29 * width, suit, 0.11 * width)
    if width < SMALLEST_WITH_PIPS_MM or card.rank not in _PIPS:
        _sign(paper, left + width / 2, top + 0.43 * width, rank, 0.42 * width)
        _sign(paper, left + width / 2, top + 0.98 * width, suit, 0.46 * width)
        return
    sides, middles = _PIPS[card.rank]
    places = [(across, down) for across in (0.33, 0.73) for down in _SIDES.get(sides, ())]
    for across, down in places + [(0.53, down) for down in middles]:
        size = 0.45 if card.rank == 1 else 0.2
        _sign(paper, left + across * width, top + (0.28 + 0.86 * down) * width, suit, size * width)


def draw_card(
    paper: Paper, left: float, top: float, width: float, shown: Shown, marked: bool = False
) -> None:
    with paper.ink("tint" if shown == BACK else "white"):
        paper.rounded(left, top, width, LENGTH * width, 0.06 * width if marked else 0.25)
    middle = left + width / 2, top + LENGTH * width / 2
    if shown == BACK:
        _sign(paper, *middle, "?", 0.6 * width)
    elif shown != BLANK:
        card = parse_card(str(shown))
        with paper.ink("red" if str(card)[-1] in "DH" or card is Joker.RED else "black"):
            if isinstance(card, Card):
                _draw_face(paper, left, top, width, card)
            else:
                _sign(paper, *middle, str(card), min(0.5, 1.05 / len(str(card))) * width)


def draw_row(paper: Paper, left: float, top: float, width: float, cards: Sequence[Shown]) -> float:
    """Returns where one more card would begin."""
    for slot, card in enumerate(cards):
        draw_card(paper, left + slot * STEP * width, top, width, card)
    return left + len(cards) * STEP * width


def draw_trick(
    paper: Paper,
    left: float,
    top: float,
    span: float,
    row: Sequence[Shown],
    hidden: Shown,
    marked: bool = False,
) -> float:
    """A row, and a little apart its hidden card, filling `span`. Returns their height."""
    width = span / (len(row) * STEP + 1.4)
    draw_card(paper, draw_row(paper, left, top, width, row) + 0.4 * width, top, width, hidden, marked)
    return LENGTH * width
