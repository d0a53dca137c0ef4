"""Gives frames and requests to the show that has the stage. All of it happens on the main thread."""

import time
from dataclasses import replace
from queue import SimpleQueue
from typing import Any, Protocol

from fifthcard.app.act.act import Act
from fifthcard.app.check.conditions import Conditions
from fifthcard.app.config.options import ACT_OPTIONS, CAMERA_OPTIONS, Options, setup_from
from fifthcard.app.config.setup import SetupError
from fifthcard.app.scoring.recording import Recorder
from fifthcard.app.show import commands
from fifthcard.app.show.engine import Engine
from fifthcard.app.show.events import ShowEvent
from fifthcard.app.show.game import Game
from fifthcard.app.show.round import Score
from fifthcard.app.show.table.places import names
from fifthcard.app.stage import requests
from fifthcard.app.stage.bookmark import bookmark_of, resumed, under_the_rules
from fifthcard.app.stage.choices import Choices
from fifthcard.app.stage.feed import Feed
from fifthcard.app.stage.page_camera import PageCamera
from fifthcard.app.stage.presenter import Presenter
from fifthcard.app.stage.side_shows import Demo, SetUpShow
from fifthcard.app.stage.state import StageState
from fifthcard.app.store.tally import Tally
from fifthcard.app.words.events import worded
from fifthcard.protocol import parse_cards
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

    def accept_entry(self, page: int) -> None: ...


