"""One practice page's drill."""

import time
from dataclasses import asdict

from fifthcard.app.coach.drill import ROLES, Drill, Exercise
from fifthcard.app.reading.verdict import judge, row_laid
from fifthcard.app.show.engine import Engine
from fifthcard.app.stage.messages import Message, MessageError, cards_in
from fifthcard.app.stage.operator import deck_view
from fifthcard.protocol.cards import spelt


class Practice:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._drill: Drill | None = None
        self._exercise: Exercise | None = None

    def answer(self, message: Message) -> Message:
        if message["type"] == "deal":
            return self._deal(message)
        if message["type"] not in ("answer", "table"):
            raise MessageError(f"There is no message of type '{message['type'][:40]}'.")
        if self._drill is None or self._exercise is None:
            raise MessageError("Deal a hand first.")
        if message.get("coin") not in (None, "H", "T"):
            raise MessageError('"coin" must be H or T.')
        rounds = self._engine.rounds
        if message["type"] == "answer":
            cards = cards_in(message, "cards")
        elif not (table := rounds.settled_table) or not (
            cards := row_laid(judge(table, rounds.setup.method, rounds.setup.start))
        ):
            raise MessageError("The camera sees no row. Lay one under it, or tap the cards instead.")
        mark = self._drill.mark(self._exercise, cards, time.monotonic(), message.get("coin"))
        self._exercise = None
        return {
            "type": "mark",
            **asdict(mark),
            "cards": list(map(spelt, cards)),
            "streak": self._drill.streak,
            "summary": self._drill.summary,
        }

    def _deal(self, message: Message) -> Message:
        role, seed, setup = message.get("role"), message.get("seed"), self._engine.rounds.setup
        if role not in ROLES or not (seed is None or type(seed) is int):
            raise MessageError('"role" must be magician or assistant, and "seed" a whole number.')
        if self._drill is None or self._drill.role != role:
            self._drill = Drill(setup.method, role, setup.cards == "numbered", seed)
        self._exercise = self._drill.deal(
            time.monotonic(), cards_in(message, "hand") if "hand" in message else ()
        )
        return deck_view(setup) | {
            "type": "exercise",
            "role": role,
            "cards": list(map(spelt, self._exercise.cards)),
            "coin": self._exercise.trick.coin if role == "assistant" else None,
            "camera": self._engine.frame is not None,
            "summary": self._drill.summary,
        }
