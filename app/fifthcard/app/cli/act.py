"""`act`."""

import sys
from argparse import Namespace

from fifthcard.app.cli import NAMED
from fifthcard.app.store.acts import copy_shipped


def run(arguments: Namespace) -> int:
    copy_shipped(arguments.language or "en", arguments.file)
    print(arguments.file)
    print(f"Change the lines that you want, and play it with --act {arguments.file}", file=sys.stderr)
    return NAMED
