"""The stage is in one mode at a time. Each has a show of its own, and only the performance is counted."""

from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar, TypeAlias

from fifthcard.app.act.act import Act
from fifthcard.app.check.flow import Check
from fifthcard.app.config.setup import BuildUp, Setup
from fifthcard.app.recording.recorder import Recorder
from fifthcard.app.show import DEMO_CLIP, commands
from fifthcard.app.show.engine import Engine
from fifthcard.app.show.events import ShowEvent
from fifthcard.app.show.game import Game
from fifthcard.app.show.phases import Score
from fifthcard.app.show.proof.row import names
from fifthcard.app.show.state import ShowState
from fifthcard.app.stage import requests
from fifthcard.app.stage.cameras.feed import Feed
from fifthcard.app.stage.presenter import Presenter
from fifthcard.app.store.bookmark import Bookmark, ModeName
from fifthcard.app.store.deck import StoredMemory
from fifthcard.app.store.tally import Tally
from fifthcard.app.words.events import Event, worded
from fifthcard.protocol.errors import FifthcardError
from fifthcard.vision.memory.memory import Memory
from fifthcard.vision.sources.frames import Frame, Gap
from fifthcard.vision.sources.opening import open_source


class ModeError(FifthcardError):
    """What was asked belongs to another mode."""


class Presented:
    """A show that the audience sees and hears, and that the show's keys act on."""

    def __init__(self, engine: Engine, muted: bool) -> None:
        self.engine, self.presenter = engine, Presenter(engine.state, muted)

    def watch(self, item: Frame | Gap, act: Act) -> bool:
        """Returns whether anything happened."""
        return self._present(self.engine.step(item), act)

    def press(self, key: requests.Key, act: Act) -> None:
        presenter, show = self.presenter, self.engine.state
        match key:
            case commands.Cue() | commands.Repeat() | commands.Celebrate() | commands.TurnBack() if (
                presenter.takes(key, show)
            ):
                self._present([], act)
            case requests.DealThrough() | requests.NameCard():
                pass  # another page has left the set-up
            case requests.ToggleMute():
                presenter.toggle_mute()
            case requests.TogglePanel() if show.game.is_building_up:
                pass  # either panel would give the card away
            case requests.TogglePanel(panel):
                opening = presenter.state.panel_over(show) != panel
                self.show_panel(panel if opening else None, act)
            case _:
                happened = self.engine.obey(key)
                if happened and isinstance(key, commands.NewRound | commands.TakeBack):
                    presenter.clear()
                self._present(happened, act)

    def show_panel(self, panel: requests.Panel | None, act: Act) -> None:
        self._present(self.engine.obey(commands.Experiment(panel == "peek")), act)
        self.presenter.close_lesson()
        if panel == "how":
            self.presenter.open_lesson(self.engine.state)

    def _present(self, happened: list[ShowEvent], act: Act) -> bool:
        events = worded(happened, self.engine.state, act)
        self._note(events)
        return self.presenter.present(events, self.engine, act)

    def _note(self, events: list[Event]) -> None:
        """Programs are told only of a performance."""


class Performance(Presented):
    """It lasts as long as the stage, and sees no frames while another mode is on."""

    name: ClassVar[ModeName] = "performance"

    def __init__(
        self, setup: Setup, bookmark: Bookmark, camera: str | None, muted: bool, recorder: Recorder
    ) -> None:
        self.memory = StoredMemory()
        engine = Engine(setup, bookmark.resumed(setup, camera), self.memory, recorder.hear)
        super().__init__(engine, muted or bookmark.muted)
        if camera != bookmark.camera:
            self.engine.obey(commands.ChangeCamera(setup.start))
        self.tally, self.recorder = Tally(), recorder
        self._untold: list[Event] = []
        self._counted = self.engine.state.game.score

    def _note(self, events: list[Event]) -> None:
        self._untold += events

    def take_events(self) -> list[Event]:
        events, self._untold = self._untold, []
        return events

    @property
    def notices(self) -> tuple[str, ...]:
        return self.tally.notice, self.memory.notice, self.recorder.state.notice

    def store(self) -> None:
        """Adds to the tally whatever is not in it yet."""
        self.memory.refresh()
        score = self.engine.state.game.score
        self.tally.add(Score(*(now - before for now, before in zip(score, self._counted, strict=True))))
        self._counted = score

    def give_way(self, leaving: "Mode") -> None:
        """At every change of mode, so that no card on the table is taken into the show."""
        self.presenter.clear()
        self.presenter.take_speech()  # or it would be said on coming back
        theirs = names(leaving.engine.state.table.cards) if isinstance(leaving, Backstage) else ()
        self.engine.obey(commands.HandOver(frozenset(theirs) - self.engine.state.game.leftovers.cards))
        self.engine.interrupt()

    def change_rules(self, setup: Setup) -> None:
        """The round is dropped, so store it first."""
        game = self.engine.state.game
        leftovers = game.leftovers.plus(names(game.table.cards))
        game = Game(setup=setup, direction=game.direction, leftovers=leftovers, had_cards=game.had_cards)
        self.engine.interrupt()
        self.engine = Engine(setup, replace(game, at=self.engine.state.at), self.memory, self.recorder.hear)
        self._counted = Score()
        self.presenter.clear()


