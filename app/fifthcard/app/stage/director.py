"""Gives frames and requests to the mode that is on. All of it happens on the main thread."""

import time
from dataclasses import replace
from queue import SimpleQueue
from typing import Any, Protocol

from fifthcard.app.act.act import Act
from fifthcard.app.check.conditions import Conditions
from fifthcard.app.config.options import ACT_OPTIONS, CAMERA_OPTIONS, Options, setup_from
from fifthcard.app.config.setup import SetupError
from fifthcard.app.recording.recorder import Recorder
from fifthcard.app.show import commands
from fifthcard.app.show.state import ShowState
from fifthcard.app.stage import requests
from fifthcard.app.stage.cameras.camera import Camera
from fifthcard.app.stage.cameras.feed import Feed
from fifthcard.app.stage.cameras.page_camera import PageCamera
from fifthcard.app.stage.choices import Choices
from fifthcard.app.stage.modes import Backstage, Demo, Mode, Performance, Practice, Presented, SetUp
from fifthcard.app.stage.state import StageState
from fifthcard.app.store.bookmark import Bookmark, BookmarkFile, ModeName, Round, rules_of
from fifthcard.app.words.events import Event
from fifthcard.protocol.errors import FifthcardError
from fifthcard.vision.sources.cameras import list_cameras

REFRESH_S = 0.1
ABANDONED_S = 3.0
"""Set-up and practice end this long after their page has closed, which is time enough for a reload."""


class Pages(Protocol):
    """No call waits for a page."""

    roles: frozenset[str]
    """Of those that are open."""
    visited: bool

    @property
    def is_heard(self) -> bool:
        """Whether one of them can make a sound."""

    def publish(self, stage: StageState) -> None: ...

    def say(self, clips: list[str], after_a_beat: bool) -> None: ...

    def report(self, events: list[Event]) -> None: ...

    def refuse(self, page: int, why: str) -> None: ...

    def accept_entry(self, page: int) -> None: ...


