"""An answer as someone types it."""

import re

from fifthcard.protocol import Card, parse_cards
from fifthcard.protocol.cards import NUMBER_NAMES, RANK_WORDS
from fifthcard.protocol.teaching.tasks import Answer, Task

_RANKS = RANK_WORDS | {"1": 1, "one": 1}
_NUMBERS = {word: str(number) for number, word in enumerate(NUMBER_NAMES)}


def _by_rank(task: Task, words: list[str]) -> tuple[Card, ...]:
    """A rank is enough where only one of the choices has it. Empty unless every word is such a rank."""
    cards = [card for card in task.choices if isinstance(card, Card)]
    meant = [[card for card in cards if card.rank == _RANKS.get(word)] for word in words]
    return tuple(each[0] for each in meant) if all(len(each) == 1 for each in meant) else ()


def _numbers(words: list[str]) -> tuple[int, ...]:
    """Whatever else is said, as in "two steps"."""
    figures = (_NUMBERS.get(word, word) for word in words)
    return tuple(int(each) for each in figures if re.fullmatch(r"-?\d{1,9}", each))


def typed_answer(task: Task, typed: str) -> Answer:
    words = re.findall(r"[^\s,.!]+", typed.lower())
    if task.asks_number:
        return Answer(_numbers(words))
    if cards := _by_rank(task, words):
        return Answer(cards)
    coin = re.search(r"(?i)[\s,]+(?:and\s+)?(h|t|heads|tails)$", typed.strip()) if task.asks_coin else None
    if coin is None:
        return Answer(parse_cards(typed))
    return Answer(parse_cards(typed.strip()[: coin.start()]), coin[1][0].upper())
