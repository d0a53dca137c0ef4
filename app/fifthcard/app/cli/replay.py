"""`replay`."""

import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from fifthcard.app.act.loading import shipped_act
from fifthcard.app.cli.arguments import flags_of
from fifthcard.app.cli.outputs import check_output, write_output
from fifthcard.app.cli.statuses import NAMED, UNUSABLE
from fifthcard.app.config.options import overridden
from fifthcard.app.config.setup import SetupError
from fifthcard.app.recording.playback import Playback
from fifthcard.app.scoring.replay_page import ReplayPage
from fifthcard.app.scoring.videos import with_progress
from fifthcard.app.store.labels import Label, label_for
from fifthcard.app.terminal.screen import print_json
from fifthcard.app.words.events import worded
from fifthcard.vision.sources.frames import SourceError


def _write_page(playback: Playback, label: Label | None, arguments: Namespace) -> int:
    name, path = arguments.video.name, arguments.page or Path(f"{arguments.video.stem}.html")
    check_output(path, arguments.force)
    page, status = ReplayPage(), NAMED
    try:
        for turn in with_progress(playback, name):
            page.add(turn)
        notes = [*filter(None, [playback.difference])]
    except SourceError as error:
        if page.is_empty:
            raise
        notes, status = [str(error)], UNUSABLE
    write_output(path, page.html(name, notes, playback.setup, label), arguments.force)
    print(*notes, f"Open {path} in a browser, to step through it.", sep="\n", file=sys.stderr)
    return status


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
    if not arguments.json:
        return _write_page(playback, label, arguments)
    for turn in playback:
        for event in worded(turn.happened, turn.state, shipped_act()):
            print_json(event.to_json())
    if playback.difference:
        print(playback.difference, file=sys.stderr)
    return NAMED
