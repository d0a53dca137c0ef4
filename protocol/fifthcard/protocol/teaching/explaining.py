"""A trick, step by step: phrases for an act to word, and pictures that need no knowledge of the rules."""

from collections.abc import Sequence

from fifthcard.protocol.cards import AnyCard
from fifthcard.protocol.method import Method, Trick
from fifthcard.protocol.teaching.steps import ALL_VIEWS, Named, Step, View, cards_picture, phrase

__all__ = ["Step", "example_trick", "explain", "explain_mistake"]


def example_trick(method: Method, numbered: bool) -> Trick:
    hand = method.example_hand(method.cards(numbered))
    return method.legal_tricks(hand, "H" if method.sends_coin else None)[0]


def explain(method: Method, trick: Trick, views: Sequence[View] = ALL_VIEWS) -> list[Step]:
    return [step for step in method.explanation(trick) if step.view in views]


def explain_mistake(method: Method, named: Trick, card: AnyCard) -> list[Step]:
    """The row as it was laid, when the hidden card turned out to be another."""
    astray = phrase("lesson.astray", named=Named(named.hidden), card=Named(card))
    return [
        *method.reading(named),
        Step("magician", astray, cards_picture([named.hidden, card], [card], ["✕", "✓"])),
    ]
