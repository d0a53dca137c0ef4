"""`decode` and `encode`."""

import json
import sys
import textwrap
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from fifthcard.app.act.act import Act
from fifthcard.app.cli import NAMED, REFUSED
from fifthcard.app.cli.choices import options_for
from fifthcard.app.config.options import MATCHING, Options, method_from
from fifthcard.app.store.acts import act_from
from fifthcard.protocol import AnyCard, Method, RefusedError, RulesError, parse_card, parse_cards
from fifthcard.protocol.cards import listed, sentence, spelt
from fifthcard.protocol.matching import Matching
from fifthcard.protocol.teaching.slips import check_row
from fifthcard.protocol.teaching.steps import Named

WHY_NO_STEPS = "This method is a table and not a rule: each hand has a row of its own, which is looked up."

Cards = tuple[AnyCard, ...]
Line = dict[str, Any]
"""Of `--json`."""


def as_a_list(steps: Iterable[str]) -> str:
    lines = (f"{number}. {words}" for number, words in enumerate(steps, 1))
    return "\n".join(textwrap.fill(line, 100, subsequent_indent="   ") for line in lines)


def _by_rule(arguments: Namespace, method: Method, act: Act, cards: Cards) -> Line:
    if arguments.command == "decode":
        trick = method.decode(cards)
        message, steps = act.answer(trick), method.naming(trick)
    elif method.sends_coin and arguments.coin is None:
        raise RulesError(f"The {method.name} method also sends a coin: give it with --coin H or --coin T.")
    else:
        trick = method.legal_tricks(cards, arguments.coin)[0]
        message, steps = act.advice(replace(trick, coin=None)), method.laying(trick)  # its side was given
    return {**trick.to_json(), "message": message, "steps": [act.word(step.text) for step in steps]}


def _by_matching(arguments: Namespace, options: Options, act: Act, cards: Cards) -> Line:
    """That method can hide several cards."""
    if arguments.coin or getattr(arguments, "hidden", None):
        raise RulesError("The matching method takes neither --coin nor --hidden. Leave them out.")
    is_hand, hide = arguments.command == "encode", arguments.hide or 1
    size = options.get("hand-size", len(cards) + (0 if is_hand else hide))
    matching = Matching(size, hide, options.get("deck"), options.get("number-from", 0))
    row, hidden = matching.encode(cards) if is_hand else (cards, matching.decode(cards))
    names = tuple(map(Named, hidden))
    message = act.say("swapped.advice", row=listed(row), card=names) if is_hand else sentence(act.word(names))
    return {"row": [*map(spelt, row)], "hidden": hidden, "message": message, "steps": [WHY_NO_STEPS]}


def _correction(arguments: Namespace, method: Method, row: Cards) -> Line:
    hidden = getattr(arguments, "hidden", None)
    if not (hidden and (correction := check_row(method, row, parse_card(hidden), arguments.coin))):
        return {}
    repaired = {name: value for name, value in correction.repaired.to_json().items() if name != "coin"}
    return {"correction": {"slips": correction.slips, "message": correction.message, **repaired}}


def run(arguments: Namespace) -> int:
    options = options_for(arguments)
    act, cards = act_from(options), parse_cards(" ".join(arguments.typed))
    row = [*map(spelt, cards)] if arguments.command == "decode" else []
    line: Line = {"row": row, "hidden": None, "coin": None, "refusal": None, "message": "", "steps": []}
    try:
        if options.get("method") == MATCHING:
            line |= _by_matching(arguments, options, act, cards)
        elif arguments.hide not in (None, 1):
            raise RulesError(
                "Only --method matching hides more than one card. Add that, or leave --hide out."
            )
        else:
            line |= _correction(arguments, method := method_from(options), cards)
            line |= _by_rule(arguments, method, act, cards)
    except RefusedError as refused:
        line |= {"refusal": refused.refusal, "message": refused.message}
    if not arguments.explain:
        del line["steps"]

    if arguments.json:
        print(json.dumps(line))
    else:
        if steps := line.get("steps"):
            print(as_a_list(steps))
        print(line["message"], file=sys.stderr if line["refusal"] else sys.stdout)
        if "correction" in line:
            print(line["correction"]["message"])
    return REFUSED if line["refusal"] or "correction" in line else NAMED
