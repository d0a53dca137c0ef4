"""The options in force on the stage: those that it began with, and what its pages have chosen since."""

from collections.abc import Callable, Sequence

from fifthcard.app.config.options import CAMERA_OPTIONS, LIVE_DEFAULTS, Options
from fifthcard.app.config.saving import save_settings
from fifthcard.app.config.settings import SettingsError, load_settings
from fifthcard.app.config.setup import CueChoice, Setup

OptionsFor = Callable[[str | None, Sequence[str]], Options]
"""Gives the settings and flags for a camera's name and those of its twins."""


class Choices:
    def __init__(self, options_for: OptionsFor) -> None:
        self._options_for = options_for
        self.options = dict(options_for(None, ()))
        self.notice = ""
        self.has_saved_no_cue = load_settings().general.get("cue") is False
        """An earlier set-up saved that without asking."""

    def cue_for(self, is_live: bool) -> CueChoice:
        cue: CueChoice = {"cue": is_live and LIVE_DEFAULTS["cue"], **self.options}["cue"]
        return cue

    def of_camera(self, camera: str | None, twins: Sequence[str], is_live: bool) -> Setup:
        """Only its start and region mean anything."""
        options = {**(LIVE_DEFAULTS if is_live else {}), **self._options_for(camera, twins)}
        return Setup(**{name: options[name] for name in CAMERA_OPTIONS if name in options})

    def save(self, changes: Options, camera: str | None = None, twins: Sequence[str] = ()) -> None:
        """None removes an option. A file that cannot be written is worth a notice, not the show."""
        self.options = {
            name: value for name, value in {**self.options, **changes}.items() if value is not None
        }
        try:
            save_settings(changes, camera, twins)
            self.notice = ""
        except SettingsError as error:
            self.notice = str(error)
