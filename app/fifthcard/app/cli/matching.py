"""`decode` and `encode` by the matching method, which hides several cards."""

import json
import sys
from argparse import Namespace

from fifthcard.app.cli.statuses import NAMED, REFUSED
from fifthcard.app.config.options import Options
from fifthcard.app.store.acts import act_from
from fifthcard.protocol import AnyCard, RefusedError, RulesError, parse_cards
from fifthcard.protocol.cards import listed, sentence, spelt
from fifthcard.protocol.matching import Matching
from fifthcard.protocol.teaching.steps import Named

WHY_NO_STEPS = "This method is a table and not a rule: each hand has a row of its own, which is looked up."


def play_by_matching(arguments: Namespace, options: Options) -> int:
    if arguments.coin or getattr(arguments, "hidden", None):
        raise RulesError("The matching method takes neither --coin nor --hidden. Leave them out.")
    cards, hide, act = parse_cards(" ".join(arguments.typed)), arguments.hide or 1, act_from(options)
    is_hand = arguments.command == "encode"
    size = options.get("hand-size", len(cards) + (0 if is_hand else hide))
    matching = Matching(size, hide, options.get("deck"), options.get("number-from", 0))
    row: list[AnyCard] = [] if is_hand else list(cards)
    hidden, refusal = None, None
    try:
        laid, hidden = matching.encode(cards) if is_hand else (row, matching.decode(cards))
        row, names = list(laid), tuple(map(Named, hidden))
        message = (
            act.say("swapped.advice", row=listed(row), card=names) if is_hand else sentence(act.word(names))
        )
    except RefusedError as refused:
        refusal, message = refused.refusal, refused.message
    steps = [WHY_NO_STEPS] if arguments.explain and not refusal else []
    if arguments.json:
        line = {
            "row": list(map(spelt, row)),
            "hidden": hidden,
            "coin": None,
            "refusal": refusal,
            "message": message,
        }
        print(json.dumps(line | ({"steps": steps} if arguments.explain else {})))
    else:
        print(*steps, message, sep="\n", file=sys.stderr if refusal else sys.stdout)
    return REFUSED if refusal else NAMED
