"""Holds the stage's state, and gives frames to the mode that is on. All of it happens on the main thread."""

import time
from collections.abc import Callable
from dataclasses import replace
from queue import SimpleQueue
from typing import Any, Protocol, TypeAlias

from fifthcard.app.check.conditions import Conditions
from fifthcard.app.check.flow import Check
from fifthcard.app.config.options import CAMERA_OPTIONS, Options
from fifthcard.app.config.setup import SetupError
from fifthcard.app.recording.recorder import Recorder
from fifthcard.app.show.commands import Adjust, Command, Key, SetStart
from fifthcard.app.speech.patter import Speech
from fifthcard.app.stage.cameras.browser import BrowserCamera
from fifthcard.app.stage.cameras.camera import Camera
from fifthcard.app.stage.cameras.feed import Feed
from fifthcard.app.stage.choices import Choices
from fifthcard.app.stage.messages import View
from fifthcard.app.stage.modes import Backstage, Demo, Mode, ModeError, Performance, Practice, SetUp
from fifthcard.app.stage.presenter import Presenter
from fifthcard.app.stage.state import SetUpStep, StageState
from fifthcard.app.store.bookmark import Bookmark, BookmarkFile, ModeName
from fifthcard.app.words.events import Event
from fifthcard.protocol.errors import FifthcardError

REFRESH_S = 0.1
ABANDONED_S = 3.0
"""Set-up and practice end this long after their page has closed, which is time enough for a reload."""

Request: TypeAlias = Callable[[], View | None]
"""What a page has asked for. It may give a reply."""


class Pages(Protocol):
    """No call waits for a page."""

    roles: frozenset[str]
    """Of those that are open."""
    visited: bool

    @property
    def is_heard(self) -> bool:
        """Whether one of them can make a sound."""

    def publish(self, stage: StageState, events: list[Event], speech: list[Speech]) -> None: ...

    def reply(self, page: int, view: View) -> None: ...


