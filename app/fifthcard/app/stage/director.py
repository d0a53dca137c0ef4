"""Gives frames and requests to the show that has the stage. All of it happens on the main thread."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from queue import SimpleQueue
from typing import Any, Protocol

from fifthcard.app.check.conditions import Conditions
from fifthcard.app.config.options import Options, setup_from
from fifthcard.app.config.saving import save_settings
from fifthcard.app.config.settings import SettingsError, settings_path
from fifthcard.app.show import commands
from fifthcard.app.show.direction import Direction
from fifthcard.app.show.engine import Engine
from fifthcard.app.show.events import Event
from fifthcard.app.show.recording import Recorder
from fifthcard.app.show.round import Score
from fifthcard.app.speech.lines import clips_for
from fifthcard.app.stage import requests
from fifthcard.app.stage.audience import lesson
from fifthcard.app.stage.bookmark import Bookmark
from fifthcard.app.stage.feed import Feed
from fifthcard.app.stage.page_camera import PageCamera
from fifthcard.app.stage.side_shows import Demo, SetUpShow
from fifthcard.app.stage.state import Presentation, StageState
from fifthcard.app.stage.tally import Tally
from fifthcard.protocol.errors import FifthcardError
from fifthcard.vision.sources.cameras import find_camera
from fifthcard.vision.sources.frames import Frame, Gap
from fifthcard.vision.sources.opening import open_source

REFRESH_S = 0.1
STREAM_SCHEMES = ("http://", "https://", "rtsp://")


class Pages(Protocol):
    """No call waits for a page."""

    visited: bool

    def publish(self, stage: StageState) -> None: ...

    def say(self, clips: list[str], after_a_beat: bool) -> None: ...

    def refuse(self, page: int, why: str) -> None: ...


class Director:
    """Only `send`, `state` and `page_camera` are for other threads."""

    def __init__(
        self,
        options_for: Callable[[str | None, Sequence[str]], Options],
        feed: Feed | PageCamera,
        muted: bool,
        recorder: Recorder | None,
    ) -> None:
        """`options_for` gives the settings and flags for a camera's name and those of its twins."""
        self._options_for, self._feed, self._recorder = options_for, feed, recorder
        self._options = dict(options_for(None, ()))
        self._tally = Tally(settings_path().with_suffix(".tally.json"), setup_from(self._options).method)
        # Which camera a page has is not known until its first frame. It is likeliest to be the last one.
        self._camera = self._tally.bookmark.camera if self.page_camera else feed.camera
        self._camera_setup = setup = setup_from(options_for(self._camera, feed.twins))
        self._followed = feed.camera
        bookmark = self._tally.bookmark.for_camera(self._camera, setup)
        self._performance = Engine(setup, bookmark.round, bookmark.direction)
        self._performance.interrupt(bookmark.leftovers)
        self._counted = self._performance.state.score
        self._side_show: Demo | SetUpShow | None = None
        self._presentation = Presentation(muted=muted or bookmark.muted)
        self._conditions = Conditions()
        self._requests: SimpleQueue[tuple[int, requests.Request]] = SimpleQueue()
        self._speech: list[tuple[list[str], bool]] = []
        self._notice = ""
        self.state = self._frozen()

    @property
    def page_camera(self) -> PageCamera | None:
        return feed if isinstance(feed := self._feed, PageCamera) else None

    def send(self, page: int, request: requests.Request) -> None:
        self._requests.put((page, request))

    def run(self, pages: Pages) -> None:
        """Until Ctrl-C."""
        published_at = 0.0
        while True:
            is_news = self.step(pages)
            if is_news or time.monotonic() - published_at >= REFRESH_S:
                self.publish(pages)
                published_at = time.monotonic()

    def step(self, pages: Pages) -> bool:
        """One frame or gap, and the requests that came meanwhile. Returns whether anything happened."""
        is_news = self._watch(pages.visited) or not self._requests.empty()
        while not self._requests.empty():
            page, request = self._requests.get()
            try:
                self._grant(request, page)
            except FifthcardError as error:
                pages.refuse(page, str(error))
        return is_news

    def publish(self, pages: Pages) -> None:
        show = self._performance.state
        gained = Score(*(now - before for now, before in zip(show.score, self._counted, strict=True)))
        # Stored before it is said, so that no restart can say it twice.
        self._tally.note(
            gained,
            Bookmark(
                replace(show.round, experiment=None),
                show.leftovers,
                self._presentation.muted,
                self._camera,
                show.direction,
            ),
        )
        self._counted, self.state = show.score, self._frozen()
        pages.publish(self.state)
        for clips, after_a_beat in self._speech:
            pages.say(clips, after_a_beat)
        self._speech = []

    def close(self) -> None:
        self._end_side_show()
        self._feed.close()

    def _frozen(self) -> StageState:
        side = self._side_show
        feed = side.feed if isinstance(side, Demo) else self._feed
        return StageState(
            performance=self._performance.state,
            demo=side.engine.state if isinstance(side, Demo) else None,
            set_up=side.engine.state if isinstance(side, SetUpShow) else None,
            check=side.check.state if isinstance(side, SetUpShow) and side.check else None,
            presentation=self._presentation,
            one_screen=self._options.get("one-screen", False),
            prepared="cue" in self._options,
            playing=feed.playing,
            camera=self._feed.camera,
            page_cameras=self.page_camera.choices if self.page_camera else None,
            problem=feed.problem or self._notice,
            warnings=() if isinstance(side, Demo) else tuple(self._conditions.warnings.values()),
            tally=self._tally.score,
        )

    # Frames.

    @property
    def _presented(self) -> Engine:
        return self._side_show.engine if isinstance(self._side_show, Demo) else self._performance

    def _next_item(self, visited: bool) -> Frame | Gap:
        item = self._feed.next_item(visited)
        if self._feed.camera != self._followed:
            self._follow_camera()
        return item

    def _follow_camera(self) -> None:
        camera = self._followed = self._feed.camera
        setup = setup_from(self._options_for(camera, self._feed.twins))
        assumed = self._camera, self._camera_setup.start, self._camera_setup.region
        if camera is None or (camera, setup.start, setup.region) == assumed:
            self._performance.interrupt()
        else:
            self._performance.change_camera(Direction.chosen_in(setup), setup.region)
            self._camera, self._camera_setup = camera, setup
        self._conditions = Conditions()
        if isinstance(side := self._side_show, SetUpShow):
            side.change_camera()

    def _watch(self, visited: bool) -> bool:
        side = self._side_show
        if isinstance(side, SetUpShow):
            side.follow(self._performance.state)
            side.engine.step(self._next_item(visited))
            self._conditions.update(side.engine.state)
            self._follow_check(side)
            return False
        events = self._presented.step(side.feed.next_item(visited) if side else self._next_item(visited))
        self._present(events)
        if side is None:
            self._conditions.update(self._performance.state)
        elif not side.feed.playing:
            self._end_side_show()
        return bool(events)

    def _follow_check(self, set_up: SetUpShow) -> None:
        if check := set_up.check:
            known = check.state.start
            check.follow(set_up.engine.state)
            if (start := check.state.start) != known:
                self._remember("start", start)

    def _present(self, events: list[Event]) -> None:
        show = self._presented.state
        for event in events:
            if event.event in ("announce", "experiment"):
                self._presentation = replace(
                    self._presentation,
                    lesson_step=None,
                    announcements=self._presentation.announcements + 1,
                    seen_bgr=show.look.picture_bgr if show.look else None,
                )
            elif event.event == "clear":
                self._presentation = replace(self._presentation, lesson_step=None, seen_bgr=None)
            self._say(clips_for(event), after_a_beat=event.event in ("announce", "experiment"))
        if self._recorder and self._side_show is None:
            self._recorder.note(events, show)

    def _say(self, clips: list[str], after_a_beat: bool = False) -> None:
        if clips and not self._presentation.muted:
            self._speech.append((clips, after_a_beat))

    # Requests.

    def _grant(self, request: requests.Request, page: int) -> None:
        side, step = self._side_show, self._presentation.lesson_step
        match request:
            case commands.Cue() if step is not None:
                self._turn_to(step + 1)  # a clicker has only the one forward button
            case requests.TurnPage(by):
                self._turn_to(None if step is None else max(step + by, 0))
            case requests.TogglePanel(panel):
                opening = self._frozen().panel != panel
                self._present(self._presented.obey(commands.Experiment(opening and panel == "peek")))
                self._turn_to(0 if opening and panel == "how" else None)
            case requests.ToggleMute():
                self._presentation = replace(self._presentation, muted=not self._presentation.muted)
            case requests.SoundCheck():
                self._say(["sound-check"])
            case requests.Remember(name, value):
                self._remember(name, value)
            case requests.ChooseCamera(wanted):
                self._choose_camera(wanted)
            case requests.ChoosePageCamera(name):
                self._choose_page_camera(name)
            case requests.PlayDemo():
                self._begin_side_show(Demo())
            case requests.SetUp(set_up_step):
                self._set_up(set_up_step, page)
            case requests.EndSetUp() | requests.PageClosed():
                if isinstance(side, SetUpShow) and (
                    side.page == page or isinstance(request, requests.EndSetUp)
                ):
                    self._end_side_show()
            case commands.Reserve():
                self._performance.obey(request)
            case _:
                self._command(request)

    def _command(self, command: commands.Command) -> None:
        is_reverse = isinstance(command, commands.Reverse)
        if isinstance(command, commands.Enter) or (isinstance(self._side_show, SetUpShow) and not is_reverse):
            self._end_side_show()
        self._present(self._presented.obey(command))
        if is_reverse and self._presented is self._performance:
            self._save({"start": self._performance.state.direction.start})

    def _turn_to(self, step: int | None) -> None:
        is_open = step is not None and step < len(lesson(self._presented.state))
        self._presentation = replace(self._presentation, lesson_step=step if is_open else None)

    def _remember(self, name: str, value: Any) -> None:
        if name != "one-screen":
            self._present(self._performance.obey(commands.Adjust(**{name: value})))
        self._save({name: value})

    def _save(self, changes: Options) -> None:
        """A settings file that cannot be written is worth a notice, not the show."""
        self._options |= changes
        try:
            save_settings(changes, self._feed.camera, self._feed.twins)
            self._notice = ""
        except SettingsError as error:
            self._notice = str(error)

    def _choose_camera(self, wanted: str) -> None:
        # Never a file: a page may choose a camera, not look through the disk.
        wanted = wanted if wanted.lower().startswith(STREAM_SCHEMES) else find_camera(wanted).name
        if wanted != self._feed.camera or self.page_camera:
            self._take_feed(Feed(open_source(wanted)))
        self._chose({"camera": wanted})

    def _choose_page_camera(self, name: str | None) -> None:
        if self.page_camera is None:
            self._take_feed(PageCamera(name))
        elif name:
            self.page_camera.choose(name)
        self._chose({"camera": None, "browser-camera": name})

    def _take_feed(self, feed: Feed | PageCamera) -> None:
        self._feed.close()
        self._feed = feed
        self._follow_camera()

    def _chose(self, changes: Options) -> None:
        if isinstance(self._side_show, Demo):
            self._end_side_show()
        self._save(changes)

    def _set_up(self, step: str, page: int) -> None:
        side = self._side_show
        if not isinstance(side, SetUpShow):
            self._begin_side_show(side := SetUpShow(page, self._performance.state))
        side.go_to(step, page)

    def _begin_side_show(self, side_show: Demo | SetUpShow) -> None:
        self._end_side_show()
        self._performance.interrupt()
        self._side_show, self._conditions = side_show, Conditions()
        self._turn_to(None)

    def _end_side_show(self) -> None:
        side, self._side_show = self._side_show, None
        if isinstance(side, Demo):
            side.feed.close()
            self._presentation = replace(self._presentation, lesson_step=None, seen_bgr=None)
        if side:
            self._performance.interrupt(side.leftovers if isinstance(side, SetUpShow) else ())
            self._conditions = Conditions()
