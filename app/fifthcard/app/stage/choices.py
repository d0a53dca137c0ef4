"""The options in force on the stage: the settings, the flags, and what its pages have chosen since."""

import time
from collections.abc import Sequence
from contextlib import suppress

from fifthcard.app.act.act import Act
from fifthcard.app.act.loading import shipped_act
from fifthcard.app.config.options import (
    CAMERA_OPTIONS,
    CONVENTION_OPTIONS,
    LIVE_DEFAULTS,
    METHOD_OPTIONS,
    RULE_OPTIONS,
    Options,
    overridden,
    setup_from,
)
from fifthcard.app.config.setup import CueChoice, Setup
from fifthcard.app.store.acts import act_from
from fifthcard.app.store.files import StoreError
from fifthcard.app.store.settings import load_settings
from fifthcard.app.store.settings_editing import save_settings
from fifthcard.protocol.errors import FifthcardError

RETRY_EVERY_S = 5


def _without_blanks(options: Options) -> Options:
    return {name: value for name, value in options.items() if value is not None}


class Choices:
    """Once the stage has started, a fault in a file is worth a notice, and never the show."""

    def __init__(self, flags: Options) -> None:
        self._flags, self._settings = flags, load_settings()
        self.options: Options = overridden(self._settings.general, flags)
        self.is_blank = not (self._settings.general or self._settings.cameras or "start" in flags)
        """Whether nothing has been set up yet."""
        self.has_saved_no_cue = self._settings.general.get("cue") is False
        """An earlier set-up saved that without asking."""
        self._unsaved: list[tuple[Options, str | None, Sequence[str]]] = []
        self._tried_at = 0.0
        self._settings_fault = self._act_fault = ""

    @property
    def own_convention(self) -> Options:
        """The last that was found, or that was no preset, so that trying a preset does not lose it."""
        has_details = not self.options.keys().isdisjoint(CONVENTION_OPTIONS)
        return self._convention() if has_details else self.options.get("own-convention", {})

    def _convention(self) -> Options:
        details = {name: self.options[name] for name in CONVENTION_OPTIONS if name in self.options}
        return {"convention": self.options.get("convention", "standard"), **details}

    def keep_convention(self) -> None:
        """The one in force. The usual one is never lost."""
        if (convention := self._convention()) != {"convention": "standard"}:
            self.choose({"own-convention": convention})

    @property
    def notices(self) -> list[str]:
        return [notice for notice in (self._settings_fault, self._act_fault) if notice]

    def opening_act(self) -> Act:
        try:
            return act_from(self.options)
        except FifthcardError as error:
            if "act" in self._flags:
                raise
            self._act_fault = f"{error} Meanwhile the usual act is played."
            return shipped_act(self.options.get("language", "en"))

    def cue_for(self, is_live: bool) -> CueChoice:
        return setup_from({**LIVE_DEFAULTS, **self.options} if is_live else self.options).cue

    def of_camera(self, camera: str | None, twins: Sequence[str], is_live: bool) -> Setup:
        """Only its start and region mean anything."""
        self._catch_up()
        options = {**(LIVE_DEFAULTS if is_live else {}), **self._settings.for_camera(camera, twins)}
        for changes, their_camera, _ in self._unsaved:
            options |= changes if their_camera == camera else {}
        options |= self._flags
        return Setup(**{name: options[name] for name in CAMERA_OPTIONS if name in options})

    def choose(self, changes: Options, camera: str | None = None, twins: Sequence[str] = ()) -> None:
        """Now and for next time. None removes an option."""
        self.options = _without_blanks({**self.options, **changes})
        self._act_fault = "" if "act" in changes else self._act_fault
        self._save(changes, camera, twins)

    def choose_rules(self, changes: Options) -> Setup:
        """A rule that came as a flag is saved with them only if they cannot work without it."""
        options, saved = overridden(self.options, changes), overridden(self._settings.general, changes)
        setup = setup_from(options)
        for needed in ((), ("method", "cards", *METHOD_OPTIONS), RULE_OPTIONS):
            saved |= {name: options.get(name) for name in needed}
            with suppress(FifthcardError):
                setup_from(_without_blanks(saved))
                break
        if "convention" in changes and self.own_convention != self.options.get("own-convention", {}):
            self.keep_convention()
        self.options = overridden(self.options, changes)
        rules = {name: saved.get(name) for name in (*RULE_OPTIONS, "play", "one-by-one")}
        old = self._settings.general
        self._save({name: rule for name, rule in rules.items() if name in changes or rule != old.get(name)})
        return setup

    def _save(self, changes: Options, camera: str | None = None, twins: Sequence[str] = ()) -> None:
        self._unsaved.append((changes, camera, twins))
        self._catch_up()

    def retry(self) -> None:
        """Called all the time, so that a choice is saved as soon as the file is mended or let go."""
        if self._settings_fault and time.perf_counter() - self._tried_at > RETRY_EVERY_S:
            self._catch_up()

    def _catch_up(self) -> None:
        self._tried_at = time.perf_counter()
        try:
            while self._unsaved:
                save_settings(*self._unsaved[0])
                del self._unsaved[0]
            self._settings, self._settings_fault = load_settings(), ""
        except StoreError as error:
            self._settings_fault = str(error)
