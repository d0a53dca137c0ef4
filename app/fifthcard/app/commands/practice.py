"""`practise`."""

import re
import sys
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing

from fifthcard.app.act.loading import shipped_act
from fifthcard.app.coach.drill import Drill, Exercise, Mark
from fifthcard.app.commands import NAMED
from fifthcard.app.commands.choices import options_for
from fifthcard.app.commands.typed import numbered_steps
from fifthcard.app.config.options import setup_from
from fifthcard.app.config.setup import SetupError
from fifthcard.protocol import AnyCard, CardError, RefusedError, parse_cards
from fifthcard.protocol.cards import listed
from fifthcard.protocol.method import COIN_NAMES

Answer = tuple[tuple[AnyCard, ...], str | None]
Asker = Callable[[Exercise], Answer]
"""Raises `EOFError` when the user has finished."""


def ask(prompt: str) -> str:
    typed = input(prompt).strip()
    if typed.lower() in ("q", "quit", "exit"):
        raise EOFError
    return typed


def _typed_answer(drill: Drill) -> Answer:
    if drill.role == "assistant":
        return parse_cards(ask("Your row: ")), None
    typed = ask("The hidden card, then heads or tails: " if drill.method.sends_coin else "The hidden card: ")
    coin = re.search(r"(?i)[\s,]+(?:and\s+)?(h|t|heads|tails)$", typed) if drill.method.sends_coin else None
    return (parse_cards(typed[: coin.start()]), coin[1][0].upper()) if coin else (parse_cards(typed), None)


def _camera_asker(arguments: Namespace, stack: ExitStack) -> Asker:
    # Imported here, so that typed practice does not wait for the vision libraries.
    from fifthcard.app.commands.live import open_for
    from fifthcard.app.reading.verdict import row_laid
    from fifthcard.app.show.engine import Engine

    source, setup = open_for(arguments, arguments.source)
    engine = Engine(setup)
    steps = stack.enter_context(closing(engine.run(source.frames)))
    if setup.start == "auto":
        print("Lay the first card first, so that I can tell which end the row starts at.", file=sys.stderr)

    def laid(exercise: Exercise) -> Answer:
        print("Lay your row under the camera.", flush=True)
        for _ in steps:
            if row := row_laid(engine.state.read_among(frozenset(exercise.cards))):
                print(f"I see {listed(row)}.")
                return row, None
        raise EOFError

    return laid


def _play(drill: Drill, exercise: Exercise, asker: Asker) -> Mark:
    coin = (
        f", coin {COIN_NAMES[exercise.trick.coin]}"
        if exercise.trick.coin and drill.role == "assistant"
        else ""
    )
    print(f"\n{'Row' if drill.role == 'magician' else 'Hand'}: {listed(exercise.cards)}{coin}")
    while True:
        try:
            cards, side = asker(exercise)
            return drill.mark(exercise, cards, time.monotonic(), side)
        except (CardError, RefusedError) as error:
            print(error, file=sys.stderr)


def run(arguments: Namespace) -> int:
    setup = setup_from(options_for(arguments))
    if arguments.source is not None and arguments.role == "magician":
        raise SetupError(
            "The camera reads an assistant's row. Leave --camera out, or choose --role assistant."
        )
    hand = parse_cards(" ".join(arguments.hand))
    numbered = isinstance(hand[0], int) if hand else setup.cards == "numbered"
    drill = Drill(setup.method, arguments.role, numbered, arguments.seed)
    with ExitStack() as stack:
        asker = (
            (lambda _: _typed_answer(drill)) if arguments.source is None else _camera_asker(arguments, stack)
        )
        print(f"You are the {drill.role}. Type q to stop.", file=sys.stderr)
        try:
            for number in range(arguments.rounds):
                mark = _play(drill, drill.deal(time.monotonic(), () if number else hand), asker)
                print(f"{mark.message} ({mark.seconds:.1f} s, streak {drill.streak})")
                if mark.steps:
                    print(numbered_steps(mark.steps, shipped_act()))
        except (EOFError, KeyboardInterrupt):
            print()
    print(f"\n{drill.summary}")
    return NAMED
