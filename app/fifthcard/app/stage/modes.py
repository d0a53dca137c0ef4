"""The stage is in one mode at a time. Each has a show of its own, and only the performance is counted."""

from dataclasses import replace
from typing import ClassVar, TypeAlias

from fifthcard.app.check.conditions import Conditions
from fifthcard.app.check.flow import Check
from fifthcard.app.config.setup import Setup
from fifthcard.app.recording.recorder import Recorder
from fifthcard.app.show import DEMO_CLIP
from fifthcard.app.show.commands import Adjust, Command, Enter, HandOver, SetStart
from fifthcard.app.show.engine import Engine
from fifthcard.app.show.game import Game
from fifthcard.app.show.phases import Score
from fifthcard.app.show.proof.row import names
from fifthcard.app.stage.cameras.feed import Feed
from fifthcard.app.stage.choices import Choices
from fifthcard.app.stage.presenter import Presenter
from fifthcard.app.stage.state import SetUpStep
from fifthcard.app.store.bookmark import ModeName
from fifthcard.app.store.deck import StoredMemory
from fifthcard.app.store.tally import Tally
from fifthcard.protocol.errors import FifthcardError
from fifthcard.vision.sources.frames import Frame, Gap
from fifthcard.vision.sources.opening import open_source


class ModeError(FifthcardError):
    """What was asked belongs to another mode."""


class Performance(Presenter):
    """It lasts as long as the stage, and sees no frames while another mode is on."""

    name: ClassVar[ModeName] = "performance"

    def __init__(self, game: Game, choices: Choices, muted: bool, recorder: Recorder) -> None:
        self.memory, self.tally, self.recorder = StoredMemory(), Tally(), recorder
        super().__init__(Engine(game, self.memory, recorder.hear), choices, muted)
        self._counted = game.score

    def store(self) -> None:
        """Adds to the tally whatever is not in it yet."""
        self.memory.refresh()
        score = self.engine.state.game.score
        self.tally.add(Score(*(now - before for now, before in zip(score, self._counted, strict=True))))
        self._counted = score

    def give_way(self, leaving: "Mode") -> None:
        """At every change of mode, so that no card on the table is taken into the show."""
        self.clear()
        self.patter.take_speech()  # or it would be said on coming back
        theirs = names(leaving.engine.state.table.cards) if isinstance(leaving, Backstage) else ()
        self.engine.obey(HandOver(frozenset(theirs) - self.engine.state.game.leftovers.cards))
        self.engine.interrupt()

    def change_rules(self, setup: Setup) -> None:
        """The round is dropped."""
        self.store()
        game = self.engine.state.game
        leftovers = game.leftovers.plus(names(game.table.cards))
        game = Game(setup=setup, direction=game.direction, leftovers=leftovers, had_cards=game.had_cards)
        self.engine.interrupt()
        self.engine = Engine(replace(game, at=self.engine.state.at), self.memory, self.recorder.hear)
        self._counted = Score()
        self.clear()


class Demo(Presenter):
    """Its rows are laid in the standard way and wait for the cue card, whatever the performer uses."""

    name: ClassVar[ModeName] = "demo"

    def __init__(self, performance: Performance, choices: Choices) -> None:
        setup = Setup(cue="card", build_up=bool(performance.engine.state.setup.build_up))
        super().__init__(Engine(setup), choices, performance.muted)
        self.feed = Feed(open_source(DEMO_CLIP, realtime=True), name="the demo clip")

    def press(self, key: Command) -> None:
        if isinstance(key, Enter):
            raise ModeError("The demo is playing. Stop it, and then enter the cards.")
        super().press(key)


class Backstage:
    """It has the performer's camera, but no audience and none of the show's keys."""

    page: ClassVar[str]
    """The role of the page that it is run from."""
    activity: ClassVar[str]

    def __init__(self, performance: Performance, conditions: Conditions) -> None:
        self._performance, self._conditions = performance, conditions
        self.start_afresh()

    def start_afresh(self) -> None:
        """For other rules, or another camera."""
        setup = self._performance.engine.state.setup
        setup = replace(setup, start="auto", cue=True, hints=False, play="magician", one_by_one=False)
        self.engine, self.attended_at = Engine(setup, memory=self._performance.memory), 0.0
        self.engine.interrupt()

    def watch(self, item: Frame | Gap) -> bool:
        performance, own = self._performance.engine.state, self.engine.state
        if (start := performance.direction.start) != own.direction.start:
            self.engine.obey(SetStart(start or "auto"))
        if (region := performance.setup.region) != own.setup.region:
            self.engine.obey(Adjust(region=region))
        self.engine.step(item)
        return False


class SetUp(Backstage):
    name: ClassVar[ModeName] = "set-up"
    page, activity = "operator", "the set-up"
    step: SetUpStep = "assistant"
    check: Check | None = None

    def go_to(self, step: SetUpStep) -> None:
        self.step, setup = step, self._performance.engine.state.setup
        self.check = Check(setup, self._performance.memory, self._conditions) if step == "cards" else None

    def start_afresh(self) -> None:
        super().start_afresh()
        self.go_to(self.step)

    def watch(self, item: Frame | Gap) -> bool:
        super().watch(item)
        if self.check:
            self.check.follow(self.engine.state)
        return False


class Practice(Backstage):
    """With real cards. Lessons and drills on the screen need no mode."""

    name: ClassVar[ModeName] = "practice"
    page, activity = "practice", "practice with real cards"


Mode: TypeAlias = Performance | Demo | SetUp | Practice
