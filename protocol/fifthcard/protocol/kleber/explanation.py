"""Kleber's method and Berlekamp's, step by step."""

from collections.abc import Sequence

from fifthcard.protocol.cards import AnyCard, listed
from fifthcard.protocol.convention import Convention
from fifthcard.protocol.kleber.orders import place_among_unseen
from fifthcard.protocol.method import Trick, answer
from fifthcard.protocol.teaching import Fact, Named, Phrase, Step, cards_picture, comparison, ordinal, phrase


def _reading(shown: Sequence[int], order: int, coin: str | None) -> Phrase:
    if coin is None:
        return phrase("kleber.order", order=order)
    slot = shown.index(min(shown))
    return phrase(
        "kleber.order-with-coin",
        ordinal=ordinal(slot),
        half=phrase("kleber.left" if coin == "H" else "kleber.right"),
        coin=phrase(f"coin.{coin}"),
        place=ordinal(slot % 2),
        sixes=order - order % 6,
        rest=order % 6,
        order=order,
    )


def explanation(
    trick: Trick, deck: Sequence[AnyCard], order: int, coin: str | None, convention: Convention
) -> list[Step]:
    """`order` and `coin` are what the row sends."""
    shown = [deck.index(card) for card in trick.row]
    hidden, size = deck.index(trick.hidden), len(shown) + 1
    values = sorted([*shown, hidden])
    hand, index = [deck[value] for value in values], values.index(hidden)
    place, remainder = place_among_unseen(shown, order), -sum(shown) % size
    numbered = isinstance(trick.hidden, int)
    numbering = (
        phrase("kleber.numbers") if numbered else phrase("kleber.cards", comparison=comparison(convention))
    )
    division: dict[str, Fact] = {"place": place, "size": size, "order": order, "remainder": remainder}
    return [
        Step(
            "assistant",
            phrase(
                "kleber.sum",
                numbering=numbering,
                hand=tuple(values),
                total=sum(values),
                index=index,
                size=size,
                hidden=Named(trick.hidden),
            ),
            cards_picture(hand, [trick.hidden], values),
        ),
        Step(
            "assistant",
            phrase(
                "kleber.place",
                value=hidden,
                index=index,
                message=phrase("kleber.and-coin", order=order, coin=phrase(f"coin.{coin}"))
                if coin
                else order,
                row=tuple(map(str, trick.row)) if numbered else listed(trick.row),
                **division,
            ),
            cards_picture(trick.row, captions=shown),
        ),
        Step("row", _reading(shown, order, coin), cards_picture(trick.row, trick.row, shown)),
        Step(
            "row",
            phrase("kleber.remainder", numbering=numbering, total=sum(shown), remainder=remainder, size=size),
            cards_picture(trick.row, trick.row, shown),
        ),
        Step(
            "magician",
            phrase(
                "kleber.count",
                skipped=phrase("kleber.one-skipped")
                if index == 1
                else phrase("kleber.skipped", number=index),
                value=hidden,
                answer=answer(trick),
                **division,
            ),
            cards_picture(hand, [trick.hidden], values),
        ),
    ]
