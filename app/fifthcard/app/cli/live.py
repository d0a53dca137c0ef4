"""What the commands that use a camera share."""

from argparse import Namespace

from fifthcard.app.act.act import Act
from fifthcard.app.cli.choices import options_for
from fifthcard.app.config.options import setup_from
from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.readers import reader_for
from fifthcard.app.store.acts import act_from
from fifthcard.vision.sources.opening import Source, open_source


def open_for(arguments: Namespace, named: str | None, realtime: bool = False) -> tuple[Source, Setup, Act]:
    """The source that was named, or else the saved camera, and the set-up and act that go with it."""
    options = options_for(arguments)
    # Bad choices are refused, and models loaded, before a camera is waited for.
    act = act_from(options)
    reader_for(setup_from(options).cards)
    source = open_source(named or options.get("camera") or options.get("terminal-camera"), realtime)
    options = options_for(arguments, source.camera, source.twins)
    return source, setup_from(options, is_live=bool(source.camera)), act
