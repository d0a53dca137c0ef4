"""Solved rounds from which Cheney's rule can be found by someone who has not been told it."""

import random
from collections.abc import Callable, Iterator
from itertools import combinations, islice, pairwise

from fifthcard.protocol.cards import RANK_NAMES, Card
from fifthcard.protocol.cheney import rules
from fifthcard.protocol.cheney.method import Cheney
from fifthcard.protocol.convention import PRESETS
from fifthcard.protocol.method import Method, Trick, sends
from fifthcard.protocol.teaching.steps import ORDINALS, word_in_full

OPENING_ROUNDS = 4
_TRIES = 2000

Test = Callable[[Card, list[Card], int], bool]
"""Of an anchor, the other cards from low to high, and the steps."""


def to_crack(method: Method) -> Cheney:
    """Nobody could guess the other methods from a few rounds."""
    return method if isinstance(method, Cheney) else Cheney(method.convention)


def _trick(method: Cheney, anchor: Card, others: list[Card], steps: int) -> Trick:
    return Trick(method.laid(anchor, others, steps), method.stepped(anchor, steps))


def _deal(method: Cheney, chance: random.Random, wanted: Test) -> tuple[Card, list[Card], int] | None:
    """Only the anchor has the hidden card's suit. None if a small deck has no such round."""
    for _ in range(_TRIES):
        anchor, steps = chance.choice(method.deck_in_use), chance.randint(1, method.most_steps)
        rest = [card for card in method.deck_in_use if card.suit != anchor.suit]
        others = method.ascending(chance.sample(rest, method.hand_size - 2))
        if wanted(anchor, others, steps):
            return anchor, others, steps
    return None


def _is_plain(others: list[Card]) -> bool:
    """No tie and no ace."""
    return len({card.rank for card in others} - {1}) == len(others)


def _turns(method: Cheney, anchor: Card, steps: int) -> bool:
    return method.turns_the_corner(anchor, method.stepped(anchor, steps))


def _lessons(method: Cheney, chance: random.Random) -> Iterator[Trick]:
    """One thing at a time: the suit, each order, a count round the corner, the ties, and an ace."""

    def dealt(wanted: Test) -> list[Trick]:
        return [_trick(method, *found)] if (found := _deal(method, chance, wanted)) else []

    def opening(suit: str) -> Test:
        return lambda anchor, others, steps: (
            anchor.suit == suit and _is_plain(others) and not _turns(method, anchor, steps)
        )

    def tied(pair: tuple[str, str]) -> Test:
        return lambda anchor, others, steps: (
            not _turns(method, anchor, steps)
            and any(
                one.rank == other.rank > 1 and (one.suit, other.suit) == pair
                for one, other in combinations(others, 2)
            )
        )

    for suit in chance.sample(method.suits, len(method.suits)):
        yield from dealt(opening(suit))
    if same := _deal(
        method,
        chance,
        lambda anchor, others, _: _is_plain(others) and not _turns(method, anchor, method.most_steps),
    ):
        yield from (_trick(method, *same[:2], steps) for steps in range(1, method.most_steps + 1))
    yield from dealt(lambda anchor, others, steps: _is_plain(others) and _turns(method, anchor, steps))
    if method.hand_size > 3:
        for pair in pairwise(method.suits):
            yield from dealt(tied(pair))
        yield from dealt(lambda _, others, __: [card.rank for card in others].count(1) == 1)


def _random_round(method: Cheney, chance: random.Random) -> Trick:
    found = _deal(method, chance, lambda *_: True)
    assert found is not None
    return _trick(method, *found)


def set_to_crack(method: Cheney, seed: int) -> list[Trick]:
    """The rounds that show the whole rule. They fit no preset that plays another way."""
    chance = random.Random(f"solved {seed}")
    rounds = list(dict.fromkeys(_lessons(method, chance)))
    for rival in (Cheney(convention, hand_size=method.hand_size) for convention in PRESETS.values()):
        if rival != method and rival.deck_in_use == method.deck_in_use and fits(rival, rounds):
            more = (_random_round(method, chance) for _ in range(_TRIES // 10))
            rounds += islice((each for each in more if not fits(rival, [each])), 1)
    return rounds


def fits(method: Method, rounds: list[Trick]) -> bool:
    return all(sends(method, each.row, each.hidden) for each in rounds)


def solved_rounds(method: Cheney, seed: int, count: int) -> list[Trick]:
    """The set, and then as many more as are asked for."""
    rounds, chance = set_to_crack(method, seed), random.Random(f"more {seed}")
    return [*rounds, *(_random_round(method, chance) for _ in range(count - len(rounds)))][:count]


def rounds_to_predict(method: Cheney, seed: int, count: int) -> list[Trick]:
    """New ones: two plain, one round the corner and one with a tie, and then any."""
    chance, known = random.Random(f"new {seed}"), set_to_crack(method, seed)
    kinds: list[Test] = [
        *[lambda anchor, others, steps: _is_plain(others) and not _turns(method, anchor, steps)] * 2,
        lambda anchor, others, steps: _is_plain(others) and _turns(method, anchor, steps),
        lambda _, others, __: len({card.rank for card in others}) < len(others),
    ]
    rounds: list[Trick] = []
    for number in range(count):
        kind: Test = kinds[number] if number < len(kinds) else lambda *_: True

        def is_new(anchor: Card, others: list[Card], steps: int, kind: Test = kind) -> bool:
            return kind(anchor, others, steps) and _trick(method, anchor, others, steps) not in (
                *known,
                *rounds[-3:],
            )

        found = _deal(method, chance, is_new)
        rounds.append(_trick(method, *found) if found else _random_round(method, chance))
    return rounds


def suit_hints(method: Cheney) -> list[str]:
    """The last gives it away."""
    if method.convention.anchor == "sum-mod-4":
        where = f"Call that card the anchor. {rules.the_anchor(method)}"
    else:
        where = f"It is always the {ORDINALS[method.anchor_slot(())]} card of the row."
    return [
        "Forget the numbers for now, and look only at the suits.",
        "In each solved round, one card of the row has the same suit as the hidden card. Where does it lie?",
        where,
    ]


def rank_hints(method: Cheney) -> list[str]:
    top, way = RANK_NAMES[method.ranks - 1], method.convention.count
    hints = [
        "Start from the card that gives the suit. In each solved round, how far is it to the hidden card?",
        f"Count {way}, as if round a clock on which the {top} is next to the ace. The count is never more "
        "than "
        f"{method.most_steps}.",
    ]
    if method.hand_size > 3:
        hints += [
            "Find the solved rounds that have the very same cards in their rows. What else changes when "
            "the count does?",
            "It is the order of the other cards. In each of those rounds, mark which is the lowest and "
            "which the highest.",
            "From 1 step upwards, the orders are: " + "; ".join(map(word_in_full, method.table)) + ".",
            rules.the_ranking(method),
        ]
    return hints
