"""`cameras`."""

import json
from argparse import Namespace
from dataclasses import asdict

from fifthcard.app.cli import NAMED
from fifthcard.vision.sources.cameras import NO_CAMERA, list_cameras
from fifthcard.vision.sources.frames import SourceError


def run(arguments: Namespace) -> int:
    cameras = list_cameras()
    if not cameras:
        raise SourceError(NO_CAMERA)
    for camera in cameras:
        print(json.dumps(asdict(camera)) if arguments.json else f"{camera.number}: {camera.name}")
    return NAMED
