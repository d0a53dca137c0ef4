"""`stage`."""

import sys
import time
import webbrowser
from argparse import Namespace
from contextlib import ExitStack, closing
from threading import Thread

from fifthcard.app.cli import NAMED
from fifthcard.app.cli.arguments import flags_of
from fifthcard.app.config.options import Options, setup_from
from fifthcard.app.reading.readers import reader_for
from fifthcard.app.recording.recorder import Recorder
from fifthcard.app.stage.cameras.browser import BrowserCamera
from fifthcard.app.stage.cameras.feed import Feed
from fifthcard.app.stage.choices import Choices
from fifthcard.app.stage.stage import Stage
from fifthcard.app.stage.web.server import serving
from fifthcard.app.stage.web.sockets import Sockets
from fifthcard.vision.sources.frames import SourceError
from fifthcard.vision.sources.opening import open_source

RECONNECTING_S = 2.0


def _open_unless_open(pages: Sockets, address: str) -> None:
    """After a restart the old pages come back, and a new one would cover the audience's."""
    time.sleep(RECONNECTING_S)
    if not pages.visited:
        webbrowser.open(address)


def _feed(arguments: Namespace, options: Options) -> Feed:
    # Bad choices are refused, and models loaded, before any wait.
    reader_for(setup_from(options).cards)
    if arguments.source:
        return Feed(open_source(arguments.source, realtime=True))
    if "camera" not in options:
        # A browser's names are known with plain spaces, and a typed one may have others.
        return BrowserCamera(" ".join(options.get("browser-camera", "").split()) or None)
    try:
        return Feed(open_source(options["camera"], realtime=True, wait=True))
    except SourceError as error:
        return Feed(None, str(error))  # the page offers the other cameras, and the demo


def run(arguments: Namespace) -> int:
    with ExitStack() as stack:
        recorder = stack.enter_context(Recorder(arguments.save))
        choices = Choices(flags_of(arguments))
        stage = Stage(choices, _feed(arguments, choices.options), arguments.mute, recorder)
        stack.enter_context(closing(stage))
        address, pages = stack.enter_context(serving(stage, arguments.port))
        print(address, flush=True)
        yours = f"Yours, which starts the camera, is {address}operator."
        print(f"That is the audience's page. {yours} Ctrl-C ends the show.", file=sys.stderr)
        if not arguments.no_browser:
            # A browser that runs in the terminal would otherwise hold the show up.
            Thread(target=_open_unless_open, args=(pages, address + "operator"), daemon=True).start()
        stage.run(pages)
    return NAMED
