"""Runs the show behind the pages. All of it happens on the main thread, between frames."""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from itertools import count
from typing import Any, Protocol

from fifthcard.app.config.options import CAMERA_OPTIONS, Options, setup_from
from fifthcard.app.config.settings import save_settings, settings_path
from fifthcard.app.show import DEMO_CLIP
from fifthcard.app.show.conditions import Conditions
from fifthcard.app.show.engine import Engine
from fifthcard.app.show.events import Event
from fifthcard.app.show.recording import Recorder
from fifthcard.app.show.rounds import Rounds
from fifthcard.app.speech.lines import clips_for
from fifthcard.app.stage.audience import Audience, View
from fifthcard.app.stage.guided_check import GuidedCheck
from fifthcard.app.stage.operator import round_view
from fifthcard.app.stage.tally import Tally
from fifthcard.protocol.errors import FifthcardError
from fifthcard.vision.sources.frames import Frames, Gap
from fifthcard.vision.sources.opening import Source, open_source

REFRESH_S = 0.1


class Pages(Protocol):
    """Neither call waits for a page."""

    def publish(self, views: dict[str, View]) -> None: ...

    def say(self, clips: list[str], after_a_beat: bool) -> None: ...


def _waiting() -> Frames:
    for tick in count():
        yield Gap(tick * REFRESH_S)
        time.sleep(REFRESH_S)


class Director:
    def __init__(
        self, options_for: Callable[[str | None], Options], muted: bool, recorder: Recorder | None
    ) -> None:
        """`options_for` gives the settings and flags for a camera's name."""
        self._options_for, self._recorder = options_for, recorder
        options = options_for(None)
        self.engine, self.audience = Engine(setup_from(options)), Audience()
        self.muted, self.one_screen, self._prepared = (
            muted,
            options.get("one-screen", False),
            "cue" in options,
        )
        self.check: GuidedCheck | None = None
        self.camera: str | None = None
        self._conditions = Conditions()
        self._days_tally = self._tally = Tally(settings_path().with_suffix(".tally.json"))
        self._source: Source | None = None
        self._wanted: str | None = None
        self._playing = self._problem = ""
        self._speech: list[tuple[list[str], bool]] = []
        self._refreshed_at = 0.0

    def use(self, source: Source, is_demo: bool = False) -> None:
        self._source, self.camera, self._problem = source, source.camera, ""
        self._playing = source.camera or ("the demo clip" if is_demo else "a video file")
        self._tally, self._conditions = Tally(None) if is_demo else self._days_tally, Conditions()
        # The demo's rows are laid in the standard way, whatever the performer uses.
        options = {} if is_demo else self._options_for(source.camera)
        rounds = self.engine.rounds
        self.engine.rounds = Rounds(
            replace(setup_from(options), cue=rounds.setup.cue, hints=rounds.setup.hints)
        )
        self.audience.note(Event("clear", self.engine.at), None, quietly=True)

    def lack_source(self, problem: str) -> None:
        self._source, self.camera, self._playing, self._problem = None, None, "", problem
        self.engine.frame = None
        self.engine.rounds.lose_camera(problem, self.engine.at)

    def switch_to(self, source: str) -> None:
        self._wanted = source

    def remember(self, changes: dict[str, Any]) -> list[Event]:
        """Change the set-up now, and for next time."""
        self.one_screen = changes.get("one-screen", self.one_screen)
        self._prepared |= "cue" in changes
        rounds = self.engine.rounds
        live = {name: value for name, value in changes.items() if name in ("cue", "hints", *CAMERA_OPTIONS)}
        self._pass_on(rounds.change(replace(rounds.setup, **live), self.engine.at))
        if self.camera or not set(changes) <= set(CAMERA_OPTIONS):
            save_settings(changes, self.camera)
        return []

    def say(self, clips: list[str], after_a_beat: bool = False) -> None:
        if clips and not self.muted:
            self._speech.append((clips, after_a_beat))

    def run(self, pages: Pages, audience_arrived: Callable[[], bool]) -> None:
        """Until Ctrl-C. A video waits for the first page, so that its beginning is seen."""
        while not (self.camera or audience_arrived()):
            self._refresh(pages)
            time.sleep(REFRESH_S)
        while True:
            try:
                if self._wanted is not None:
                    self._open(self._wanted)
                self._play(self._source.frames if self._source else _waiting(), pages)
            except FifthcardError as error:
                self.lack_source(str(error))

    def _open(self, wanted: str) -> None:
        self._wanted = None
        self.use(open_source(wanted, realtime=True), is_demo=wanted == str(DEMO_CLIP))
        if self.camera:
            self.engine.commands.put(lambda *_: self._guarded(lambda: self.remember({"camera": wanted})))

    def _guarded(self, action: Callable[[], list[Event]]) -> list[Event]:
        """A settings file that cannot be written is worth a notice, not the show."""
        try:
            return action()
        except FifthcardError as error:
            self._problem = str(error)
            return []

    def _play(self, frames: Frames, pages: Pages) -> None:
        with closing(self.engine.run(frames)) as steps:
            for events in steps:
                self._pass_on(events)
                self._conditions.update(self.engine)
                if self.check and (start := self.check.follow(self.engine, self._conditions)):
                    self._guarded(lambda: self.remember({"start": start}))
                if events or self._speech or time.monotonic() - self._refreshed_at >= REFRESH_S:
                    self._refresh(pages)
                if self._wanted is not None:
                    return
        self.lack_source(f"That was the end of {self._playing}.")

    def _pass_on(self, events: list[Event]) -> None:
        for event in [] if self.check else events:
            resumed = self._tally.resumes(event)
            self.audience.note(event, self.engine.watched_bgr, quietly=resumed)
            self._tally.note(event)
            if not resumed:
                self.say(clips_for(event), after_a_beat=event.event == "announce")
            if self._recorder:
                self._recorder.note(event, self.engine)

    def _refresh(self, pages: Pages) -> None:
        rounds = self.engine.rounds
        self.audience.follow(rounds)
        shared = {"muted": self.muted, "one_screen": self.one_screen}
        audience = self.audience.view(rounds, paused=self.check is not None)
        operator = round_view(self.engine, self.one_screen) | {
            "playing": self._playing,
            "camera": self.camera,
            "problem": self._problem,
            "prepared": self._prepared,
            "warnings": list(self._conditions.warnings.values()),
            "tally": self._tally.counts,
            "check": self.check.view(self._conditions) if self.check else None,
            "panel": self.audience.panel,
        }
        pages.publish({"audience": audience | shared, "operator": operator | shared})
        for clips, after_a_beat in self._speech:
            pages.say(clips, after_a_beat)
        self._speech, self._refreshed_at = [], time.monotonic()
