"""One practice page's lesson or drill. With real cards, it reads the practice mode's table."""

import time
from math import inf
from typing import Literal

from msgspec.structs import replace

from fifthcard.app.act.loading import shipped_act
from fifthcard.app.config.setup import Setup
from fifthcard.app.practice.answers import typed_answer
from fifthcard.app.practice.drill import Drill, Exercise, drills_of
from fifthcard.app.practice.table import Found, read_row
from fifthcard.app.show.phases import AskingWhichEnd
from fifthcard.app.show.proof.missing import Missing, Wait
from fifthcard.app.show.proof.row import names
from fifthcard.app.stage.messages import Message, MessageError, Spelt, View
from fifthcard.app.stage.stage import Stage
from fifthcard.app.stage.views.operator import MOST_TO_TAP
from fifthcard.app.stage.views.rules import rules_view
from fifthcard.app.store.records import Records
from fifthcard.app.words.status import why_no_row
from fifthcard.protocol import Method, parse_cards
from fifthcard.protocol.cards import listed, spelt, with_suit_signs
from fifthcard.protocol.teaching.lessons import lesson
from fifthcard.protocol.teaching.tasks import Answer

NOT_COUNTED = "A second try, or one with a hint, is not counted."
WHICH_END = "I cannot tell which end of your row is first. Choose its first card, and I will check it."
FIND_THEM = "Find the cards above in your deck, and lay the row with those."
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


def _on_the_table(exercise: Exercise | None, stage: Stage) -> Found | None:
    """None if the table cannot be seen."""
    is_watched = stage.mode.name == "practice" and stage.picture_bgr is not None
    if exercise and is_watched and not stage.watching.camera_fault:
        return read_row(exercise, stage.watching)
    return None


def _table_view(exercise: Exercise | None, stage: Stage) -> View:
    show, found = stage.watching, _on_the_table(exercise, stage)
    view: View = {"start": None, "mirrored": bool(show.table.mirrored), "ends": None, "words": NO_PICTURE}
    if exercise is None or found is None:
        return view
    if isinstance(found, AskingWhichEnd):
        return view | {"ends": [*zip(map(spelt, found.ends), found.sides, strict=True)], "words": WHICH_END}
    strangers = [card for card in names(show.faces) if card not in exercise.hand]
    if not isinstance(found, Missing):
        words = f"I see {with_suit_signs(listed(found))}."
    elif strangers and found.cause is Wait.CARDS:
        words = f"I see {with_suit_signs(listed(strangers))}, which you were not dealt. {FIND_THEM}"
    else:
        words = why_no_row(found, exercise.method.row_length)
    return view | {"start": show.direction.start, "words": words}


def _answer_in(message: PracticeMessage, exercise: Exercise, stage: Stage) -> Answer:
    if message.type == "answer" and message.typed is not None:
        return typed_answer(exercise.task, message.typed)
    if message.type == "answer":
        return Answer(parse_cards(message.cards), message.coin)
    found, first = _on_the_table(exercise, stage), parse_cards(message.first)
    if found is None or isinstance(found, Missing):
        raise MessageError("There is no row to check yet.")
    row = found.cards if isinstance(found, AskingWhichEnd) else found
    if isinstance(found, AskingWhichEnd) and first not in (row[:1], row[-1:]):
        raise MessageError(WHICH_END)
    return Answer(row[::-1] if first == row[-1:] else row)


def _dealt(drill: Drill, message: PracticeMessage) -> Exercise:
    """A page that comes back to an exercise gives its `row`. That is not timed, since it has had a break."""
    hand = parse_cards(message.typed or message.hand or ())
    if not hand and (message.typed is not None or message.hand is not None):
        raise MessageError(f"Choose {drill.method.row_length + 1} cards first.")
    if message.row is None:
        return drill.deal(time.perf_counter(), hand)
    trick = drill.method.decode(parse_cards(message.row))
    return drill.deal(-inf, hand if set(hand) == set(trick.hand) else (), trick)


