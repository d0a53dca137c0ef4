"""The pages of "Why it works", which are about five cards from 52. Each has one thing to try."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, combinations_with_replacement
from math import comb, perm, prod

from fifthcard.protocol import DECK, Card, Cheney, Convention
from fifthcard.protocol.cards import SUIT_NAMES, counted, spoken
from fifthcard.protocol.convention import CHOICES
from fifthcard.protocol.teaching.steps import Picture, cards_picture

MOST_DEALS = 2000
NO_CARD = "no card: it would be one of the row"


@dataclass(frozen=True, kw_only=True)
class Topic:
    title: str
    text: str
    ask: str
    value: int
    """What the learner changes."""
    slider: tuple[str, int, int] | None = None
    """Its label, and its least and greatest value."""
    buttons: dict[str, int] = field(default_factory=dict)
    """The value that each sets."""
    picture: Picture | None = None
    table: list[list[str]]
    """The first line is its heading."""
    marked: int | None = None
    """A line of the table."""
    finding: str
    is_sound: bool = True


def _chosen(value: int | None, usual: int, least: int, most: int) -> int:
    return usual if value is None else min(max(value, least), most)


def _shape(suits: Sequence[str]) -> str:
    """How many cards each suit has, the most first: "3 + 2 + 0 + 0"."""
    return " + ".join(sorted((str(suits.count(suit)) for suit in SUIT_NAMES), reverse=True))


def pigeonholes(value: int | None, seed: int, _: Convention) -> Topic:
    possible: Counter[str] = Counter()
    for suits in combinations_with_replacement(SUIT_NAMES, 5):
        possible[_shape(suits)] += prod(comb(13, suits.count(suit)) for suit in SUIT_NAMES)
    deals, chance = _chosen(value, 1, 1, MOST_DEALS), random.Random(seed)
    hands = [sorted(chance.sample(DECK, 5), key=lambda card: card.suit) for _ in range(deals)]
    dealt = [_shape([card.suit for card in hand]) for hand in hands]
    suit, most = Counter(card.suit for card in hands[-1]).most_common(1)[0]
    return Topic(
        title="The pigeonhole principle",
        text="Put 5 pigeons into 4 holes, and one hole must get at least 2. That is the pigeonhole "
        "principle. Here the pigeons are 5 cards, and the holes are the 4 suits. There are just 6 ways to "
        "share the cards out, if we do not mind which suit is which, and each has a suit with 2 or more.",
        ask="Deal some hands. Can you find one with no two cards of the same suit?",
        value=deals,
        buttons={"Deal a hand": deals + 1, "Deal 100": deals + 100}
        if deals < MOST_DEALS
        else {"Start again": 1},
        picture=cards_picture(hands[-1], [card for card in hands[-1] if card.suit == suit]),
        table=[
            ["Cards in each suit", "Possible hands", "You dealt"],
            *([shape, f"{possible[shape]:,}", str(dealt.count(shape))] for shape in sorted(possible)),
            ["All", f"{possible.total():,}", str(deals)],
        ],
        marked=1 + sorted(possible).index(dealt[-1]),
        finding=f"This hand has {most} {SUIT_NAMES[suit]}.",
    )


def clocks(value: int | None, _: int, convention: Convention) -> Topic:
    size, way = _chosen(value, 13, 3, 17), Cheney(convention).direction
    short_ways = [min(high - low, size - high + low) for low, high in combinations(range(size), 2)]
    furthest = max(short_ways)
    tied, too_far = sum(2 * steps == size for steps in short_ways), sum(steps > 6 for steps in short_ways)
    if too_far:
        finding = (
            f"Too large. Two cards can be {furthest} steps apart even the short way, and three cards have "
            f"only 6 orders. The assistant would be stuck with {too_far} of the pairs."
        )
    elif tied:
        finding = (
            f"A tie! Opposite cards are {furthest} steps apart both ways, so neither way is the short one. "
            "The trick can still be done, but the rule no longer says which card to hide."
        )
    else:
        spare = 6 - furthest
        use = f"{spare} of the 6 orders would be spare." if spare else "It uses all 6 orders: a perfect fit."
        finding = f"It works. Every pair has one short way, of at most {counted(furthest, 'step')}. {use}"
    ranks = [str(rank) for rank in range(1, size + 1)]
    path = ranks[::way][: furthest + 1]
    return Topic(
        title="Odd clocks never tie",
        text="Between two ranks there are two ways round the clock, and together they make 13 steps. Two "
        "equal numbers cannot add up to an odd one, so one way is always shorter: at most 6 steps. The other "
        "three cards have just 6 orders, one for each number of steps.",
        ask="Change the size of the clock. What goes wrong at 12? And at 15?",
        value=size,
        slider=("Ranks on the clock", 3, 17),
        picture={"kind": "clock", "ranks": ranks, "direction": way, "lit": [], "path": path},
        table=[
            ["Pairs of ranks", "Most steps needed", "Pairs that tie", "Pairs too far apart"],
            [str(len(short_ways)), str(furthest), str(tied), str(too_far)],
        ],
        finding=finding,
        is_sound=not (tied or too_far),
    )


def decks(value: int | None, _: int, __: Convention) -> Topic:
    deck = _chosen(value, 52, 5, 150)
    hands, rows = comb(deck, 5), perm(deck, 4)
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
        text="Four cards have 24 orders, but 48 cards are unseen, so the order alone is not enough. The "
        "assistant also chooses which of the 5 cards to hide, and that makes 5 × 24 = 120 ways to lay a "
        "hand. The trick needs a row for every hand, with no row used twice. An ordinary deck has 2,598,960 "
        "hands and 6,497,400 rows.",
        ask="Make the deck larger. When do the rows run out?",
        value=deck,
        slider=("Cards in the deck", 5, 150),
        table=[
            ["Unseen cards", "Hands of five", "Rows of four", "Rows ÷ hands"],
            [str(deck - 4), f"{hands:,}", f"{rows:,}", f"{rows / hands:.2f}"],
        ],
        finding=finding,
        is_sound=rows >= hands,
    )


def _reading(row: Sequence[Card], convention: Convention, order: str) -> str:
    trick = Cheney(replace(convention, order=order)).sent_by(row)
    return spoken(trick.hidden) if trick else NO_CARD


def agreements(value: int | None, seed: int, convention: Convention) -> Topic:
    """One row by each way of comparing cards, and from each end. All else is as the learner was taught."""
    number = max(value or 1, 1)
    chance = random.Random(f"{seed} {number}")
    rules = {order: f"by {order.replace('-', ' ')}" for order in CHOICES["order"]}
    rules[convention.order] += " (your rule)"
    while True:
        row = chance.sample(DECK, 4)
        left = [_reading(row, convention, order) for order in rules]
        right = [_reading(row[::-1], convention, order) for order in rules]
        cards = {*left, *right} - {NO_CARD}
        # The first row shows as much disagreement as there can be.
        if number > 1 or len(cards) == 4:
            break
    agreeing = [end for end, (one, other) in (("left", left), ("right", right)) if one == other != NO_CARD]
    return Topic(
        title="A code is an agreement",
        text="A row means nothing by itself. The assistant and the magician must agree on which end is "
        "first, and on which cards are low. Some people compare cards by rank, and use the suits only for a "
        "tie. Others compare them by suit first.",
        ask="Here is one row, read in four ways. Can you find a row on which the two rules agree?",
        value=number,
        buttons={"Another row": number + 1},
        picture=cards_picture(row),
        table=[
            ["Cards are compared", "From the left", "From the right"],
            *map(list, zip(rules.values(), left, right, strict=True)),
        ],
        finding=f"The two rules agree from the {' and the '.join(agreeing)}, by luck. So one right answer "
        "does not show that two people have the same code."
        if agreeing
        else f"One row, and {counted(len(cards), 'different card')}. Each is right for someone.",
    )


TOPICS: tuple[Callable[[int | None, int, Convention], Topic], ...] = (pigeonholes, clocks, decks, agreements)
"""Each takes what the learner has chosen, if anything; a seed; and the convention that they have learnt."""
