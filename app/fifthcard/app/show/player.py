"""Plays one role: tracked cards and commands go through its `step`, and a watchdog times the holdups."""

from dataclasses import replace
from math import inf

from fifthcard.app.show import answers, assistant, commands, magician
from fifthcard.app.show.events import ShowEvent
from fifthcard.app.show.game import Game
from fifthcard.app.show.round import Revealed
from fifthcard.app.show.table.holdups import Holdup
from fifthcard.app.show.watchdog import Watchdog
from fifthcard.vision.tracking.tracked import TrackedTable

DOUBLE_PRESS_S = 0.6
_ROLES = {"magician": (magician.step, answers.holdup), "assistant": (assistant.step, assistant.holdup)}


class Player:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.holdup: Holdup | None = None
        self.watchdog = Watchdog()
        self._step, self._holdup = _ROLES[game.setup.play]
        self._cued_at = -inf

    def see(self, table: TrackedTable, at: float) -> list[ShowEvent]:
        game = self.game
        if game.setup.is_one_by_one:
            watching = replace(game, seen=replace(game.seen, table=table, at=at))
            self.game, events = magician.step(watching, game.count.next(table.read, at, game.setup))
        else:
            turned_up = game.round.card if isinstance(game.round, Revealed) else None
            self.game, events = self._step(game, game.seen.next(table, at, game.direction.start, turned_up))
        self.holdup = self._holdup(self.game)
        if self.holdup is None:
            self.watchdog = Watchdog()
            return events
        return events + self.watchdog.follow(self.holdup, game.setup, at, at <= self.game.cue_waits_until)

    def obey(self, command: commands.Command, at: float) -> list[ShowEvent]:
        if isinstance(command, commands.Cue):
            is_doubled, self._cued_at = at - self._cued_at < DOUBLE_PRESS_S, at
            if is_doubled:
                return []
        self.game, events = self._step(replace(self.game, seen=replace(self.game.seen, at=at)), command)
        self.holdup = self._holdup(self.game)
        if self.holdup is None:
            self.watchdog = Watchdog()
        return events
