"""`crib`, `puzzles`, `poster` and `deck`."""

from argparse import Namespace

from fifthcard.app.cli.arguments import flags_of
from fifthcard.app.cli.choices import options_for
from fifthcard.app.cli.outputs import write_output
from fifthcard.app.cli.statuses import NAMED
from fifthcard.app.config.options import setup_from
from fifthcard.app.config.setup import SetupError
from fifthcard.app.printing.deck import deck_pdf
from fifthcard.app.printing.sheets import SHEETS, puzzles_pdf
from fifthcard.app.store.acts import act_from

FULL_DECK = 124


def run(arguments: Namespace) -> int:
    if arguments.file.suffix.lower() != ".pdf":
        raise SetupError(f"{arguments.file} does not end in .pdf. Name a PDF file, or leave the name out.")
    options = options_for(arguments)
    if arguments.command == "deck":
        first = options.get("number-from", 0)
        pdf = deck_pdf(range(first, first + flags_of(arguments).get("deck", FULL_DECK)), arguments.paper)
    elif arguments.command == "puzzles":
        pdf = puzzles_pdf(setup_from(options), arguments.paper, arguments.seed)
    else:
        pdf = SHEETS[arguments.command](setup_from(options), act_from(options), arguments.paper)
    write_output(arguments.file, pdf, arguments.force)
    print(arguments.file)
    return NAMED
