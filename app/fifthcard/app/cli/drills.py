"""`practise`."""

import sys
import textwrap
import time
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial

from fifthcard.app.act.loading import shipped_act
from fifthcard.app.cli import NAMED
from fifthcard.app.cli.choices import options_for
from fifthcard.app.cli.typed import as_a_list
from fifthcard.app.config.options import setup_from
from fifthcard.app.config.setup import SetupError
from fifthcard.app.practice.answers import typed_answer
from fifthcard.app.practice.drill import Drill, Exercise
from fifthcard.app.store.records import Records, records_path
from fifthcard.protocol import AnyCard, CardError, RefusedError, parse_cards
from fifthcard.protocol.cards import listed
from fifthcard.protocol.method import COIN_NAMES
from fifthcard.protocol.teaching.steps import Crib
from fifthcard.protocol.teaching.tasks import Answer, Outcome

Asker = Callable[[Exercise], Answer | None]
"""Gives None if the learner wants the last hand back, and raises `EOFError` when they have finished."""


def ask(prompt: str) -> str:
    typed = input(prompt).strip()
    if typed.lower() in ("q", "quit", "exit"):
        raise EOFError
    return typed


def _typed(drill: Drill, crib: Crib, exercise: Exercise) -> Answer | None:
    coin = ", then heads or tails" if drill.method.sends_coin else ""
    prompts = {"assistant": "Your row: ", "magician": f"The hidden card{coin}: "}
    while (words := ask(prompts.get(drill.name, "Your answer: "))).lower() in ("?", "hint", "help", "rules"):
        if words.lower() == "rules" or not exercise.task.hints:
            print(textwrap.fill(crib.deck, 100))
            print(f"The assistant:\n{as_a_list(crib.assistant)}\nThe magician:\n{as_a_list(crib.magician)}")
        else:
            exercise.hint()
            print(textwrap.fill(shipped_act().word(exercise.task.hints[exercise.hints_given - 1]), 100))
    return None if words.lower() == "again" else typed_answer(exercise.task, words)


def _camera_asker(arguments: Namespace, stack: ExitStack) -> Asker:
    # Imported here, so that typed practice does not wait for the vision libraries.
    from fifthcard.app.cli.live import open_for
    from fifthcard.app.practice.table import read_row
    from fifthcard.app.show.commands import SetStart
    from fifthcard.app.show.engine import Engine
    from fifthcard.app.show.phases import AskingWhichEnd
    from fifthcard.app.show.proof.missing import Missing
    from fifthcard.app.store.deck import StoredMemory
    from fifthcard.app.words.status import which_end, why_no_row

    source, setup, _ = open_for(arguments, arguments.source)
    engine = Engine(replace(setup, cue=True, play="magician", one_by_one=False), memory=StoredMemory())
    steps = stack.enter_context(closing(engine.run(source.frames)))

    def from_its_first_end(question: AskingWhichEnd) -> tuple[AnyCard, ...]:
        while (end := ask(which_end(question, "Type 1 for {one}, or 2 for {other}: "))) not in ("1", "2"):
            pass
        engine.obey(SetStart(question.sides[int(end) - 1]))
        return question.cards if end == "1" else question.cards[::-1]

    def laid(exercise: Exercise) -> Answer:
        print("Lay your row under the camera.", flush=True)
        told: set[str] = set()
        for _ in steps:
            found = read_row(exercise, engine.state)
            if not isinstance(found, Missing):
                row = from_its_first_end(found) if isinstance(found, AskingWhichEnd) else found
                print(f"I see {listed(row)}.")
                return Answer(row)
            if engine.state.stuck and (why := why_no_row(found, setup.method.row_length)) not in told:
                told.add(why)
                print(why, file=sys.stderr)
        raise EOFError

    return laid


def _question(drill: Drill, exercise: Exercise) -> str:
    task, coin = exercise.task, exercise.trick and exercise.trick.coin
    if drill.name == "magician":
        return f"Row: {listed(task.shown)}"
    if drill.name == "assistant":
        return f"Hand: {listed(task.choices)}{f', coin {COIN_NAMES[coin]}' if coin else ''}"
    return f"{task.ask}\nCards: {listed(task.shown or task.choices)}"


def _marked(drill: Drill, exercise: Exercise, asker: Asker) -> Outcome | None:
    print(f"\n{_question(drill, exercise)}")
    while True:
        try:
            answer = asker(exercise)
            return drill.mark(exercise, answer, time.perf_counter()) if answer else None
        except (CardError, RefusedError) as error:
            print(error, file=sys.stderr)


def _play(drill: Drill, hand: Sequence[AnyCard], asker: Asker, rounds: int) -> None:
    exercise = last = drill.deal(time.perf_counter(), hand)
    while rounds:
        if (outcome := _marked(drill, exercise, asker)) is None:
            exercise = last
            exercise.dealt_at = time.perf_counter()
            continue
        score = f"({time.perf_counter() - exercise.dealt_at:.1f} s, streak {drill.record.streak})"
        print(f"{outcome.message} {outcome.in_text}".rstrip(), score)
        if outcome.steps:
            print(as_a_list(shipped_act().word(step.text) for step in outcome.steps))
        if exercise.tries == 1:
            rounds -= 1
        exercise, last = drill.deal(time.perf_counter()), exercise


def run(arguments: Namespace) -> int:
    setup, name = setup_from(options_for(arguments)), arguments.skill or arguments.role
    if arguments.source is not None and name != "assistant":
        raise SetupError(
            "The camera reads an assistant's whole row. Leave --camera out, or choose --role assistant."
        )
    hand = parse_cards(" ".join(arguments.hand))
    numbered = isinstance(hand[0], int) if hand else setup.cards == "numbered"
    records = Records(records_path())
    records = records if arguments.learner is None else records.of_learner(arguments.learner)
    if arguments.new_learner:
        records.forget()
    drill = Drill(setup.method, name, numbered, arguments.seed, records)
    with ExitStack() as stack:
        if arguments.source is None:
            asker: Asker = partial(_typed, drill, setup.method.crib(numbered))
            help_words = "Type hint, rules, again (for the last hand), or q to stop."
        else:
            asker, help_words = _camera_asker(arguments, stack), "Ctrl-C stops."
        print(help_words if arguments.skill else f"You are the {name}. {help_words}", file=sys.stderr)
        try:
            _play(drill, hand, asker, arguments.rounds)
        except (EOFError, KeyboardInterrupt):
            print()
    print(f"\n{drill.summary}")
    return NAMED
