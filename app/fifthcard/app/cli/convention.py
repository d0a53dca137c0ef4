"""`convention`."""

import sys
from argparse import Namespace

from fifthcard.app.cli.drills import ask
from fifthcard.app.cli.statuses import NAMED, REFUSED
from fifthcard.app.config.options import CONVENTION_OPTIONS, options_of
from fifthcard.app.store.files import settings_path
from fifthcard.app.store.settings import load_settings
from fifthcard.app.store.settings_editing import save_settings
from fifthcard.protocol import Card, CardError, parse_cards
from fifthcard.protocol.cards import listed
from fifthcard.protocol.convention import STANDARD
from fifthcard.protocol.identifying import ConventionFinder


def _ask_row(hand: list[Card], progress: str) -> list[Card]:
    print(f"\n{progress}", end="", file=sys.stderr, flush=True)
    print(f"\nHand: {listed(hand)}")
    while True:
        try:
            row = [card for card in parse_cards(ask("Your row: ")) if isinstance(card, Card)]
            if len(row) == len(set(row) & set(hand)) == 4:
                return row
            print(
                "Type four different cards of the hand, in the order that you would lay them.",
                file=sys.stderr,
            )
        except CardError as error:
            print(error, file=sys.stderr)


def run(arguments: Namespace) -> int:
    load_settings()  # a broken file is named now, not after the last hand
    finder = ConventionFinder(arguments.seed)
    print("Lay each hand as you always do: hide one card, and type the other four in order.", file=sys.stderr)
    try:
        while hand := finder.next_hand():
            row = _ask_row(hand, finder.progress)
            finder.lay(row, next(card for card in hand if card not in row))
    except EOFError:
        print("\nStopped. Nothing was saved.", file=sys.stderr)
        return REFUSED
    convention = finder.result()
    if convention is None:
        print(
            "\nNo convention that I know lays those hands so, and nothing was saved. If one was a slip, "
            "try again."
        )
        return REFUSED
    chosen = options_of(convention)
    print(f"\nYou use: {' '.join(f'--{name} {value}' for name, value in chosen.items())}")
    own = {} if convention == STANDARD else {"own-convention": chosen}
    save_settings(dict.fromkeys(CONVENTION_OPTIONS) | chosen | own)
    print(f"Saved in {settings_path()}.", file=sys.stderr)
    return NAMED
