"""A trick, step by step: phrases for an act to word, and pictures that need no knowledge of the rules."""

from collections.abc import Sequence

from fifthcard.protocol.method import Method, Trick
from fifthcard.protocol.teaching import ALL_VIEWS, Step, View

__all__ = ["Step", "example_trick", "explain"]


def example_trick(method: Method, numbered: bool) -> Trick:
    hand = method.example_hand(method.cards(numbered))
    return method.legal_tricks(hand, "H" if method.sends_coin else None)[0]


def explain(method: Method, trick: Trick, views: Sequence[View] = ALL_VIEWS) -> list[Step]:
    return [step for step in method.explanation(trick) if step.view in views]
