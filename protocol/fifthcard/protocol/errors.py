"""The ways in which the trick can fail to go ahead."""

from enum import StrEnum


class Refusal(StrEnum):
    """Why no card was named. Where several apply, the first is given."""

    UNREADABLE_FILE = "unreadable-file"
    TOO_MANY_CARDS = "too-many-cards"
    TOO_FEW_CARDS = "too-few-cards"
    NOT_A_ROW = "not-a-row"
    DOUBTFUL_CARD = "doubtful-card"
    JOKER = "joker"
    REPEATED_CARD = "repeated-card"
    IMPOSSIBLE_ROW = "impossible-row"
    PEEKED = "peeked"
    WHICH_END = "which-end"


class FifthcardError(Exception):
    """Its message is fit to show a user: it names the cause and the remedy."""


class CardError(FifthcardError, ValueError):
    """Something is not a card, or not a card of the deck in use."""


class RulesError(FifthcardError, ValueError):
    """A convention, method or deck that cannot work."""


class RefusedError(FifthcardError, ValueError):
    """Real cards that make no hand, or no row."""

    def __init__(self, refusal: Refusal, message: str) -> None:
        super().__init__(refusal, message)
        self.refusal = refusal
        self.message = message

    def __str__(self) -> str:
        return self.message


def impossible_row(fact: str) -> RefusedError:
    return RefusedError(Refusal.IMPOSSIBLE_ROW, f"{fact} Check the order, and which end comes first.")
