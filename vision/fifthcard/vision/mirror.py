"""Whether a picture is mirrored, by the vote of the cards in it."""

from collections.abc import Iterable
from typing import Protocol

from fifthcard.models.networks import Models
from fifthcard.protocol import Card, Joker

LOUDEST_VOTE = 8.0
"""In log odds."""


class Voter(Protocol):
    @property
    def guess(self) -> Card | Joker: ...
    @property
    def confidence(self) -> float: ...
    @property
    def mirrored(self) -> float: ...


def mirror_vote(voters: Iterable[Voter]) -> float:
    return sum(
        min(max(each.mirrored, -LOUDEST_VOTE), LOUDEST_VOTE) * each.confidence
        for each in voters
        if isinstance(each.guess, Card)
    )


def is_mirrored(models: Models, vote: float) -> bool | None:
    """None if the vote is too close."""
    return None if abs(vote) < models.card_classifier.mirror_vote else vote > 0
