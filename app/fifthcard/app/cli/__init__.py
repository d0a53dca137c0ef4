"""The `fifthcard` command: runs one command, and turns whatever stops it into a message and a status.

Each command has a module of its own here, which is imported only when it is run.
"""

import sys
from collections.abc import Sequence

from fifthcard.app.terminal.streams import OutputError, standard_streams

NAMED, REFUSED, UNUSABLE, INTERRUPTED = 0, 1, 2, 130
"""The exit statuses."""
_ENDED_BY_CTRL_C = ("watch", "demo", "stage")


def _run(argv: Sequence[str]) -> int:
    # Imported here, so that Ctrl-C is caught from the first moment.
    import importlib
    import logging

    from fifthcard.app.cli.arguments import build_parser
    from fifthcard.protocol import RefusedError
    from fifthcard.protocol.errors import FifthcardError

    parser = build_parser()
    arguments = parser.parse_args(argv)
    if arguments.command is None:
        parser.print_help(sys.stderr)
        return UNUSABLE
    logging.basicConfig(format="%(message)s")
    try:
        status: int = importlib.import_module(f"fifthcard.app.cli.{arguments.module}").run(arguments)
    except FifthcardError as error:
        print(f"fifthcard: {error}", file=sys.stderr)
        return REFUSED if isinstance(error, RefusedError) else UNUSABLE
    return status


def _caused_by_ctrl_c(error: BaseException | None) -> bool:
    """A compiled library that is interrupted as it loads raises an error of its own."""
    return error is not None and (
        isinstance(error, KeyboardInterrupt) or _caused_by_ctrl_c(error.__cause__ or error.__context__)
    )


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    try:
        with standard_streams():
            return _run(argv)
    except OutputError as error:
        if error.reader_has_gone:
            return 0
        print(f"fifthcard: {error}", file=sys.stderr)
        return UNUSABLE
    except BrokenPipeError:  # standard error went to the same reader
        return 0
    except BaseException as error:
        if not _caused_by_ctrl_c(error):
            raise
        return 0 if argv and argv[0] in _ENDED_BY_CTRL_C else INTERRUPTED
