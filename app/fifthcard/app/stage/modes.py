"""The stage is in one mode at a time. Each has a show of its own, and only the performance is counted."""

from dataclasses import replace
from typing import TypeAlias

from fifthcard.app.act.act import Act
from fifthcard.app.check.conditions import Conditions
from fifthcard.app.check.flow import Check
from fifthcard.app.config.setup import Setup, SetupError
from fifthcard.app.recording.recorder import Recorder
from fifthcard.app.show import DEMO_CLIP
from fifthcard.app.show.commands import Adjust, Command, Enter, HandOver, SetStart
from fifthcard.app.show.engine import Engine
from fifthcard.app.show.game import Game
from fifthcard.app.show.phases import Score
from fifthcard.app.show.proof.row import names
from fifthcard.app.stage.cameras.feed import Feed
from fifthcard.app.stage.presenter import Presenter
from fifthcard.app.store.bookmark import ModeName, SetUpStep
from fifthcard.app.store.deck import StoredMemory
from fifthcard.app.store.tally import Tally
from fifthcard.vision.sources.frames import Frame, Gap
from fifthcard.vision.sources.opening import open_source


class Performance(Presenter):
    """It lasts as long as the stage, and sees no frames while another mode is on."""

    name: ModeName = "performance"

    def __init__(self, game: Game, act: Act, muted: bool, recorder: Recorder) -> None:
        self.memory, self.tally, self.recorder = StoredMemory(), Tally(), recorder
        super().__init__(Engine(game, self.memory, recorder.hear), act, muted)
        self._counted = game.score

    def store(self) -> None:
        """Adds to the tally whatever is not in it yet."""
        self.memory.refresh()
        score = self.show.game.score
        self.tally.add(Score(*(now - before for now, before in zip(score, self._counted, strict=True))))
        self._counted = score

    def give_way(self, leaving: "Mode") -> None:
        """At every change of mode, so that no card on the table is taken into the show."""
        self.break_off()
        theirs = names(leaving.engine.state.table.cards) if isinstance(leaving, Backstage) else ()
        self.engine.obey(HandOver(frozenset(theirs) - self.show.game.leftovers.cards))
        self.engine.interrupt()

    def change_rules(self, setup: Setup) -> None:
        """The round is dropped."""
        self.store()
        game = self.show.game
        leftovers = game.leftovers.plus(names(game.table.cards))
        game = Game(setup=setup, direction=game.direction, leftovers=leftovers, had_cards=game.had_cards)
        self.engine.interrupt()
        self.engine = Engine(replace(game, at=self.show.at), self.memory, self.recorder.hear)
        self._counted = Score()
        self.break_off()


class Demo(Presenter):
    """Its rows are laid in the standard way and wait for the cue card, whatever the performer uses."""

    name: ModeName = "demo"

    def __init__(self, performance: Performance) -> None:
        setup = Setup(cue="card", build_up=bool(performance.show.setup.build_up))
        super().__init__(Engine(setup), performance.act, performance.muted)
        self.feed = Feed(open_source(DEMO_CLIP, realtime=True), name="the demo clip")

    def press(self, key: Command) -> None:
        if isinstance(key, Enter):
            raise SetupError("The demo is playing. Stop it, and then enter the cards.")
        super().press(key)


class Backstage:
    """The set-up, or practice with real cards. It has the camera, but no audience and none of the keys."""

    def __init__(self, name: ModeName, performance: Performance, conditions: Conditions) -> None:
        self.name, self._performance, self._conditions = name, performance, conditions
        self.step: SetUpStep | None = "assistant" if name == "set-up" else None
        self.start_afresh()

    def go_to(self, step: SetUpStep | None) -> None:
        self.step, setup = step, self._performance.show.setup
        self.check = Check(setup, self._performance.memory, self._conditions) if step == "cards" else None

    def start_afresh(self) -> None:
        """For other rules, or another camera."""
        setup = self._performance.show.setup
        setup = replace(setup, start="auto", cue=True, hints=False, play="magician", one_by_one=False)
        self.engine, self.attended_at = Engine(setup, memory=self._performance.memory), 0.0
        self.engine.interrupt()
        self.go_to(self.step)

    def watch(self, item: Frame | Gap) -> None:
        performance, own = self._performance.show, self.engine.state
        if (start := performance.direction.start) != own.direction.start:
            self.engine.obey(SetStart(start or "auto"))
        if (region := performance.setup.region) != own.setup.region:
            self.engine.obey(Adjust(region=region))
        self.engine.step(item)
        if self.check:
            self.check.follow(self.engine.state)


Mode: TypeAlias = Performance | Demo | Backstage
