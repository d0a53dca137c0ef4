"""Holds all that the pages are drawn from, and gives frames to the mode that is on."""

import time
from collections.abc import Callable
from dataclasses import replace
from queue import SimpleQueue
from typing import Any, Protocol, TypeAlias

from fifthcard.app.act.act import Act
from fifthcard.app.check.conditions import Conditions
from fifthcard.app.check.flow import Check
from fifthcard.app.config.options import CAMERA_OPTIONS, Options
from fifthcard.app.config.setup import Setup, SetupError
from fifthcard.app.recording.recorder import Recorder
from fifthcard.app.show.commands import Adjust, Command, Key, SetStart
from fifthcard.app.show.state import ShowState
from fifthcard.app.speech.performer import Speech
from fifthcard.app.stage.cameras.feed import Feed
from fifthcard.app.stage.cameras.table_camera import TableCamera
from fifthcard.app.stage.choices import Choices
from fifthcard.app.stage.messages import View
from fifthcard.app.stage.modes import Backstage, Demo, Mode, Performance
from fifthcard.app.stage.presenter import Presenter
from fifthcard.app.store.bookmark import Bookmark, BookmarkFile, ModeName, SetUpStep
from fifthcard.app.words.events import Event
from fifthcard.protocol.errors import FifthcardError
from fifthcard.vision.geometry import Image

REFRESH_S = 0.1
ABANDONED_S = 3.0
"""Set-up and practice end this long after their page has closed, which is time enough for a reload."""

Request: TypeAlias = Callable[[], View | None]
"""What a page has asked for. It may give a reply."""
Reply: TypeAlias = Callable[[View], None]


class Pages(Protocol):
    """No call waits for a page."""

    roles: frozenset[str]
    """Of those that are open."""
    visited: bool
    is_heard: bool
    """Whether one of them can make a sound."""

    def publish(self, stage: "Stage", events: list[Event], speech: list[Speech]) -> None: ...


