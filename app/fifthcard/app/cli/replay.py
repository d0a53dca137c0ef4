"""`replay`."""

import sys
from argparse import Namespace
from pathlib import Path

from fifthcard.app.act.loading import shipped_act
from fifthcard.app.cli.arguments import flags_of
from fifthcard.app.cli.outputs import check_output, write_output
from fifthcard.app.cli.statuses import NAMED
from fifthcard.app.config.setup import SetupError
from fifthcard.app.recording.playback import Playback
from fifthcard.app.scoring.replay_page import ReplayPage
from fifthcard.app.scoring.videos import with_progress
from fifthcard.app.store.labels import label_for
from fifthcard.app.terminal.screen import print_json
from fifthcard.app.words.events import worded
from fifthcard.vision.sources.frames import SourceError


def _write_page(playback: Playback, name: str, path: Path, force: bool) -> None:
    check_output(path, force)
    page, notes = ReplayPage(), list[str]()
    try:
        for turn in with_progress(playback, name):
            page.add(turn)
        notes += filter(None, [playback.difference])
    except SourceError as error:
        if page.is_empty:
            raise
        notes.append(str(error))
    write_output(path, page.html(name, notes, playback.setup.is_one_by_one), force)
    print(*notes, f"Open {path} in a browser, to step through it.", sep="\n", file=sys.stderr)


def run(arguments: Namespace) -> int:
    video: Path = arguments.video
    if video.is_dir() or video.suffix.lower() == ".zip":
        raise SetupError(
            f"{video} is not a video. Unpack it if it is a ZIP, and give the video that is in it."
        )
    if arguments.page and arguments.page.suffix.lower() not in (".html", ".htm"):
        raise SetupError(f"The page cannot be {arguments.page}. End its name with .html.")
    playback = Playback(video, label_for(video), flags_of(arguments))
    if not arguments.json:
        _write_page(playback, video.name, arguments.page or Path(f"{video.stem}.html"), arguments.force)
        return NAMED
    for turn in playback:
        for event in worded(turn.happened, turn.state, shipped_act()):
            print_json(event.to_json())
    if playback.difference:
        print(playback.difference, file=sys.stderr)
    return NAMED
