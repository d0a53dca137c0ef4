"""`decode` and `encode`."""

import json
import sys
import textwrap
from argparse import Namespace
from typing import Any

from fifthcard.app.commands import NAMED, REFUSED
from fifthcard.app.commands.choices import options_for
from fifthcard.app.config.options import method_from
from fifthcard.protocol import AnyCard, Method, RefusedError, Trick, decode, encode, parse_card, parse_cards
from fifthcard.protocol.cards import listed, spelt, spoken
from fifthcard.protocol.explaining import Step, explain
from fifthcard.protocol.slips import check_row


def numbered_steps(steps: list[Step]) -> str:
    return "\n".join(
        textwrap.fill(f"{number}. {step.text}", 100, subsequent_indent="   ")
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
    arguments: Namespace, method: Method, cards: tuple[AnyCard, ...]
) -> tuple[dict[str, Any], list[Step]]:
    if arguments.command == "encode":
        trick = encode(cards, method, coin=arguments.coin)
        return _line(trick, f"Lay {listed(trick.row)}, and hide {spoken(trick.hidden)}"), explain(
            method, trick, ("assistant",)
        )
    trick = decode(cards, method)
    return _line(trick, trick.message), explain(method, trick, ("row", "magician"))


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
    method, cards = method_from(options_for(arguments)), parse_cards(" ".join(arguments.typed))
    correction = None
    steps: list[Step] = []
    try:
        if getattr(arguments, "hidden", None):
            correction = _correction(arguments, method, cards)
        line, steps = _play(arguments, method, cards)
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
        extras = {"steps": [step.text for step in steps]} if arguments.explain else {}
        print(json.dumps(line | extras | ({"correction": correction} if correction else {})))
    else:
        if arguments.explain and steps:
            print(numbered_steps(steps))
        print(line["message"], file=sys.stderr if line["refusal"] else sys.stdout)
        if correction:
            print(correction["message"])
    return REFUSED if line["refusal"] or correction else NAMED
