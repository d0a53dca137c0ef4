"""`stage`."""

import sys
import threading
import webbrowser
from argparse import Namespace
from contextlib import ExitStack, closing
from functools import partial

from fifthcard.app.commands import NAMED
from fifthcard.app.commands.choices import options_for
from fifthcard.app.commands.live import open_for
from fifthcard.app.show.recording import Recorder
from fifthcard.app.stage.director import Director
from fifthcard.app.stage.feed import Feed
from fifthcard.app.stage.server import serving
from fifthcard.vision.sources.frames import SourceError


def run(arguments: Namespace) -> int:
    with ExitStack() as stack:
        recorder = stack.enter_context(Recorder(arguments.save)) if arguments.save else None
        source, problem = None, ""
        try:
            source = open_for(arguments, arguments.source, realtime=True)[0]
        except SourceError as error:
            if arguments.source:
                raise
            problem = str(error)  # the page offers the other cameras, and the demo
        director = Director(partial(options_for, arguments), Feed(source, problem), arguments.mute, recorder)
        stack.enter_context(closing(director))
        address, pages = stack.enter_context(serving(director, arguments.port))
        print(address, flush=True)
        print(
            f"That is the audience's page. Yours is {address}operator. Ctrl-C ends the show.", file=sys.stderr
        )
        if not arguments.no_browser:
            # A browser that runs in the terminal would otherwise hold the show up.
            threading.Thread(target=webbrowser.open, args=(address + "operator",), daemon=True).start()
        director.run(pages)
    return NAMED