class Director:
    """Only `send`, `state` and `page_camera` are for other threads."""

    def __init__(
        self,
        choices: Choices,
        act: Act,
        feed: Feed | PageCamera,
        muted: bool,
        recorder: Recorder | None,
    ) -> None:
        self._choices, self._act, self._feed, self._recorder = choices, act, feed, recorder
        setup = setup_from(choices.options)
        self._tally = Tally(setup.method)
        # Which camera a page has is not known until its first frame. It is likeliest to be the last one.
        self._camera = self._tally.bookmark.camera if self.page_camera else feed.camera
        self._camera_setup = own = self._choices.of_camera(self._camera, feed.twins, feed.is_live)
        setup = replace(setup, start=own.start, region=own.region, cue=self._choices.cue_for(feed.is_live))
        self._followed = feed.camera
        bookmark = under_the_rules(self._tally.bookmark, setup)
        self._performance = Engine(setup, resumed(bookmark, setup, self._camera))
        self._performance.interrupt(parse_cards(bookmark.leftovers), old_backs=bookmark.cards_in_play)
        self._counted = self._performance.state.game.score
        self._side_show: Demo | SetUpShow | None = None
        self._presenter = Presenter(muted or bookmark.muted)
        self._reserved = commands.Reserve(())
        self._conditions = Conditions()
        self._requests: SimpleQueue[tuple[int, requests.Request]] = SimpleQueue()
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
            else:
                if isinstance(request, commands.Enter):
                    pages.accept_entry(page)
        return is_news

    def publish(self, pages: Pages) -> None:
        self._store()  # before it is said, so that no restart can say it twice
        self.state = self._frozen()
        pages.publish(self.state)
        for clips, after_a_beat in self._presenter.take_speech():
            pages.say(clips, after_a_beat)

    def _store(self) -> None:
        game = self._performance.state.game
        gained = Score(*(now - before for now, before in zip(game.score, self._counted, strict=True)))
        self._tally.note(gained, bookmark_of(game, self._presenter.state.muted, self._camera))
        self._counted = game.score
        self._choices.retry()

    def close(self) -> None:
        self._end_side_show()
        self._feed.close()

    def _frozen(self) -> StageState:
        side, show = self._side_show, self._performance.state
        feed = side.feed if isinstance(side, Demo) else self._feed
        return StageState(
            performance=show,
            demo=side.engine.state if isinstance(side, Demo) else None,
            set_up=side.engine.state if isinstance(side, SetUpShow) else None,
            check=side.check.state if isinstance(side, SetUpShow) and side.check else None,
            act=self._act,
            presentation=self._presenter.state,
            one_screen=self._choices.options.get("one-screen", False),
            prepared="cue" in self._choices.options or show.direction.is_known,
            offers_cue_card=self._choices.has_saved_no_cue and self._feed.is_live and not show.setup.cue,
            playing=feed.playing,
            camera=self._feed.camera,
            page_cameras=self.page_camera.choices if self.page_camera else None,
            problem=feed.problem,
            notices=tuple(filter(None, (*self._choices.notices, self._tally.notice, self._act.notice))),
            has_own_convention=bool(self._choices.own_convention),
            warnings=tuple(self._conditions.warnings.values()) if feed.camera else (),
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
        setup = self._choices.of_camera(camera, self._feed.twins, self._feed.is_live)
        assumed = self._camera, self._camera_setup.start, self._camera_setup.region
        if camera is None or (camera, setup.start, setup.region) == assumed:
            self._performance.interrupt()
        else:
            self._performance.change_camera(setup.start, setup.region)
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

    def _present(self, happened: list[ShowEvent]) -> None:
        events = worded(happened, self._presented.state, self._act)
        self._presenter.present(events)
        if self._recorder and self._side_show is None:
            self._recorder.note(events, self._presented.state)

    # Requests.

    def _grant(self, request: requests.Request, page: int) -> None:
        side, presenter = self._side_show, self._presenter
        match request:
            case commands.Cue() if presenter.takes_click(self._presented.state.at):
                pass
            case requests.TurnBack():
                presenter.turn_page(-1)
            case requests.TogglePanel(panel):
                opening = self._frozen().panel != panel
                self._present(self._presented.obey(commands.Experiment(opening and panel == "peek")))
                presenter.close_lesson()
                if opening and panel == "how":
                    presenter.open_lesson(self._presented.state)
            case requests.ToggleMute():
                presenter.toggle_mute()
            case requests.SoundCheck():
                presenter.say(["sound-check"])
            case requests.ResetTally():
                self._performance.obey(commands.NewRound())
                self._store()
                self._tally.reset()
            case requests.Remember(name, value):
                self._remember(name, value)
            case requests.ChooseRules(options):
                self._choose_rules(options)
            case requests.ChooseOwnConvention():
                self._choose_rules(self._choices.own_convention)
            case requests.ChooseAct(act, options):
                self._act = act
                self._chose(dict.fromkeys(ACT_OPTIONS) | dict(options))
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
                self._reserved = request
                self._performance.obey(request)
            case _:
                self._command(request)

    def _command(self, command: commands.Command) -> None:
        is_reverse = isinstance(command, commands.Reverse)
        if isinstance(command, commands.ChooseFirst) and self._side_show:
            return
        if isinstance(command, commands.Enter) or (isinstance(self._side_show, SetUpShow) and not is_reverse):
            self._end_side_show()
        before = self._performance.state.direction.given
        self._present(self._presented.obey(command))
        if isinstance(command, commands.NewRound):
            self._presenter.close_lesson()
        if (start := self._performance.state.direction.given) != before:
            self._save({"start": start})

    def _remember(self, name: str, value: Any) -> None:
        if name in CAMERA_OPTIONS and self._feed.is_live and self._feed.camera is None:
            raise SetupError(
                "Choose a camera first: each has its own direction and its own part of the picture."
            )
        if name != "one-screen":
            self._performance.obey(
                commands.SetStart(value) if name == "start" else commands.Adjust(**{name: value})
            )
        self._save({name: value})

    def _save(self, changes: Options) -> None:
        self._choices.choose(changes, self._feed.camera, self._feed.twins)

    def _choose_rules(self, changes: Options) -> None:
        chosen = self._choices.choose_rules(changes)
        self._end_demo()
        show = self._performance.state
        setup = replace(show.setup, method=chosen.method, cards=chosen.cards, play=chosen.play)
        if setup == show.setup:
            return
        self._store()
        self._performance, self._counted = (
            Engine(setup, replace(Game.begin(setup), direction=show.direction)),
            Score(),
        )
        self._performance.interrupt({*names(show.table.cards), *show.game.seen.left_lying})
        self._performance.obey(self._reserved)
        self._presenter.close_lesson()
        if isinstance(self._side_show, SetUpShow):
            self._side_show.change_rules(self._performance.state)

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
        self._performance.obey(commands.Adjust(cue=self._choices.cue_for(feed.is_live)))
        self._follow_camera()

    def _chose(self, changes: Options) -> None:
        self._end_demo()
        self._save(changes)

    def _end_demo(self) -> None:
        if isinstance(self._side_show, Demo):
            self._end_side_show()

    def _set_up(self, step: str, page: int) -> None:
        side = self._side_show
        if not isinstance(side, SetUpShow):
            self._begin_side_show(side := SetUpShow(page, self._performance.state))
        side.go_to(step, page)

    def _begin_side_show(self, side_show: Demo | SetUpShow) -> None:
        self._end_side_show()
        self._performance.interrupt()
        self._side_show, self._conditions = side_show, Conditions()
        self._presenter.close_lesson()

    def _end_side_show(self) -> None:
        side, self._side_show = self._side_show, None
        if isinstance(side, Demo):
            side.feed.close()
        if side:
            self._performance.interrupt(side.leftovers if isinstance(side, SetUpShow) else ())
            self._conditions = Conditions()
