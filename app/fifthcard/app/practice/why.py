"""The pages of "Why it works". Each has one thing to try, and `protocol` works out every number."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from fifthcard.protocol import DECK, Card, Cheney, RefusedError
from fifthcard.protocol.cards import SUIT_NAMES, counted, spelt, spoken
from fifthcard.protocol.convention import CHOICES, Convention
from fifthcard.protocol.teaching import counting
from fifthcard.protocol.teaching.counting import HAND, ORDERS_OF_FOUR, ORDERS_OF_THREE, RANKS, SUITS, Dial
from fifthcard.protocol.teaching.steps import Picture, cards_picture

MOST_DEALS = 2000
NO_CARD = "no card: it would be one of the row"


class Slider(NamedTuple):
    label: str
    low: int
    high: int


@dataclass(frozen=True, kw_only=True)
class Topic:
    title: str
    text: str
    ask: str
    value: int
    """What the learner changes."""
    slider: Slider | None = None
    buttons: dict[str, int] = field(default_factory=dict)
    """The value that each sets."""
    picture: Picture | None = None
    table: list[list[str]]
    """The first line is its heading."""
    marked: int | None = None
    """A line of the table."""
    finding: str
    is_sound: bool = True


def _within(value: int | None, slider: Slider, usual: int) -> int:
    return usual if value is None else min(max(value, slider.low), slider.high)


def pigeonholes(value: int | None, seed: int, _: Convention) -> Topic:
    deals, chance, shapes = (
        min(max(value or 1, 1), MOST_DEALS),
        random.Random(seed),
        counting.hands_by_shape(),
    )
    hands = [sorted(chance.sample(DECK, HAND), key=lambda card: card.suit) for _ in range(deals)]
    dealt, hand = Counter(map(counting.shape_of, hands)), hands[-1]
    suit, most = Counter(card.suit for card in hand).most_common(1)[0]
    return Topic(
        title="The pigeonhole principle",
        text=(
            f"Put {HAND} pigeons into {SUITS} holes, and one hole must get at least 2. That is the "
            "pigeonhole "
            f"principle. Here the pigeons are {HAND} cards, and the holes are the {SUITS} suits. There are "
            "just "
            f"{len(shapes)} ways to share the cards out, if we do not mind which suit is which, and each "
            "has a suit with 2 or more."
        ),
        ask="Deal some hands. Can you find one with no two cards of the same suit?",
        value=deals,
        buttons={"Deal a hand": deals + 1, "Deal 100": deals + 100}
        if deals < MOST_DEALS
        else {"Start again": 1},
        picture=cards_picture(hand, [card for card in hand if card.suit == suit]),
        table=[
            ["Cards in each suit", "Possible hands", "You dealt"],
            *(
                [" + ".join(map(str, (*shape, *[0] * (SUITS - len(shape))))), f"{count:,}", str(dealt[shape])]
                for shape, count in shapes.items()
            ),
            ["All", f"{sum(shapes.values()):,}", str(deals)],
        ],
        marked=1 + list(shapes).index(counting.shape_of(hand)),
        finding=f"This hand has {most} {SUIT_NAMES[suit]}.",
    )


def _clock_finding(dial: Dial) -> str:
    if dial.pairs_out_of_reach:
        return (
            f"Too large. Two cards can be {dial.furthest} steps apart even the short way, and three cards "
            "have "
            f"only {ORDERS_OF_THREE} orders. The assistant would be stuck with {dial.pairs_out_of_reach} of "
            "the pairs."
        )
    if dial.tied_pairs:
        return (
            f"A tie! Opposite cards are {dial.furthest} steps apart both ways, so neither way is the short "
            "one. The trick can still be done, but the rule no longer says which card to hide."
        )
    spare = ORDERS_OF_THREE - dial.furthest
    use = (
        f"{spare} of the {ORDERS_OF_THREE} orders would be spare."
        if spare
        else f"It uses all {ORDERS_OF_THREE} orders: a perfect fit."
    )
    return f"It works. Every pair has one short way, of at most {counted(dial.furthest, 'step')}. {use}"


def clocks(value: int | None, _: int, convention: Convention) -> Topic:
    slider = Slider("Ranks on the clock", 3, 17)
    dial = Dial(_within(value, slider, RANKS))
    ranks = [str(rank) for rank in range(1, dial.ranks + 1)]
    return Topic(
        title="Odd clocks never tie",
        text=(
            f"Between two ranks there are two ways round the clock, and together they make {RANKS} steps. "
            "Two "
            "equal numbers cannot add up to an odd one, so one way is always shorter: at most "
            f"{Dial(RANKS).furthest} "
            f"steps. The other three cards have just {ORDERS_OF_THREE} orders, one for each number of steps."
        ),
        ask=f"Change the size of the clock. What goes wrong at {RANKS - 1}? And at {RANKS + 2}?",
        value=dial.ranks,
        slider=slider,
        picture={
            "kind": "clock",
            "ranks": ranks,
            "direction": (way := Cheney(convention).direction),
            "lit": [],
            "path": ranks[::way][: dial.furthest + 1],
        },
        table=[
            ["Pairs of ranks", "Most steps needed", "Pairs that tie", "Pairs too far apart"],
            list(map(str, (dial.pairs, dial.furthest, dial.tied_pairs, dial.pairs_out_of_reach))),
        ],
        finding=_clock_finding(dial),
        is_sound=not (dial.tied_pairs or dial.pairs_out_of_reach),
    )


def decks(value: int | None, _: int, __: Convention) -> Topic:
    usual, largest = len(DECK), counting.largest_deck()
    slider = Slider("Cards in the deck", HAND, largest + 26)
    deck = _within(value, slider, usual)
    hands, rows = counting.hands_from(deck), counting.rows_from(deck)
    if rows > hands:
        finding = f"There are {rows - hands:,} more rows than hands, so each hand can have a row of its own."
    elif rows == hands:
        finding = "There is exactly one row for each hand. This is the largest deck that can work."
    else:
        finding = (
            f"The rows have run out: there are {hands - rows:,} too few. By the pigeonhole principle, two "
            "hands must share a row."
        )
    return Topic(
        title="What else is sent?",
        text=(
            f"Four cards have {ORDERS_OF_FOUR} orders, but {usual - HAND + 1} cards are unseen, so the "
            "order alone "
            f"is not enough. The assistant also chooses which of the {HAND} cards to hide, and that makes "
            f"{HAND} × "
            f"{ORDERS_OF_FOUR} = {HAND * ORDERS_OF_FOUR} ways to lay a hand. The trick needs a row for "
            "every hand, "
            f"with no row used twice. An ordinary deck has {counting.hands_from(usual):,} hands and "
            f"{counting.rows_from(usual):,} rows."
        ),
        ask="Make the deck larger. When do the rows run out?",
        value=deck,
        slider=slider,
        table=[
            ["Unseen cards", "Hands of five", "Rows of four", "Rows ÷ hands"],
            [str(deck - HAND + 1), f"{hands:,}", f"{rows:,}", f"{rows / hands:.2f}"],
        ],
        finding=finding,
        is_sound=rows >= hands,
    )


def _readings(row: tuple[Card, ...], convention: Convention) -> list[list[str]]:
    """By each way of comparing cards, and from each end. All else is as the learner has been taught."""

    def reading(order: str, cards: tuple[Card, ...]) -> str:
        try:
            return spoken(Cheney(replace(convention, order=order)).decode(cards).hidden)
        except RefusedError:
            return NO_CARD

    return [[reading(order, row[::way]) for way in (1, -1)] for order in CHOICES["order"]]


def agreements(value: int | None, seed: int, convention: Convention) -> Topic:
    number = max(value or 1, 1)
    chance = random.Random(f"{seed} {number}")
    while True:
        row = tuple(chance.sample(DECK, HAND - 1))
        readings = _readings(row, convention)
        cards = {card for line in readings for card in line} - {NO_CARD}
        # The first row shows as much disagreement as there can be.
        if number > 1 or len(cards) == sum(map(len, readings)):
            break
    agreeing = [
        end for end, one, other in zip(("left", "right"), *readings, strict=True) if one == other != NO_CARD
    ]
    rules = [
        f"by {order.replace('-', ' ')}{' (your rule)' * (order == convention.order)}"
        for order in CHOICES["order"]
    ]
    return Topic(
        title="A code is an agreement",
        text=(
            "A row means nothing by itself. The assistant and the magician must agree on which end is "
            "first, and on which cards are low. Some people compare cards by rank, and use the suits only "
            "for a tie. Others compare them by suit first."
        ),
        ask="Here is one row, read in four ways. Can you find a row on which the two rules agree?",
        value=number,
        buttons={"Another row": number + 1},
        picture={"kind": "cards", "cards": list(map(spelt, row)), "marked": [], "captions": []},
        table=[
            ["Cards are compared", "From the left", "From the right"],
            *([rule, *line] for rule, line in zip(rules, readings, strict=True)),
        ],
        finding=(
            f"The two rules agree from the {' and the '.join(agreeing)}, by luck. So one right answer does "
            "not show that two people have the same code."
            if agreeing
            else f"One row, and {counted(len(cards), 'different card')}. Each is right for someone."
        ),
    )


TOPICS: tuple[Callable[[int | None, int, Convention], Topic], ...] = (pigeonholes, clocks, decks, agreements)
"""Each takes what the learner has chosen, if anything; a seed; and the convention that they have learnt."""