class Director:
    """Only `send`, `state` and `page_camera` are for other threads."""

    def __init__(
        self, choices: Choices, act: Act, feed: Feed | PageCamera, muted: bool, recorder: Recorder
    ) -> None:
        self._choices, self._act = choices, act
        setup = setup_from(choices.options)
        self._bookmark_file = BookmarkFile()
        bookmark = self._bookmark_file.found
        self._camera = camera = Camera(feed, choices, bookmark.camera)
        cue = choices.cue_for(feed.is_live)
        setup = replace(setup, start=camera.setup.start, region=camera.setup.region, cue=cue)
        self._performance = Performance(setup, bookmark, camera.name, muted, recorder)
        self._mode: Mode = self._performance
        self._conditions, self._attended_at = Conditions(), 0.0
        self._is_blacked_out, self._has_operator = bookmark.blackout, False
        self._webcams: tuple[str, ...] = ()
        self._requests: SimpleQueue[tuple[int, requests.Request]] = SimpleQueue()
        has_counted = self._performance.tally.has_counted
        self._is_first_run = choices.is_blank and feed.is_live and not has_counted
        self._switch_to("performance" if bookmark.mode == "demo" else bookmark.mode)
        self.state = self._frozen()

    @property
    def page_camera(self) -> PageCamera | None:
        return feed if isinstance(feed := self._camera.feed, PageCamera) else None

    def send(self, page: int, request: requests.Request) -> None:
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
        self._follow_pages(pages.roles)
        if pages.is_heard:
            self._performance.presenter.wake()
        is_news = self._watch(pages.visited) or not self._requests.empty()
        while not self._requests.empty():
            page, request = self._requests.get()
            try:
                self._grant(request)
            except FifthcardError as error:
                pages.refuse(page, str(error))
            else:
                if isinstance(request, commands.Enter):
                    pages.accept_entry(page)
        return is_news

    def publish(self, pages: Pages) -> None:
        self._store()  # before it is said, so that no restart can say it twice
        self._choices.retry()
        self.state = self._frozen()
        pages.publish(self.state)
        if events := self._performance.take_events():
            pages.report(events)
        if isinstance(self._mode, Presented):
            for clips, after_a_beat in self._mode.presenter.take_speech():
                pages.say(clips, after_a_beat)

    def close(self) -> None:
        self._switch_to("performance")
        self._camera.feed.close()

    def _store(self) -> None:
        game = self._show().game
        self._bookmark_file.note(
            Bookmark(
                rules=rules_of(game.setup),
                round=Round.of(game),
                shown=game.count.shown,
                camera=self._camera.name,
                direction=game.direction,
                muted=self._performance.presenter.state.muted,
                blackout=self._is_blacked_out,
                mode=self._mode.name,
            )
        )
        self._performance.store()

    def _show(self) -> ShowState:
        return self._performance.engine.state

    def _frozen(self) -> StageState:
        mode, show, choices, own = self._mode, self._show(), self._choices, self._camera.feed
        feed = mode.feed if isinstance(mode, Demo) else own
        return StageState(
            mode=mode.name,
            performance=show,
            watching=mode.engine.state,
            step=mode.step if isinstance(mode, SetUp) else None,
            check=mode.check.state if isinstance(mode, SetUp) and mode.check else None,
            act=self._act,
            presentation=(mode if isinstance(mode, Demo) else self._performance).presenter.state,
            is_blacked_out=self._is_blacked_out,
            one_screen=choices.options.get("one-screen", False),
            keeps_secret=choices.options.get("secret", False),
            has_operator=self._has_operator,
            prepared=show.direction.is_known or show.setup.one_by_one or not own.is_live,
            offers_cue_card=choices.has_saved_no_cue and own.is_live and not show.setup.cue,
            playing=feed.playing,
            camera=own.camera,
            page_cameras=self.page_camera.choices if self.page_camera else None,
            webcams=self._webcams,
            problem=feed.problem,
            notices=tuple(filter(None, (*choices.notices, *self._performance.notices, self._act.notice))),
            has_own_convention=bool(choices.own_convention),
            warnings=tuple(self._conditions.warnings.values()) if feed.camera else (),
            remembered=self._performance.memory.known,
            recorder=self._performance.recorder.state,
            tally=self._performance.tally.score,
        )

    # Modes.

    def _switch_to(self, name: ModeName) -> None:
        if name == self._mode.name:
            return
        if isinstance(leaving := self._mode, Demo):
            leaving.feed.close()
        match name:
            case "performance":
                self._mode = self._performance
            case "demo":
                self._mode = Demo(self._performance.presenter.state.muted, self._show().setup.build_up)
            case "set-up":
                self._mode = SetUp(self._show, self._performance.memory)
            case "practice":
                self._end_round()
                self._mode = Practice(self._show, self._performance.memory)
        self._performance.give_way(leaving)
        self._conditions, self._attended_at, self._is_first_run = Conditions(), 0.0, False

    def _end_round(self) -> None:
        self._performance.press(commands.NewRound(), self._act)

    def _follow_pages(self, roles: frozenset[str]) -> None:
        self._has_operator = "operator" in roles
        if self._is_first_run and self._has_operator:
            self._is_first_run = False
            if not any(self._show().game.score):
                self._switch_to("set-up")
        if isinstance(mode := self._mode, Backstage):
            # With no page open there is no show to give the camera back to.
            if mode.page in roles or not roles:
                self._attended_at = mode.engine.state.at
            elif mode.engine.state.at - self._attended_at > ABANDONED_S:
                self._switch_to("performance")

    def _watch(self, visited: bool) -> bool:
        mode = self._mode
        item = (mode.feed if isinstance(mode, Demo) else self._camera.feed).next_item(visited)
        self._follow_camera()
        found = self._start_found()
        is_news = mode.watch(item, self._act)
        self._conditions.update(mode.engine.state)
        if (start := self._start_found()) and start != found:
            self._remember("start", start)
        if isinstance(mode, Demo) and not mode.feed.playing:
            self._switch_to("performance")
        return is_news

    def _start_found(self) -> str | None:
        return mode.check.state.start if isinstance(mode := self._mode, SetUp) and mode.check else None

    def _follow_camera(self) -> None:
        if self._camera.has_changed:
            engine = self._performance.engine
            engine.obey(commands.Adjust(cue=self._choices.cue_for(self._camera.feed.is_live)))
            self._camera.introduce_to(engine)
            self._start_afresh()

    def _start_afresh(self) -> None:
        self._conditions = Conditions()
        if isinstance(self._mode, Backstage):
            self._mode.start_afresh()
            self._attended_at = 0.0

    # Requests.

    def _grant(self, request: requests.Request) -> None:
        match request:
            case requests.SwitchMode("performance") if self._mode is self._performance:
                self._performance.show_panel(None, self._act)
            case requests.TogglePanel() if self._choices.options.get("secret"):
                raise SetupError("H and P are off, to keep the secret. The set-up's last step turns them on.")
            case requests.SwitchMode(name):
                self._switch_to(name)
            case requests.GoToStep(step):
                self._switch_to("set-up")
                if step == "cards":
                    self._end_round()
                if isinstance(self._mode, SetUp):
                    self._mode.go_to(step)
            case requests.Forget(key):
                self._performance.memory.forget(lambda each: key in (None, each.key))
            case requests.KeepRound():
                self._performance.recorder.keep()
            case requests.SaveAll(is_on):
                self._performance.recorder.saves_all = is_on
            case requests.ToggleBlackout():
                self._is_blacked_out = not self._is_blacked_out
            case requests.ResetTally():
                self._end_round()
                self._store()
                self._performance.tally.reset()
            case requests.Remember(name, value):
                self._remember(name, value)
            case requests.ChooseRules(options, was_found):
                self._choose_rules(options)
                if was_found:
                    self._choices.keep_convention()
            case requests.ChooseOwnConvention():
                self._choose_rules(self._choices.own_convention)
            case requests.ChooseAct(act, options):
                self._act = act
                self._choices.choose(dict.fromkeys(ACT_OPTIONS) | dict(options))
            case requests.ListCameras():
                self._webcams = tuple(camera.name for camera in list_cameras())
            case requests.ChooseCamera(wanted):
                self._camera.choose(wanted)
            case requests.ChoosePageCamera(name):
                self._camera.choose_in_page(name)
            case _:
                before = self._show().direction.given
                self._mode.press(request, self._act)
                if (start := self._show().direction.given) != before:
                    self._camera.save({"start": start})
        self._follow_camera()

    def _remember(self, name: str, value: Any) -> None:
        if name in CAMERA_OPTIONS and self._camera.feed.is_live and self._camera.feed.camera is None:
            raise SetupError(
                "Choose a camera first: each has its own direction and its own part of the picture."
            )
        if name not in ("one-screen", "secret"):
            self._performance.engine.obey(
                commands.SetStart(value)
                if name == "start"
                else commands.Adjust(**{name.replace("-", "_"): value})
            )
        self._camera.save({name: value})

    def _choose_rules(self, changes: Options) -> None:
        chosen, before = self._choices.choose_rules(changes), self._show().setup
        cue = self._choices.cue_for(self._camera.feed.is_live)
        setup = replace(
            before,
            method=chosen.method,
            cards=chosen.cards,
            play=chosen.play,
            one_by_one=chosen.one_by_one,
            cue=cue,
        )
        if setup != before:
            self._store()
            self._performance.change_rules(setup)
            self._start_afresh()
