"""`decode` and `encode`."""

import json
import sys
import textwrap
from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from fifthcard.app.act.act import Act
from fifthcard.app.cli.choices import options_for
from fifthcard.app.cli.matching import play_by_matching
from fifthcard.app.cli.statuses import NAMED, REFUSED
from fifthcard.app.config.options import MATCHING, method_from
from fifthcard.app.store.acts import act_from
from fifthcard.protocol import (
    AnyCard,
    Method,
    RefusedError,
    RulesError,
    Trick,
    decode,
    encode,
    parse_card,
    parse_cards,
)
from fifthcard.protocol.cards import spelt
from fifthcard.protocol.teaching.explaining import Step, explain
from fifthcard.protocol.teaching.slips import check_row


def numbered_steps(steps: Sequence[Step], act: Act) -> str:
    return "\n".join(
        textwrap.fill(f"{number}. {act.word(step.text)}", 100, subsequent_indent="   ")
        for number, step in enumerate(steps, 1)
    )


def _line(trick: Trick, message: str) -> dict[str, Any]:
    return {
        "row": list(map(spelt, trick.row)),
        "hidden": spelt(trick.hidden),
        "coin": trick.coin,
        "refusal": None,
        "message": message,
    }


def _play(
    arguments: Namespace, method: Method, act: Act, cards: tuple[AnyCard, ...]
) -> tuple[dict[str, Any], list[Step]]:
    if arguments.command == "encode":
        if method.sends_coin and arguments.coin is None:
            raise RulesError(
                f"The {method.name} method also sends a coin: give it with --coin H or --coin T."
            )
        trick = encode(cards, method, coin=arguments.coin)
        return _line(trick, act.advice(trick)), method.laying(trick)
    trick = decode(cards, method)
    return _line(trick, act.answer(trick)), explain(method, trick, ("row", "magician"))


def _correction(arguments: Namespace, method: Method, row: tuple[AnyCard, ...]) -> dict[str, Any] | None:
    correction = check_row(method, row, parse_card(arguments.hidden), arguments.coin)
    if correction is None:
        return None
    repaired = correction.repaired
    return {
        "slips": correction.slips,
        "message": correction.message,
        "row": list(map(spelt, repaired.row)),
        "hidden": spelt(repaired.hidden),
    }


def run(arguments: Namespace) -> int:
    options = options_for(arguments)
    if options.get("method") == MATCHING:
        return play_by_matching(arguments, options)
    if arguments.hide not in (None, 1):
        raise RulesError("Only --method matching hides more than one card. Add that, or leave --hide out.")
    method, act, cards = method_from(options), act_from(options), parse_cards(" ".join(arguments.typed))
    correction = None
    steps: list[Step] = []
    try:
        if getattr(arguments, "hidden", None):
            correction = _correction(arguments, method, cards)
        line, steps = _play(arguments, method, act, cards)
    except RefusedError as refused:
        row = list(map(spelt, cards)) if arguments.command == "decode" else []
        line = {
            "row": row,
            "hidden": None,
            "coin": None,
            "refusal": refused.refusal,
            "message": refused.message,
        }

    if arguments.json:
        extras = {"steps": [act.word(step.text) for step in steps]} if arguments.explain else {}
        print(json.dumps(line | extras | ({"correction": correction} if correction else {})))
    else:
        if arguments.explain and steps:
            print(numbered_steps(steps, act))
        print(line["message"], file=sys.stderr if line["refusal"] else sys.stdout)
        if correction:
            print(correction["message"])
    return REFUSED if line["refusal"] or correction else NAMED
