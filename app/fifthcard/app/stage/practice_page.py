"""One practice page's lesson or drill. With real cards, it reads the practice mode's table."""

import time
from collections.abc import Sequence
from dataclasses import asdict
from math import inf
from typing import Literal

from msgspec.structs import replace

from fifthcard.app.act.loading import shipped_act
from fifthcard.app.practice.answers import typed_answer
from fifthcard.app.practice.drill import Drill, Exercise, drills_of
from fifthcard.app.practice.table import Found, read_among
from fifthcard.app.show.phases import AskingWhichEnd
from fifthcard.app.show.proof.missing import Missing, Wait
from fifthcard.app.show.proof.row import names
from fifthcard.app.stage.messages import Message, MessageError, Spelt, View
from fifthcard.app.stage.stage import Stage
from fifthcard.app.stage.views.operator import MOST_TO_TAP
from fifthcard.app.stage.views.rules import rules_view
from fifthcard.app.store.records import Records
from fifthcard.app.words.status import why_no_row
from fifthcard.protocol import AnyCard, Method, parse_cards
from fifthcard.protocol.cards import listed, spelt, with_suit_signs
from fifthcard.protocol.teaching.lessons import lesson
from fifthcard.protocol.teaching.tasks import Answer

NOT_COUNTED = "A second try, or one with a hint, is not counted."
WHICH_END = "I cannot tell which end of your row is first. Choose its first card, and I will check it."
NO_PICTURE = "There is no picture yet. Choose a camera on the operator's page, and leave that page open."


class PracticeMessage(Message, frozen=True):
    rung: int | None = None
    """The size of the hand."""
    page: int | None = None
    attempt: int | None = None
    role: str | None = None
    drill: str | None = None
    seed: int | None = None
    hints: int | None = None
    """How many have been given, from a page that comes back to an exercise."""
    cards: Spelt = ()
    typed: str | None = None
    coin: Literal["H", "T"] | None = None
    first: Spelt = ()
    """The first card of a real row, if the learner has been asked for it."""
    was_away: bool = False


def rung_of(method: Method, hand_size: int | None) -> Method:
    return next((rung for rung in method.ladder() if rung.row_length + 1 == hand_size), method)


def _hints_given(exercise: Exercise) -> list[str]:
    return [shipped_act().word(hint, with_suit_signs) for hint in exercise.task.hints[: exercise.hints_given]]


def _dealt(drill: Drill, message: PracticeMessage) -> Exercise:
    """A page that comes back to an exercise gives its `row`. That is not timed, since it has had a break."""
    is_picked = message.typed is not None or message.hand is not None
    hand = parse_cards(message.typed or message.hand or ())
    if is_picked and not hand:
        raise MessageError(f"Choose {drill.method.row_length + 1} cards first.")
    if message.row is None:
        return drill.deal(time.perf_counter(), hand)
    trick = drill.method.decode(parse_cards(message.row))
    return drill.set(trick, -inf, hand if set(hand) == {*trick.row, trick.hidden} else ())


