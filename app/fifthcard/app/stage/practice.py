"""One practice page's drill. It reads the table from the stage's state, and has no say in any round."""

import time

from fifthcard.app.act.loading import shipped_act
from fifthcard.app.coach.drill import ROLES, Drill, Exercise
from fifthcard.app.reading.verdict import row_laid
from fifthcard.app.stage.messages import Message, MessageError, cards_in, unknown_type
from fifthcard.app.stage.operator import deck_view
from fifthcard.app.stage.rules import rules_view
from fifthcard.app.stage.state import StageState
from fifthcard.protocol import AnyCard
from fifthcard.protocol.cards import spelt


def practice_view(stage: StageState) -> Message:
    return {"rules": rules_view(stage.performance.setup)}


class Practice:
    def __init__(self) -> None:
        self.hand: frozenset[AnyCard] = frozenset()
        """The cards that may be laid under the camera, from their deal to the next."""
        self._drill: Drill | None = None
        self._exercise: Exercise | None = None

    def answer(self, message: Message, stage: StageState) -> Message:
        if message["type"] == "deal":
            return self._deal(message, stage)
        if message["type"] not in ("answer", "table"):
            raise unknown_type(message)
        if self._drill is None or self._exercise is None:
            raise MessageError("Deal a hand first.")
        if message.get("coin") not in (None, "H", "T"):
            raise MessageError('"coin" must be H or T.')
        if message["type"] == "answer":
            cards = cards_in(message, "cards")
        elif not (cards := row_laid(stage.at_the_table.read_among(self.hand))):
            raise MessageError(
                "The camera sees no row from this hand. Lay one under it, or tap the cards instead."
            )
        mark = self._drill.mark(self._exercise, cards, time.monotonic(), message.get("coin"))
        self._exercise = None
        return {
            "type": "mark",
            **vars(mark),
            "steps": list(map(shipped_act().step, mark.steps)),
            "cards": list(map(spelt, cards)),
            "streak": self._drill.streak,
            "summary": self._drill.summary,
        }

    def _deal(self, message: Message, stage: StageState) -> Message:
        role, seed, setup = message.get("role"), message.get("seed"), stage.performance.setup
        if role not in ROLES or not (seed is None or type(seed) is int):
            raise MessageError('"role" must be magician or assistant, and "seed" a whole number.')
        wanted = role, setup.method, setup.deck
        if self._drill is None or (self._drill.role, self._drill.method, self._drill.deck) != wanted:
            self._drill = Drill(setup.method, role, setup.cards == "numbered", seed)
        self._exercise = self._drill.deal(
            time.monotonic(), cards_in(message, "hand") if "hand" in message else ()
        )
        self.hand = frozenset(self._exercise.cards if role == "assistant" else ())
        return deck_view(setup) | {
            "type": "exercise",
            "role": role,
            "cards": list(map(spelt, self._exercise.cards)),
            "coin": self._exercise.trick.coin if role == "assistant" else None,
            "camera": stage.camera is not None or stage.picture_bgr is not None,
            "summary": self._drill.summary,
        }
