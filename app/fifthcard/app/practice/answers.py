"""An answer as someone types it."""

import re

from fifthcard.protocol import parse_cards
from fifthcard.protocol.teaching.tasks import Answer, Task


def typed_answer(task: Task, typed: str) -> Answer:
    coin = re.search(r"(?i)[\s,]+(?:and\s+)?(h|t|heads|tails)$", typed.strip()) if task.asks_coin else None
    if coin is None:
        return Answer(parse_cards(typed))
    return Answer(parse_cards(typed.strip()[: coin.start()]), coin[1][0].upper())