class Director:
    """Only `send`, `state` and `camera.in_browser` are for other threads."""

    def __init__(self, choices: Choices, feed: Feed | BrowserCamera, muted: bool, recorder: Recorder) -> None:
        self._bookmark_file = BookmarkFile()
        bookmark = self._bookmark_file.found
        self.choices, self.camera = choices, Camera(feed, choices, bookmark.camera)
        game = bookmark.resumed(self.camera.load_setup(), self.camera.name)
        self.performance = Performance(game, choices, muted or bookmark.muted, recorder)
        if self.camera.name != bookmark.camera:
            self.performance.engine.obey(SetStart(game.setup.start, is_new_camera=True))
        self.mode: Mode = self.performance
        self.is_blacked_out, self._has_operator = bookmark.blackout, False
        self._conditions, self._requests = Conditions(), SimpleQueue[tuple[int, Request]]()
        self._is_first_run = choices.is_blank and feed.is_live and not self.performance.tally.has_counted
        self.switch_to("performance" if bookmark.mode == "demo" else bookmark.mode)
        self.state = self._frozen()

    @property
    def presenter(self) -> Presenter:
        if isinstance(self.mode, Backstage):
            raise ModeError(f"The show is paused for {self.mode.activity}. Press Esc to go back to it.")
        return self.mode

    @property
    def check(self) -> Check | None:
        return self.mode.check if isinstance(self.mode, SetUp) else None

    def send(self, page: int, request: Request) -> None:
        self._requests.put((page, request))

    def run(self, pages: Pages) -> None:
        """Until Ctrl-C."""
        published_at = 0.0
        while True:
            is_news = self.step(pages)
            if is_news or time.perf_counter() - published_at >= REFRESH_S:
                self.publish(pages)
                published_at = time.perf_counter()

    def step(self, pages: Pages) -> bool:
        """One frame or gap, and the requests that came meanwhile. Returns whether anything happened."""
        self._follow_pages(pages)
        is_news = self._watch(pages.visited) or not self._requests.empty()
        while not self._requests.empty():
            page, request = self._requests.get()
            try:
                reply = request()
            except FifthcardError as error:
                reply = {"type": "error", "message": str(error)}
            self._follow_camera()
            if reply:
                pages.reply(page, reply)
        return is_news

    def publish(self, pages: Pages) -> None:
        performance, shown = self.performance, self._shown
        game, muted = performance.engine.state.game, performance.muted
        # Before it is said, so that no restart can say it twice.
        self._bookmark_file.note(
            Bookmark.of(game, self.camera.name, muted, self.is_blacked_out, self.mode.name)
        )
        performance.store()
        self.choices.retry()
        self.state, speech = self._frozen(), shown.patter.take_speech()
        events, performance.events = performance.events, []
        pages.publish(self.state, events, [] if shown.muted else speech)

    def close(self) -> None:
        self.switch_to("performance")
        self.camera.feed.close()

    @property
    def _shown(self) -> Presenter:
        return self.mode if isinstance(self.mode, Demo) else self.performance

    @property
    def _feed(self) -> Feed | BrowserCamera:
        return self.mode.feed if isinstance(self.mode, Demo) else self.camera.feed

    def _frozen(self) -> StageState:
        mode, performance, choices, own = self.mode, self.performance, self.choices, self.camera.feed
        show, recorder = performance.engine.state, performance.recorder.state
        notices = *choices.notices, performance.tally.notice, performance.memory.notice, recorder.notice
        return StageState(
            mode=mode.name,
            performance=show,
            watching=mode.engine.state,
            step=mode.step if isinstance(mode, SetUp) else None,
            check=self.check.state if self.check else None,
            act=choices.act,
            presentation=self._shown.presentation,
            is_blacked_out=self.is_blacked_out,
            one_screen=choices.options.get("one-screen", False),
            keeps_secret=choices.options.get("secret", False),
            has_operator=self._has_operator,
            prepared=show.direction.is_known or show.setup.one_by_one or not own.is_live,
            playing=self._feed.playing,
            camera=own.camera,
            browser_cameras=own.names if isinstance(own, BrowserCamera) else None,
            webcams=self.camera.webcams,
            problem=self._feed.problem,
            notices=tuple(filter(None, notices)),
            has_own_convention=bool(choices.own_convention),
            warnings=tuple(self._conditions.warnings.values()) if self._feed.camera else (),
            remembered=performance.memory.known,
            recorder=recorder,
            tally=performance.tally.score,
        )

    # Modes.

    def switch_to(self, name: ModeName) -> None:
        if name == self.mode.name:
            return
        if isinstance(leaving := self.mode, Demo):
            leaving.feed.close()
        self._conditions.forget()
        match name:
            case "performance":
                self.mode = self.performance
            case "demo":
                self.mode = Demo(self.performance, self.choices)
            case "set-up":
                self.mode = SetUp(self.performance, self._conditions)
            case "practice":
                self.performance.press(Key.NEW_ROUND)
                self.mode = Practice(self.performance, self._conditions)
        self.performance.give_way(leaving)
        self._is_first_run = False

    def go_to(self, step: SetUpStep) -> None:
        self.switch_to("set-up")
        if step == "cards":
            self.performance.press(Key.NEW_ROUND)
        if isinstance(self.mode, SetUp):
            self.mode.go_to(step)

    def _follow_pages(self, pages: Pages) -> None:
        self._has_operator = "operator" in pages.roles
        if pages.is_heard:
            self.performance.patter.wake()
        if self._is_first_run and self._has_operator and not any(self.performance.engine.state.game.score):
            self.switch_to("set-up")
        if isinstance(mode := self.mode, Backstage):
            # With no page open there is no show to give the camera back to.
            if mode.page in pages.roles or not pages.roles:
                mode.attended_at = mode.engine.state.at
            elif mode.engine.state.at - mode.attended_at > ABANDONED_S:
                self.switch_to("performance")

    def _watch(self, visited: bool) -> bool:
        mode, item = self.mode, self._feed.next_item(visited)
        self._follow_camera()
        found = self.check and self.check.start
        is_news = mode.watch(item)
        self._conditions.update(mode.engine.state)
        if self.check and self.check.start != found:
            self.change_setting("start", self.check.start)
        if isinstance(mode, Demo) and not mode.feed.playing:
            self.switch_to("performance")
        return is_news

    def _follow_camera(self) -> None:
        if self.camera.has_changed:
            self.camera.introduce_to(self.performance.engine)
            self._start_afresh()

    def _start_afresh(self) -> None:
        self._conditions.forget()
        if isinstance(self.mode, Backstage):
            self.mode.start_afresh()

    # Choices.

    def press(self, key: Command) -> None:
        before = self.performance.engine.state.direction.given
        self.presenter.press(key)
        if (start := self.performance.engine.state.direction.given) != before:
            self.camera.save({"start": start})

    def change_setting(self, name: str, value: Any) -> None:
        """Now, and for next time."""
        if name in CAMERA_OPTIONS and self.camera.feed.is_live and self.camera.feed.camera is None:
            raise SetupError(
                "Choose a camera first: each has its own direction and its own part of the picture."
            )
        if name not in ("one-screen", "secret"):
            change = SetStart(value) if name == "start" else Adjust(**{name.replace("-", "_"): value})
            self.performance.engine.obey(change)
        (self.camera.save if name in CAMERA_OPTIONS else self.choices.choose)({name: value})

    def choose_rules(self, changes: Options, was_found: bool = False) -> None:
        """It ends the round. A convention `was_found` if the assistant has just been seen to use it."""
        self.choices.choose_rules(changes, was_found)
        before = self.performance.engine.state.setup
        setup = replace(self.camera.load_setup(), start=before.start, region=before.region)
        if setup != before:
            self.performance.change_rules(setup)
            self._start_afresh()
