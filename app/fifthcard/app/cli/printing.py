"""`crib`, `puzzles`, `pack`, `poster` and `deck`."""

from argparse import Namespace
from pathlib import Path

from fifthcard.app.cli import NAMED
from fifthcard.app.cli.arguments import flags_of
from fifthcard.app.cli.choices import options_for
from fifthcard.app.cli.outputs import write_output
from fifthcard.app.config.options import setup_from
from fifthcard.app.config.setup import SetupError
from fifthcard.app.printing.catalogue import SHEETS
from fifthcard.app.printing.deck import deck_pdf
from fifthcard.app.printing.page import Order
from fifthcard.app.store.acts import act_from

FULL_DECK = 124


def run(arguments: Namespace) -> int:
    name = arguments.sheet
    path = arguments.file or Path(f"fifthcard-{name}.pdf")
    if path.suffix.lower() != ".pdf":
        raise SetupError(f"{path} does not end in .pdf. Name a PDF file, or leave the name out.")
    options = options_for(arguments)
    if name == "deck":
        first = options.get("number-from", 0)
        pdf = deck_pdf(range(first, first + flags_of(arguments).get("deck", FULL_DECK)), arguments.paper)
    else:
        order = Order(setup_from(options), act_from(options), arguments.paper, getattr(arguments, "seed", 0))
        pdf = SHEETS[name](order)
    write_output(path, pdf, arguments.force)
    print(path)
    return NAMED