class PracticePage:
    def __init__(self, records: Records) -> None:
        self._records = records
        self._drill: Drill | None = None
        self._exercise: Exercise | None = None
        self._ends_lesson = False

    def view(self, stage: Stage) -> View:
        table = _table_view(self._exercise, stage) if stage.mode.name == "practice" else None
        return {"rules": rules_view(stage.setup), "learners": self._records.learners, "table": table}

    def answer(self, message: PracticeMessage, stage: Stage) -> View:
        match message.type, self._exercise:
            case "return", _:
                return self._change_learner(self._records.returning(message.name))
            case "learner", _:
                return self._change_learner(self._records.of_learner(message.name))
            case "rename-learner", _:
                return self._change_learner(self._records.renamed(message.name))
            case "remove-learner", _:
                self._records.remove()
                return self._change_learner(self._records.returning(None))
            case "deal", _:
                view = self._deal(message, stage.setup)
            case "lesson", _:
                view = self._turn_to(message, stage.setup)
            case (("answer" | "table" | "hint"), None):
                raise MessageError("Deal a hand first.")
            case "hint", Exercise() as exercise:
                exercise.hint()
                return {"type": "hints", "hints": _hints_given(exercise)}
            case (("answer" | "table"), Exercise() as exercise):
                view = self._mark(exercise, _answer_in(message, exercise, stage), message.was_away)
            case _:
                raise message.unknown()
        rungs = stage.setup.method.ladder()
        ladder = [{"cards": rung.row_length + 1, "learnt": self._records.of(rung).learnt} for rung in rungs]
        return view | {"ladder": ladder}

    def _change_learner(self, records: Records) -> View:
        self._records = records
        self._drill = self._exercise = None
        return {"type": "learner", "name": records.learner, "learners": records.learners}

    def _mark(self, exercise: Exercise, answer: Answer, was_away: bool) -> View:
        drill = self._drill if exercise.trick else None
        now = time.perf_counter()
        outcome = drill.mark(exercise, answer, now, was_away) if drill else exercise.mark(answer)
        if outcome.right and exercise.tries == 1 and self._ends_lesson:
            self._records.change(exercise.method, lambda progress: replace(progress, learnt=True))
        return {
            "type": "mark",
            "right": outcome.right,
            "message": outcome.message,
            "picture": shipped_act().picture(outcome.picture),
            "steps": [shipped_act().step(step, with_suit_signs) for step in outcome.steps],
            "cards": list(map(spelt, answer.cards)),
            "hints": len(exercise.task.hints),
            "is_unaided": exercise.counts(outcome),
            "summary": f"{drill.summary} {'' if exercise.counts(outcome) else NOT_COUNTED}" if drill else "",
        }

    def _set(self, exercise: Exercise, numbered: bool, message: PracticeMessage) -> View:
        self._exercise = exercise
        method, task = exercise.method, exercise.task
        exercise.hints_given = min(max(message.hints or 0, 0), len(task.hints))
        return {
            "type": "task",
            "rung": method.row_length + 1,
            "drills": drills_of(method, numbered),
            "deck": list(map(spelt, method.cards(numbered)[:MOST_TO_TAP])),
            "crib": shipped_act().picture(method.crib(numbered)._asdict()),
            "details": method.summary(numbered),
            "ask": task.ask,
            "shown": list(map(spelt, task.shown)),
            "start": None if task.start is None else spelt(task.start),
            "choices": list(map(spelt, task.choices[:MOST_TO_TAP])),
            "places": task.places,
            "picture": shipped_act().picture(task.picture),
            "asks_number": task.asks_number,
            "asks_coin": task.asks_coin,
            "hints": len(task.hints),
            "hints_given": _hints_given(exercise),
            "row": exercise.trick and list(map(spelt, exercise.trick.row)),
            "is_a_hand": bool(exercise.hand),
        }

    def _turn_to(self, message: PracticeMessage, setup: Setup) -> View:
        """With no rung given, the lesson is that of the lowest that has not been learnt."""
        unlearnt = (rung for rung in setup.method.ladder() if not self._records.of(rung).learnt)
        method = rung_of(setup.method, message.rung) if message.rung else next(unlearnt, setup.method)
        numbered, is_whole = setup.cards == "numbered", message.role != "assistant"
        pages = lesson(method, numbered, message.attempt or 0)
        pages = [page for page in pages if is_whole or not page.is_for_magician]
        number = min(max(message.page or 1, 1), len(pages))
        page = pages[number - 1]
        self._ends_lesson = is_whole and number == len(pages)
        teaching = {
            "page": number,
            "pages": len(pages),
            "title": page.title,
            "text": page.text,
            "picture": shipped_act().picture(page.picture),
            "example": [shipped_act().step(step, with_suit_signs) for step in page.example],
        }
        return self._set(Exercise(method, page.task), numbered, message) | {"lesson": teaching}

    def _deal(self, message: PracticeMessage, setup: Setup) -> View:
        method, numbered = rung_of(setup.method, message.rung), setup.cards == "numbered"
        name = str(message.drill) if message.drill in drills_of(method, numbered) else "assistant"
        drill = self._drill
        if drill is None or (drill.name, drill.method, drill.deck) != (name, method, method.cards(numbered)):
            drill = Drill(method, name, numbered, message.seed, self._records)
        view = self._set(_dealt(drill, message), numbered, message)
        self._drill, self._ends_lesson = drill, False
        return view | {"drill": name, "summary": drill.summary}