class Demo(Presented):
    """Its rows are laid in the standard way and wait for the cue card, whatever the performer uses."""

    name: ClassVar[ModeName] = "demo"

    def __init__(self, muted: bool, build_up: BuildUp) -> None:
        super().__init__(Engine(Setup(cue="card", build_up=bool(build_up))), muted)
        self.feed = Feed(open_source(DEMO_CLIP, realtime=True), name="the demo clip")

    def press(self, key: requests.Key, act: Act) -> None:
        if isinstance(key, commands.Enter):
            raise ModeError("The demo is playing. Stop it, and then enter the cards.")
        super().press(key, act)


class Backstage:
    """It has the performer's camera, but no audience and none of the show's keys."""

    page: ClassVar[str]
    """The role of the page that it is run from."""
    activity: ClassVar[str]

    def __init__(self, performance: Callable[[], ShowState], memory: Memory) -> None:
        self._performance, self._memory = performance, memory
        self.start_afresh()

    def start_afresh(self) -> None:
        """For other rules, or another camera."""
        setup = replace(
            self._performance().setup, start="auto", cue=True, hints=False, play="magician", one_by_one=False
        )
        self.engine = Engine(setup, memory=self._memory)
        self.engine.interrupt()

    def watch(self, item: Frame | Gap, act: Act) -> bool:
        performance, own = self._performance(), self.engine.state
        if (start := performance.direction.start) != own.direction.start:
            self.engine.obey(commands.SetStart(start or "auto"))
        if (region := performance.setup.region) != own.setup.region:
            self.engine.obey(commands.Adjust(region=region))
        self.engine.step(item)
        return False

    def press(self, key: requests.Key, act: Act) -> None:
        raise ModeError(f"The show is paused for {self.activity}. Press Esc to go back to it.")


class SetUp(Backstage):
    name: ClassVar[ModeName] = "set-up"
    page, activity = "operator", "the set-up"

    def __init__(self, performance: Callable[[], ShowState], memory: Memory) -> None:
        self.step: requests.Step = "assistant"
        self.check: Check | None = None
        super().__init__(performance, memory)

    def go_to(self, step: requests.Step) -> None:
        self.step = step
        self.check = Check(self._performance().setup, self._memory) if step == "cards" else None

    def press(self, key: requests.Key, act: Act) -> None:
        match key:
            case requests.DealThrough() if self.check:
                self.check.begin_dealing()
            case requests.NameCard(question, name) if self.check and self.check.deal:
                self.check.deal.answer(question, name)
            case requests.DealThrough() | requests.NameCard():
                pass  # another page has left the check
            case _:
                super().press(key, act)

    def start_afresh(self) -> None:
        super().start_afresh()
        self.go_to(self.step)

    def watch(self, item: Frame | Gap, act: Act) -> bool:
        super().watch(item, act)
        if self.check:
            self.check.follow(self.engine.state)
        return False


class Practice(Backstage):
    """With real cards. Lessons and drills on the screen need no mode."""

    name: ClassVar[ModeName] = "practice"
    page, activity = "practice", "practice with real cards"


Mode: TypeAlias = Performance | Demo | SetUp | Practice
