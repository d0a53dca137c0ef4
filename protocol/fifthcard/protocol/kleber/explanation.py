"""Kleber's method and Berlekamp's, step by step."""

from collections.abc import Sequence

from fifthcard.protocol.cards import AnyCard, counted, listed, sentence, spoken
from fifthcard.protocol.convention import Convention
from fifthcard.protocol.kleber.orders import place_among_unseen
from fifthcard.protocol.method import COIN_NAMES, Trick
from fifthcard.protocol.teaching import ORDINALS, Step, cards_picture, comparison_rule


def explanation(
    trick: Trick, deck: Sequence[AnyCard], order: int, coin: str | None, convention: Convention
) -> list[Step]:
    """`order` and `coin` are what the row sends."""
    shown = [deck.index(card) for card in trick.row]
    hidden, size = deck.index(trick.hidden), len(shown) + 1
    values = sorted([*shown, hidden])
    hand, index = [deck[value] for value in values], values.index(hidden)
    place, remainder = place_among_unseen(shown, order), -sum(shown) % size
    numbering = "" if isinstance(trick.hidden, int) else f" {comparison_rule(convention)}"
    if coin:
        slot = shown.index(min(shown))
        reading = (
            f"The lowest card lies {ORDINALS[slot]}. That is the {'left' if coin == 'H' else 'right'} half, "
            f"which says {COIN_NAMES[coin]}, and that half's {ORDINALS[slot % 2]} place, which counts "
            f"{order - order % 6}. The other three lie in order number {order % 6} of their six, counting "
            f"ascending as 0. Together that says {order}."
        )
    else:
        reading = (
            "List every order of these cards as a dictionary would, counting ascending as 0. This is "
            f"order number {order}."
        )
    return [
        Step(
            "assistant",
            "The sum picks the card",
            f"Number the deck from 0{numbering}. The hand is {listed(values)}, which adds up to "
            f"{sum(values)} and leaves {index} when divided by {size}. Counting the lowest card as 0, hide "
            f"card {index}: {spoken(trick.hidden)}.",
            cards_picture(hand, [trick.hidden], values),
        ),
        Step(
            "assistant",
            "The order sends its place",
            f"Number the cards that are not shown from 0, and the hidden one is {hidden} - {index} = "
            f"{place}. Divided by {size} that is {order}, remainder {remainder}. Lay the row to say "
            f"{order}{f' and {COIN_NAMES[coin]}' if coin else ''}: {listed(trick.row)}.",
            cards_picture(trick.row, captions=shown),
        ),
        Step("row", "The order says a number", reading, cards_picture(trick.row, trick.row, shown)),
        Step(
            "row",
            "The sum says the remainder",
            f"Numbered from 0{numbering}, the row adds up to {sum(shown)}, which is {remainder} short of a "
            f"multiple of {size}.",
            cards_picture(trick.row, trick.row, shown),
        ),
        Step(
            "magician",
            "Count along the unseen cards",
            f"{size} × {order} + {remainder} = {place}. Counting from 0 along the deck, and skipping "
            f"{counted(index, 'shown card')} on the way, leads to place {hidden}. "
            f"{sentence(trick.message)}.",
            cards_picture(hand, [trick.hidden], values),
        ),
    ]
