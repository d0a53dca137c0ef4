"""What the commands that use a camera share."""

from argparse import Namespace

from fifthcard.app.commands.choices import options_for
from fifthcard.app.config.options import setup_from
from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.readers import reader_for
from fifthcard.vision.sources.opening import Source, open_source


def open_for(arguments: Namespace, named: str | None, realtime: bool = False) -> tuple[Source, Setup]:
    """The source that was named, or else the saved camera, and the set-up that goes with it."""
    options = options_for(arguments)
    reader_for(
        setup_from(options).cards
    )  # bad choices are refused, and models loaded, before a camera is waited for
    source = open_source(named or options.get("camera"), realtime)
    return source, setup_from(options_for(arguments, source.camera, source.twins))
