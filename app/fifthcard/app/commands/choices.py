"""What the flags and the saved settings add up to."""

from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from fifthcard.app.commands.arguments import flags_of
from fifthcard.app.config.options import overridden
from fifthcard.app.config.settings import Settings, load_settings


def options_for(arguments: Namespace, camera: str | None = None, twins: Sequence[str] = ()) -> dict[str, Any]:
    settings = Settings() if arguments.command == "demo" else load_settings()
    # Nobody has said which way round a new camera is. A file is read as its maker saw it.
    return ({"start": "auto"} if camera else {}) | overridden(
        settings.for_camera(camera, twins), flags_of(arguments)
    )
