"""`convention`."""

import sys
from argparse import Namespace

from fifthcard.app.cli import NAMED, REFUSED
from fifthcard.app.cli.drills import ask
from fifthcard.app.config.options import CONVENTION_OPTIONS, options_of
from fifthcard.app.store.files import settings_path
from fifthcard.app.store.settings import load_settings, save_settings
from fifthcard.protocol import CardError, parse_cards
from fifthcard.protocol.cards import listed
from fifthcard.protocol.convention import STANDARD
from fifthcard.protocol.identifying import ConventionFinder


def _ask_row(finder: ConventionFinder) -> None:
    while True:
        try:
            return finder.lay(parse_cards(ask("Your row: ")))
        except CardError as error:
            print(error, file=sys.stderr)


def run(arguments: Namespace) -> int:
    load_settings()  # a broken file is named now, not after the last hand
    finder = ConventionFinder(arguments.seed)
    print("Lay each hand as you always do: hide one card, and type the other four in order.", file=sys.stderr)
    try:
        while hand := finder.next_hand():
            print(f"\n{finder.progress}", end="", file=sys.stderr, flush=True)
            print(f"\nHand: {listed(hand)}")
            _ask_row(finder)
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