class Stage:
    """Only the main thread changes it. The server's may read it, and `send` what is to be done."""

    def __init__(self, choices: Choices, feed: Feed, muted: bool, recorder: Recorder) -> None:
        self._bookmark_file = BookmarkFile()
        bookmark = self._bookmark_file.found
        self.choices, self.camera = choices, TableCamera(feed, choices, bookmark.camera)
        game = bookmark.resumed(self.camera.load_setup(), self.camera.name)
        self.performance = Performance(game, choices.act, muted or bookmark.muted, recorder)
        if self.camera.name != bookmark.camera:
            self.performance.engine.obey(SetStart(game.setup.start, is_new_camera=True))
        self.mode: Mode = self.performance
        self.is_blacked_out = bookmark.blackout
        self.has_operator = False
        self.conditions = Conditions()
        self._requests = SimpleQueue[tuple[Request, Reply | None]]()
        self._is_first_run = choices.is_blank and feed.is_live and not self.performance.tally.has_counted
        self.switch_to("performance" if bookmark.mode == "demo" else bookmark.mode)
        if self.backstage and bookmark.step:
            self.backstage.go_to(bookmark.step)

    @property
    def setup(self) -> Setup:
        """The performer's, whatever the mode."""
        return self.performance.show.setup

    @property
    def presenter(self) -> Presenter:
        """Of the only show that the audience may be told of."""
        return mode if isinstance(mode := self.mode, Demo) else self.performance

    @property
    def feed(self) -> Feed:
        return mode.feed if isinstance(mode := self.mode, Demo) else self.camera.feed

    @property
    def watching(self) -> ShowState:
        return self.mode.engine.state

    @property
    def picture_bgr(self) -> Image | None:
        return self.watching.picture_bgr if self.feed.playing else None

    @property
    def backstage(self) -> Backstage | None:
        """While there is one, the show is paused."""
        return mode if isinstance(mode := self.mode, Backstage) else None

    @property
    def check(self) -> Check | None:
        return backstage.check if (backstage := self.backstage) else None

    @property
    def holds_answers_back(self) -> bool:
        """With one screen, the audience sees the operator's page too."""
        return self.choices.is_on("one-screen") and bool(self.setup.cue)

    # The main loop.

    def send(self, request: Request, reply: Reply | None = None) -> None:
        self._requests.put((request, reply))

    def run(self, pages: Pages) -> None:
        """Until Ctrl-C."""
        published_at = 0.0
        while True:
            if self.step(pages) or time.perf_counter() - published_at >= REFRESH_S:
                self.publish(pages)
                published_at = time.perf_counter()

    def step(self, pages: Pages) -> bool:
        """One frame or gap, and the requests that came meanwhile. Returns whether anything happened."""
        self._follow_pages(pages)
        self._watch(pages.visited)
        is_news = self.presenter.has_news or not self._requests.empty()
        while not self._requests.empty():
            request, reply = self._requests.get()
            try:
                view = request()
            except FifthcardError as error:
                view = {"type": "error", "message": str(error)}
            self._follow_camera()
            if view and reply:
                reply(view)
        return is_news

    def publish(self, pages: Pages) -> None:
        self._store()  # before an answer is said, so that no restart can say it twice
        events, speech = self.performance.take_news()
        if self.presenter is not self.performance:  # programs are told nothing of the demo
            _, speech = self.presenter.take_news()
        pages.publish(self, events, [] if self.presenter.muted else speech)

    def _store(self) -> None:
        bookmark = Bookmark.of(
            self.performance.show.game,
            camera=self.camera.name,
            muted=self.performance.muted,
            blackout=self.is_blacked_out,
            mode=self.mode.name,
            step=backstage.step if (backstage := self.backstage) else None,
        )
        self._bookmark_file.note(bookmark)
        self.performance.store()
        self.choices.retry()

    def close(self) -> None:
        self.switch_to("performance")
        self.camera.feed.close()

    def _follow_pages(self, pages: Pages) -> None:
        self.has_operator = "operator" in pages.roles
        self.performance.is_heard |= pages.is_heard
        if self._is_first_run and self.has_operator and not any(self.performance.show.game.score):
            self.switch_to("set-up")
        if backstage := self.backstage:
            # With no page open there is no show to give the camera back to.
            if ("operator" if backstage.step else "practice") in pages.roles or not pages.roles:
                backstage.attended_at = self.watching.at
            elif self.watching.at - backstage.attended_at > ABANDONED_S:
                self.switch_to("performance")

    def _watch(self, visited: bool) -> None:
        item = self.feed.next_item(visited)
        self._follow_camera()
        start_before = self.check and self.check.start
        self.mode.watch(item)
        self.conditions.update(self.watching)
        if self.check and self.check.start != start_before:
            self.change_setting("start", self.check.start)
        if isinstance(self.mode, Demo) and not self.feed.playing:
            self.switch_to("performance")

    def _follow_camera(self) -> None:
        if self.camera.has_changed:
            self.camera.apply_settings(self.performance.engine)
            self._start_afresh()

    def _start_afresh(self) -> None:
        self.conditions.forget()
        if self.backstage:
            self.backstage.start_afresh()

    # What the pages ask for.

    def switch_to(self, name: ModeName) -> None:
        if name == (leaving := self.mode).name:
            return
        if isinstance(leaving, Demo):
            leaving.feed.close()
        self.conditions.forget()
        if name == "practice":
            self.performance.press(Key.NEW_ROUND)
        if name in ("set-up", "practice"):
            self.mode = Backstage(name, self.performance, self.conditions)
        else:
            self.mode = Demo(self.performance) if name == "demo" else self.performance
        self.performance.give_way(leaving)
        self._is_first_run = False

    def go_to(self, step: SetUpStep) -> None:
        self.switch_to("set-up")
        if step == "cards":
            self.performance.press(Key.NEW_ROUND)
        if self.backstage:
            self.backstage.go_to(step)

    def unpaused(self) -> Presenter:
        if self.backstage:
            activity = "the set-up" if self.backstage.step else "practice with real cards"
            raise SetupError(f"The show is paused for {activity}. Press Esc to go back to it.")
        return self.presenter

    def press(self, key: Command) -> None:
        before = self.performance.show.direction.given
        self.unpaused().press(key)
        if (start := self.performance.show.direction.given) != before:
            self._save({"start": start})

    def change_setting(self, name: str, value: Any) -> None:
        """One that the show goes by, now and next time."""
        if name in CAMERA_OPTIONS and self.camera.feed.is_live and self.camera.feed.camera_name is None:
            raise SetupError(
                "Choose a camera first: each has its own direction and its own part of the picture."
            )
        change = SetStart(value) if name == "start" else Adjust(**{name.replace("-", "_"): value})
        self.performance.engine.obey(change)
        self._save({name: value})

    def _save(self, changes: Options) -> None:
        self.choices.choose(changes, self.camera.name, self.camera.feed.twins)

    def choose_act(self, act: Act, options: Options) -> None:
        self.choices.choose_act(act, options)
        self.performance.act = self.presenter.act = act

    def choose_rules(self, changes: Options, was_found: bool = False) -> None:
        """It ends the round. A convention `was_found` if the assistant has just been seen to use it."""
        self.choices.choose_rules(changes, was_found)
        setup = replace(self.camera.load_setup(), start=self.setup.start, region=self.setup.region)
        if setup != self.setup:
            self.performance.change_rules(setup)
            self._start_afresh()
