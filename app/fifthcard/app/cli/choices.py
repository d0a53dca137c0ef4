"""What the flags and the saved settings add up to."""

from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from fifthcard.app.cli.arguments import flags_of
from fifthcard.app.config.options import overridden
from fifthcard.app.store.settings import load_settings


def options_for(arguments: Namespace, camera: str | None = None, twins: Sequence[str] = ()) -> dict[str, Any]:
    if arguments.command == "demo":
        return {"cue": "card"} | flags_of(arguments)
    return overridden(load_settings().for_camera(camera, twins), flags_of(arguments))
