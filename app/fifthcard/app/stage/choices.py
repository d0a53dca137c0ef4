"""The options in force on the stage: the settings, the flags, and what its pages have chosen since."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from fifthcard.app.act.act import Act
from fifthcard.app.act.loading import shipped_act
from fifthcard.app.config.options import (
    ACT_OPTIONS,
    CAMERA_OPTIONS,
    CONVENTION_OPTIONS,
    GENERAL_OPTIONS,
    METHOD_OPTIONS,
    RULE_OPTIONS,
    Options,
    among,
    overridden,
    setup_from,
)
from fifthcard.app.config.setup import Setup
from fifthcard.app.store.acts import act_from
from fifthcard.app.store.files import StoreError
from fifthcard.app.store.json_file import RETRY_EVERY_S
from fifthcard.app.store.settings import load_settings, save_settings
from fifthcard.protocol.errors import FifthcardError


def _given(options: Options) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _convention_in(options: Options) -> Options:
    return {"convention": "standard"} | among(options, ("convention", *CONVENTION_OPTIONS))


def _rules_to_save(saved: Options, in_force: Options, changes: Options) -> Options:
    """The changes; and the rules that came as flags, if the file would not work without them."""
    to_save = overridden(saved, changes)
    for needed in ((), ("method", "cards", *METHOD_OPTIONS), RULE_OPTIONS):
        to_save |= {name: in_force.get(name) for name in needed}
        with suppress(FifthcardError):
            setup_from(_given(to_save))
            break
    altered = [name for name in RULE_OPTIONS if to_save.get(name) != saved.get(name)]
    return {name: to_save.get(name) for name in (*changes, *altered)}


class Choices:
    """Once the stage has started, a fault in a file is worth a notice, and never the show."""

    def __init__(self, flags: Options) -> None:
        self._settings = load_settings()
        self.options = overridden(self._settings.general, flags)
        """A direction or region is here only as a flag. That holds for any camera, until a page sets it."""
        self.is_blank = not (self._settings.general or self._settings.cameras or "start" in flags)
        """Whether nothing has been set up yet."""
        self._unsaved: list[tuple[Options, str | None, Sequence[str]]] = []
        self._tried_at = 0.0
        self._settings_fault = self._act_fault = ""
        try:
            self.act = act_from(self.options)
        except FifthcardError as error:
            if "act" in flags:
                raise
            self._act_fault = f"{error} Meanwhile the usual act is played."
            self.act = shipped_act(self.options.get("language", "en"))

    def is_on(self, name: str) -> bool:
        return bool(self.options.get(name))

    @property
    def own_convention(self) -> Options:
        """The last that was found, or that was no preset, so that trying a preset does not lose it."""
        has_details = among(self.options, CONVENTION_OPTIONS)
        return _convention_in(self.options) if has_details else self.options.get("own-convention", {})

    @property
    def notices(self) -> tuple[str, ...]:
        return self._settings_fault, self._act_fault, self.act.notice

    def load_setup(self, camera: str | None, twins: Sequence[str], is_live: bool) -> Setup:
        """With the direction and the region that the file now has for that camera."""
        self._catch_up()
        return setup_from(among(self._saved(camera, twins), CAMERA_OPTIONS) | self.options, is_live)

    def _saved(self, camera: str | None = None, twins: Sequence[str] = ()) -> Options:
        """What the file has, or will have once it can be written."""
        saved = self._settings.for_camera(camera, twins)
        for changes, their_camera, _ in self._unsaved:
            saved |= changes if their_camera == camera else among(changes, GENERAL_OPTIONS)
        return _given(saved)

    def choose(self, changes: Options, camera: str | None = None, twins: Sequence[str] = ()) -> None:
        """Now and for next time. None removes an option."""
        others = {name: value for name, value in self.options.items() if name not in changes}
        self.options = others | _given(among(changes, GENERAL_OPTIONS))
        self._unsaved.append((changes, camera, twins))
        self._catch_up()

    def choose_act(self, act: Act, options: Options) -> None:
        """The options are those that load it."""
        self.act, self._act_fault = act, ""
        self.choose(dict.fromkeys(ACT_OPTIONS) | dict(options))

    def choose_rules(self, changes: Options, was_found: bool) -> None:
        """A convention that they replace, or that `was_found`, is kept as the performer's own."""
        own = self.own_convention if "convention" in changes else {}
        if was_found and _convention_in(changes) != {"convention": "standard"}:  # which is never lost
            own = _convention_in(changes)
        if own and own != self.options.get("own-convention"):
            changes = {**changes, "own-convention": own}
        in_force = overridden(self.options, changes)
        setup_from(in_force)  # raises if they cannot work together
        self.choose(_rules_to_save(self._saved(), in_force, changes))
        self.options = in_force  # with the flags that were not saved

    def retry(self) -> None:
        """Called all the time, so that a choice is saved as soon as the file is mended or let go."""
        if self._settings_fault and time.perf_counter() - self._tried_at > RETRY_EVERY_S:
            self._catch_up()

    def _catch_up(self) -> None:
        self._tried_at = time.perf_counter()
        try:
            while self._unsaved:
                save_settings(*self._unsaved[0], waits=not self._settings_fault)
                del self._unsaved[0]
            self._settings, self._settings_fault = load_settings(), ""
        except StoreError as error:
            self._settings_fault = str(error)
