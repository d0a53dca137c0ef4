"""A trick, step by step, in plain words and in pictures that a page can draw without knowing the rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, cast

from fifthcard.protocol.cards import (
    RANK_SIGNS,
    SUIT_NAMES,
    AnyCard,
    Card,
    counted,
    listed,
    sentence,
    spelt,
    spoken,
)
from fifthcard.protocol.cheney import Cheney
from fifthcard.protocol.kleber import Kleber, place_among_unseen
from fifthcard.protocol.method import COIN_NAMES, Method, Trick
from fifthcard.protocol.parsing import parse_cards

View = Literal["assistant", "row", "magician"]
Picture = dict[str, Any]
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_LETTER_NAMES = {"L": "low", "M": "middle", "H": "high"}


@dataclass(frozen=True)
class Step:
    view: View
    """What the assistant knows, what the row says, or what the magician does."""
    title: str
    text: str
    picture: Picture


def word_in_full(word: str) -> str:
    return ", ".join(_LETTER_NAMES[letter] for letter in word)


def _cards(
    cards: Sequence[AnyCard], marked: Sequence[AnyCard] = (), captions: Sequence[object] = ()
) -> Picture:
    return {
        "kind": "cards",
        "cards": [spelt(card) for card in cards],
        "marked": [spelt(card) for card in marked],
        "captions": [str(caption) for caption in captions],
    }


def comparison_rule(method: Method) -> str:
    convention = method.convention
    suits = ", ".join(SUIT_NAMES[suit] for suit in convention.suits)
    if convention.order == "rank-first":
        return f"by rank, ace {convention.ace}, and between equal ranks by suit: {suits}"
    return f"by suit ({suits}), and within a suit by rank, ace {convention.ace}"


def _cheney_steps(method: Cheney, trick: Trick) -> list[Step]:
    row, hidden = cast(Sequence[Card], trick.row), cast(Card, trick.hidden)
    anchor, three = method.split(row)
    steps, word, slot = method.steps_sent(three), method.word(three), method.anchor_slot(row)
    suit, way = SUIT_NAMES[anchor.suit], method.convention.count
    path = [RANK_SIGNS[method.stepped(anchor, step).rank - 1] for step in range(steps + 1)]
    clock = {"kind": "clock", "ranks": RANK_SIGNS, "path": path, "from": str(anchor), "to": str(hidden)}
    orders = [
        {"cards": list(map(str, method.arranged(three, number))), "word": word_in_full(each), "steps": number}
        for number, each in enumerate(method.convention.table, 1)
    ]
    which = f"The {ORDINALS[slot]} card"
    if method.convention.anchor == "sum-mod-4":
        total = sum(card.rank for card in row)
        which = (
            f"The four values add up to {total}, which leaves {slot} over fours. So the {ORDINALS[slot]} card"
        )
    roles = [_LETTER_NAMES[letter] for letter in word]
    roles.insert(slot, "anchor")
    return [
        Step(
            "assistant",
            "Two must share a suit",
            f"Five cards and only four suits: two must match. Here {spoken(anchor)} and {spoken(hidden)} "
            f"are both {suit}.",
            _cards(method.ascending([*row, hidden]), [anchor, hidden]),
        ),
        Step(
            "assistant",
            "The short way round",
            "On a clock of thirteen ranks, one of any two is at most six steps from the other. From "
            f"{path[0]} it is {counted(steps, 'step')} {way} to {path[-1]}, so hide {spoken(hidden)} and "
            f"show {spoken(anchor)}.",
            clock,
        ),
        Step(
            "assistant",
            "Three cards, six orders",
            f"The others run {listed(method.ascending(three))}: {comparison_rule(method)}. "
            f"They have six orders, one for each number. To send {steps}, lay them {word_in_full(word)}.",
            {"kind": "orders", "orders": orders, "chosen": steps},
        ),
        Step(
            "row",
            "The suit, and where to start",
            f"{which} is the anchor, {spoken(anchor)}. It says: {suit}, and start at {path[0]}.",
            _cards(row, [anchor], roles),
        ),
        Step(
            "row",
            "How far to count",
            f"The other three, {listed(three)}, lie {word_in_full(word)}. That order says {steps}.",
            _cards(row, three, roles),
        ),
        Step(
            "magician",
            "Count round the clock",
            f"Count {counted(steps, 'step')} {way} from {path[0]}: {', '.join(path[1:])}. The hidden card "
            f"is {spoken(hidden)}.",
            clock,
        ),
    ]


def _kleber_steps(method: Kleber, trick: Trick) -> list[Step]:
    shown, deck = method.numbering(trick.row, hidden=1)
    hidden, size = deck.index(trick.hidden), len(shown) + 1
    values = sorted([*shown, hidden])
    hand, index = [deck[value] for value in values], values.index(hidden)
    order, coin = method.unpack(shown)
    place, remainder = place_among_unseen(shown, order), -sum(shown) % size
    numbering = "" if isinstance(trick.hidden, int) else f" {comparison_rule(method)}"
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
            _cards(hand, [trick.hidden], values),
        ),
        Step(
            "assistant",
            "The order sends its place",
            f"Number the cards that are not shown from 0, and the hidden one is {hidden} - {index} = "
            f"{place}. Divided by {size} that is {order}, remainder {remainder}. Lay the row to say "
            f"{order}{f' and {COIN_NAMES[coin]}' if coin else ''}: {listed(trick.row)}.",
            _cards(trick.row, captions=shown),
        ),
        Step("row", "The order says a number", reading, _cards(trick.row, trick.row, shown)),
        Step(
            "row",
            "The sum says the remainder",
            f"Numbered from 0{numbering}, the row adds up to {sum(shown)}, which is {remainder} short of a "
            f"multiple of {size}.",
            _cards(trick.row, trick.row, shown),
        ),
        Step(
            "magician",
            "Count along the unseen cards",
            f"{size} × {order} + {remainder} = {place}. Counting from 0 along the deck, and skipping "
            f"{counted(index, 'shown card')} on the way, leads to place {hidden}. "
            f"{sentence(trick.message)}.",
            _cards(hand, [trick.hidden], values),
        ),
    ]


def example_trick(method: Method, numbered: bool) -> Trick:
    deck, size = method.cards(numbered), method.row_length + 1
    spread = [deck[(2 * place + 1) * len(deck) // (2 * size)] for place in range(size)]
    hand = parse_cards("2C 10S 2H JC 8D") if isinstance(method, Cheney) else spread
    return method.legal_tricks(hand, "H" if method.sends_coin else None)[0]


def explain(
    method: Method, trick: Trick, views: Sequence[View] = ("assistant", "row", "magician")
) -> list[Step]:
    steps = (
        _cheney_steps(method, trick)
        if isinstance(method, Cheney)
        else _kleber_steps(cast(Kleber, method), trick)
    )
    return [step for step in steps if step.view in views]
