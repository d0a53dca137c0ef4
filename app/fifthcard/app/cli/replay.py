"""`replay`."""

import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from fifthcard.app.cli import NAMED, UNUSABLE
from fifthcard.app.cli.arguments import flags_of
from fifthcard.app.cli.outputs import check_output, write_output
from fifthcard.app.config.options import overridden
from fifthcard.app.config.setup import SetupError
from fifthcard.app.recording.playback import Playback
from fifthcard.app.scoring.replay_page import replay_page
from fifthcard.app.store.labels import Label, label_for
from fifthcard.app.terminal.screen import print_json
from fifthcard.vision.sources.frames import SourceError


def run(arguments: Namespace) -> int:
    video: Path = arguments.video
    if video.is_dir():
        raise SetupError(f"{video} is a folder. Give one of the videos in it.")
    if video.suffix.lower() == ".zip":
        raise SetupError(f"{video} is a ZIP. Unpack it, and give the video that is in it.")
    if arguments.page and arguments.page.suffix.lower() not in (".html", ".htm"):
        raise SetupError(f"The page cannot be {arguments.page}. End its name with .html.")
    label = label_for(video)
    # Here the flags win, so that a round can be tried another way.
    played = label or Label(file=video.name)
    playback = Playback(video, replace(played, options=overridden(played.options, flags_of(arguments))), {})
    if arguments.json:
        for _, events in playback.play(is_quiet=True):
            for event in events:
                print_json(event.to_json())
        if playback.fault:
            raise SourceError(playback.fault)
    else:
        path = arguments.page or Path(f"{video.stem}.html")
        check_output(path, arguments.force)
        write_output(path, replay_page(playback, video.name, label), arguments.force)
    if note := playback.fault or playback.difference:
        print(note, file=sys.stderr)
    if not arguments.json:
        print(f"Open {path} in a browser, to step through it.", file=sys.stderr)
    return UNUSABLE if playback.fault else NAMED