class PracticePage:
    def __init__(self, records: Records) -> None:
        self._hand: frozenset[AnyCard] = frozenset()
        """The cards that may be laid under the camera, from their deal to the next."""
        self._records = records
        self._method: Method | None = None
        self._rungs: Sequence[Method] = ()
        self._drill: Drill | None = None
        self._in_lesson = self._ends_lesson = False
        self._exercise: Exercise | None = None

    def view(self, stage: Stage) -> View:
        show, found = stage.watching, self._on_the_table(stage)
        question = found if isinstance(found, AskingWhichEnd) else None
        table = {
            "start": None if question or found is None else show.direction.start,
            "mirrored": bool(show.table.mirrored),
            "ends": question and [*zip(map(spelt, question.ends), question.sides, strict=True)],
            "words": self._what_is_seen(found, stage),
        }
        return {
            "rules": rules_view(stage.setup),
            "learners": self._records.learners,
            "table": table if stage.mode.name == "practice" else None,
        }

    def _on_the_table(self, stage: Stage) -> Found | None:
        show = stage.watching
        if (
            stage.mode.name != "practice"
            or self._method is None
            or stage.picture_bgr is None
            or show.camera_fault
        ):
            return None
        return read_among(self._hand, self._method, show)

    def _what_is_seen(self, found: Found | None, stage: Stage) -> str:
        if found is None or self._method is None:
            return NO_PICTURE
        if isinstance(found, AskingWhichEnd):
            return WHICH_END
        if not isinstance(found, Missing):
            return f"I see {with_suit_signs(listed(found))}."
        strangers = [card for card in names(stage.watching.faces) if card not in self._hand]
        if strangers and found.cause is Wait.CARDS:
            return (
                f"I see {with_suit_signs(listed(strangers))}, which you were not dealt. Find the cards above "
                "in your deck, and lay the row with those."
            )
        return why_no_row(found, self._method.row_length)

    def _row_to_check(self, message: PracticeMessage, stage: Stage) -> tuple[AnyCard, ...]:
        found, first = self._on_the_table(stage), parse_cards(message.first)
        if found is None or isinstance(found, Missing):
            raise MessageError("There is no row to check yet.")
        row = found.cards if isinstance(found, AskingWhichEnd) else found
        if isinstance(found, AskingWhichEnd) and first not in (row[:1], row[-1:]):
            raise MessageError(WHICH_END)
        return row[::-1] if first == row[-1:] else row

    def answer(self, message: PracticeMessage, stage: Stage) -> View:
        self._rungs = stage.setup.method.ladder()
        match message.type, self._exercise:
            case "return", _:
                return self._change_learner("learner", self._records.returning(message.name).learner)
            case "deal", _:
                return self._deal(message, stage)
            case "lesson", _:
                return self._turn_to(message, stage)
            case "learner" | "rename-learner" | "remove-learner" as kind, _:
                return self._change_learner(kind, message.name)
            case (("answer" | "table" | "hint"), None):
                raise MessageError("Deal a hand first.")
            case "hint", Exercise() as exercise:
                exercise.hint()
                return {"type": "hints", "hints": _hints_given(exercise)}
            case "answer", Exercise() as exercise:
                if message.typed is not None:
                    return self._mark(exercise, typed_answer(exercise.task, message.typed), message)
                return self._mark(exercise, Answer(parse_cards(message.cards), message.coin), message)
            case "table", Exercise() as exercise:
                return self._mark(exercise, Answer(self._row_to_check(message, stage)), message)
        raise message.unknown()

    def _change_learner(self, kind: str, name: object) -> View:
        if kind == "remove-learner":
            self._records.remove()
        if kind == "rename-learner":
            self._records = self._records.renamed(name)
        else:
            self._records = self._records.of_learner(self._records.learners[0] if name is None else name)
        self._drill = self._exercise = None
        return {"type": "learner", "name": self._records.learner, "learners": self._records.learners}

    def _ladder(self) -> list[View]:
        return [
            {"cards": rung.row_length + 1, "learnt": self._records.of(rung).learnt} for rung in self._rungs
        ]

    def _mark(self, exercise: Exercise, answer: Answer, message: PracticeMessage) -> View:
        act, now, drill = shipped_act(), time.perf_counter(), None if self._in_lesson else self._drill
        outcome = drill.mark(exercise, answer, now, message.was_away) if drill else exercise.mark(answer)
        if outcome.right and exercise.tries == 1 and self._ends_lesson and self._method:
            self._records.change(self._method, lambda progress: replace(progress, learnt=True))
        return {
            "type": "mark",
            "right": outcome.right,
            "message": outcome.message,
            "picture": act.picture(outcome.picture),
            "steps": [act.step(step, with_suit_signs) for step in outcome.steps],
            "cards": list(map(spelt, answer.cards)),
            "hints": len(exercise.task.hints),
            "is_unaided": exercise.counts(outcome),
            "summary": f"{drill.summary} {'' if exercise.counts(outcome) else NOT_COUNTED}" if drill else "",
            "ladder": self._ladder(),
        }

    def _set(self, method: Method, exercise: Exercise, numbered: bool, message: PracticeMessage) -> View:
        exercise.hints_given = min(max(message.hints or 0, 0), len(exercise.task.hints))
        act, task, size = shipped_act(), exercise.task, method.row_length + 1
        self._method, self._exercise = method, exercise
        is_a_hand = (len(task.choices), task.places) == (size, size - 1) and not task.asks_number
        self._hand = frozenset(task.choices if is_a_hand else ())
        crib = asdict(method.crib(numbered)) | {"pictures": act.picture(list(method.crib(numbered).pictures))}
        return {
            "type": "task",
            "rung": size,
            "ladder": self._ladder(),
            "drills": drills_of(method, numbered),
            "deck": list(map(spelt, method.cards(numbered)[:MOST_TO_TAP])),
            "crib": crib,
            "details": method.summary(numbered),
            "ask": task.ask,
            "shown": list(map(spelt, task.shown)),
            "start": None if task.start is None else spelt(task.start),
            "choices": list(map(spelt, task.choices[:MOST_TO_TAP])),
            "places": task.places,
            "picture": act.picture(task.picture),
            "asks_number": task.asks_number,
            "asks_coin": task.asks_coin,
            "hints": len(task.hints),
            "hints_given": _hints_given(exercise),
            "row": exercise.trick and list(map(spelt, exercise.trick.row)),
            "is_a_hand": is_a_hand,
        }

    def _turn_to(self, message: PracticeMessage, stage: Stage) -> View:
        """With no rung given, the lesson is that of the lowest that has not been learnt."""
        setup, size = stage.setup, message.rung
        unlearnt = (rung for rung in setup.method.ladder() if not self._records.of(rung).learnt)
        method = rung_of(setup.method, size) if size else next(unlearnt, setup.method)
        pages = lesson(method, setup.cards == "numbered", message.attempt or 0)
        is_whole = message.role != "assistant"
        pages = [page for page in pages if is_whole or not page.is_for_magician]
        number = min(max(message.page or 1, 1), len(pages))
        page, self._in_lesson, self._ends_lesson = pages[number - 1], True, is_whole and number == len(pages)
        return self._set(method, Exercise(page.task), setup.cards == "numbered", message) | {
            "lesson": {
                "page": number,
                "pages": len(pages),
                "title": page.title,
                "text": page.text,
                "picture": shipped_act().picture(page.picture),
                "example": [shipped_act().step(step, with_suit_signs) for step in page.example],
            }
        }

    def _deal(self, message: PracticeMessage, stage: Stage) -> View:
        setup, name = stage.setup, str(message.drill)
        method, numbered = rung_of(setup.method, message.rung), setup.cards == "numbered"
        name = name if name in drills_of(method, numbered) else "assistant"
        drill = self._drill
        if drill is None or (drill.name, drill.method, drill.deck) != (name, method, method.cards(numbered)):
            drill = Drill(method, name, numbered, message.seed, self._records)
        exercise = _dealt(drill, message)
        self._drill, self._in_lesson, self._ends_lesson = drill, False, False
        return self._set(method, exercise, numbered, message) | {"drill": name, "summary": drill.summary}
