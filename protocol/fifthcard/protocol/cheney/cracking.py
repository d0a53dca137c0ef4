"""Solved rounds from which Cheney's rule can be found by someone who has not been told it."""

import random
from collections.abc import Iterator
from itertools import chain, islice, pairwise, repeat

from fifthcard.protocol.cards import RANK_NAMES, Card
from fifthcard.protocol.cheney import rules
from fifthcard.protocol.cheney.clock import Working
from fifthcard.protocol.cheney.method import Cheney
from fifthcard.protocol.convention import PRESETS
from fifthcard.protocol.method import Method, Trick, sends
from fifthcard.protocol.teaching.steps import ORDINALS

OPENING_ROUNDS = 4
_TRIES = 2000


def to_crack(method: Method) -> Cheney:
    """Nobody could guess the other methods from a few rounds."""
    return method if isinstance(method, Cheney) else Cheney(method.convention)


def _round(method: Cheney, anchor: Card, others: list[Card], steps: int) -> Working:
    hidden = method.stepped(anchor, steps)
    return Working(method, method.laid(others, anchor, hidden), hidden)


def _deals(method: Cheney, chance: random.Random) -> Iterator[Working]:
    """Only the anchor has the hidden card's suit. They end, since a small deck may lack the round sought."""
    for _ in range(_TRIES):
        anchor, steps = chance.choice(method.deck_in_use), chance.randint(1, method.most_steps)
        rest = [card for card in method.deck_in_use if card.suit != anchor.suit]
        yield _round(method, anchor, chance.sample(rest, method.hand_size - 2), steps)


def _is_plain(dealt: Working) -> bool:
    return not (dealt.has_tie or dealt.aces or dealt.turns_the_corner)


def _shows_corner(dealt: Working) -> bool:
    return dealt.turns_the_corner and not (dealt.has_tie or dealt.aces)


def _shows_tie(dealt: Working, suits: tuple[str, str]) -> bool:
    """Between cards of those suits that are not aces."""
    one, other = ({card.rank for card in dealt.others if card.suit == suit} for suit in suits)
    return bool((one & other) - {1}) and not dealt.turns_the_corner


def _lessons(method: Cheney, chance: random.Random) -> Iterator[Working]:
    """One thing at a time: the suit, each order, a count round the corner, the ties, and an ace."""
    for suit in chance.sample(method.suits, len(method.suits)):
        of_suit = (each for each in _deals(method, chance) if each.anchor.suit == suit)
        yield from islice(filter(_is_plain, of_suit), 1)
    for dealt in _deals(method, chance):
        orders = [_round(method, dealt.anchor, dealt.others, 1 + order) for order in range(method.most_steps)]
        if all(map(_is_plain, orders)):
            yield from orders
            break
    yield from islice(filter(_shows_corner, _deals(method, chance)), 1)
    if method.hand_size > 3:
        for suits in pairwise(method.suits):
            yield from islice((each for each in _deals(method, chance) if _shows_tie(each, suits)), 1)
        yield from islice((each for each in _deals(method, chance) if each.aces == 1), 1)


def set_to_crack(method: Cheney, seed: int) -> list[Trick]:
    """The rounds that show the whole rule. They fit no preset that plays another way."""
    chance = random.Random(f"solved {seed}")
    rounds = list(dict.fromkeys(each.trick for each in _lessons(method, chance)))
    for rival in (Cheney(convention, hand_size=method.hand_size) for convention in PRESETS.values()):
        if rival != method and rival.deck_in_use == method.deck_in_use and fits(rival, rounds):
            more = (each.trick for each in islice(_deals(method, chance), _TRIES // 10))
            rounds += islice((each for each in more if not fits(rival, [each])), 1)
    return rounds


def fits(method: Method, rounds: list[Trick]) -> bool:
    return all(sends(method, each.row, each.hidden) for each in rounds)


def solved_rounds(method: Cheney, seed: int, count: int) -> list[Trick]:
    """The set, and then as many more as are asked for."""
    rounds, more = set_to_crack(method, seed), _deals(method, random.Random(f"more {seed}"))
    return list(islice(chain(rounds, (each.trick for each in more)), count))


def rounds_to_predict(method: Cheney, seed: int, count: int) -> list[Trick]:
    """New ones: two plain, one round the corner and one with a tie, and then any."""
    chance, known = random.Random(f"new {seed}"), set_to_crack(method, seed)
    kinds = [_is_plain, _is_plain, _shows_corner, lambda each: each.has_tie]
    rounds: list[Trick] = []
    for kind in islice(chain(kinds, repeat(lambda _: True)), count):
        new = (each for each in filter(kind, _deals(method, chance)) if each.trick not in known + rounds[-3:])
        rounds.append(next(chain(new, _deals(method, chance))).trick)
    return rounds


def suit_hints(method: Cheney) -> list[str]:
    """The last gives it away."""
    if method.anchor_moves:
        where = f"Call that card the anchor. {rules.the_anchor(method)}"
    else:
        where = f"It is always the {ORDINALS[method.anchor_slot()]} card of the row."
    return [
        "Forget the numbers for now, and look only at the suits.",
        "In each solved round, one card of the row has the same suit as the hidden card. Where does it lie?",
        where,
    ]


def rank_hints(method: Cheney) -> list[str]:
    top, way = RANK_NAMES[method.ranks - 1], method.convention.count
    hints = [
        "Start from the card that gives the suit. In each solved round, how far is it to the hidden card?",
        f"Count {way}, as if round a clock on which the {top} is next to the ace. "
        f"The count is never more than {method.most_steps}.",
    ]
    if method.hand_size > 3:
        hints += [
            "Find the solved rounds that have the very same cards in their rows. What else changes when "
            "the count does?",
            "It is the order of the other cards. In each of those rounds, mark which is the lowest and "
            "which the highest.",
            "From 1 step upwards, the orders are: " + "; ".join(map(rules.in_full, method.table)) + ".",
            rules.the_ranking(method),
        ]
    return hints
