"""An answer as someone types it."""

import re
from contextlib import suppress

from fifthcard.protocol import Card, CardError, parse_card, parse_cards
from fifthcard.protocol.cards import SUIT_NAMES
from fifthcard.protocol.teaching.tasks import Answer, Task


def _of_rank(task: Task, typed: str) -> Card | None:
    """Where the choices are all of one suit, the rank is enough."""
    first = task.choices[0]
    if task.places > 1 or not isinstance(first, Card):
        return None
    if any(not isinstance(card, Card) or card.suit != first.suit for card in task.choices):
        return None
    for words in (typed.strip() + first.suit, f"{typed} of {SUIT_NAMES[first.suit]}"):
        with suppress(CardError):
            if isinstance(card := parse_card(words), Card):
                return card
    return None


def typed_answer(task: Task, typed: str) -> Answer:
    if card := _of_rank(task, typed):
        return Answer((card,))
    coin = re.search(r"(?i)[\s,]+(?:and\s+)?(h|t|heads|tails)$", typed.strip()) if task.asks_coin else None
    if coin is None:
        return Answer(parse_cards(typed))
    return Answer(parse_cards(typed.strip()[: coin.start()]), coin[1][0].upper())
