"""The rounds of a show, as one pure state machine: no clock, no camera and no output of its own."""

from collections.abc import Sequence
from dataclasses import replace

from fifthcard.app.config.setup import OPPOSITE, Setup
from fifthcard.app.reading.verdict import Verdict, judge
from fifthcard.app.show.belongings import Belongings
from fifthcard.app.show.events import Event, Phase, Snapshot, naming
from fifthcard.app.show.pooling import Steadier
from fifthcard.app.speech.lines import hint_for
from fifthcard.protocol import AnyCard, Refusal, Trick
from fifthcard.protocol.cards import sentence, spoken
from fifthcard.protocol.slips import sends
from fifthcard.vision.geometry import Quad
from fifthcard.vision.rows import lay_out
from fifthcard.vision.table import Table

EARLY_CUE_S = 3.0
DOUBLE_PRESS_S = 0.6
HINT_AFTER_S = 3.0
PEEK_S = 0.6
GONE_AMID_MOVEMENT_S = 3.0
LONGEST_BLACKOUT_S = 10.0
FEWEST_READINGS = 3
"""So that there is a majority without any one of them."""

_PEEKED = (
    "The hidden card has been face up, so I have seen it. Start again with new cards, or cue me to go on."
)


class Rounds:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.experimenting = False
        """While set, swapping cards changes the answer even after a reveal."""
        self._steadier = Steadier()
        self._belongings = Belongings()
        self._table = Table()
        self._verdict = judge(self._table, setup.method, setup.start)
        self._settled = self._touched = self._dark = False
        self._camera_fault: str | None = None
        self._last_cue = float("-inf")
        self._begin_round()

    def _begin_round(self) -> None:
        self._ready: Trick | None = None
        self._ready_said: Trick | None = None
        self._announced: Trick | None = None
        self._reveal: Event | None = None
        self._peeked = self._typed = self.experimenting = False
        self._overruled: Trick | None = None
        self._refused: set[object] = set()
        self._cue_until = float("-inf")
        self._five_since: float | None = None
        self._gone_since: float | None = None
        self._stuck_since: float | None = None
        self._hinted: set[str] = set()

    # What goes in.

    def see(self, table: Table | None, moved: bool, at: float, dark: bool = False) -> list[Event]:
        """Call for every frame. `table` is None for a frame that was not read."""
        events = []
        if self._camera_fault:
            self._camera_fault, moved = None, True
            events.append(Event("camera-back", at, message="The camera is back."))
        if self._dark and not dark and self._gone_since is not None:
            self._gone_since, moved = None, True  # what was not seen in the dark may still be there
        self._dark = dark
        if moved:
            self._steadier.restart(at)
        if table is not None:
            self._steadier.add(table, at, self.setup.settle)
            self._judge()
            self._touched = any(reading.touched for reading in lay_out(self._table, self.setup.start).cards)
            if self._touched:
                self._steadier.since = at
        was_settled = self._settled
        self._settled = (
            not self._touched
            and self._steadier.count >= FEWEST_READINGS
            and at - self._steadier.since >= self.setup.settle - 1e-6
        )
        if not self._settled:
            self._stuck_since = None
            self._ready = self._ready if self._typed else None
        if table is not None or self._settled != was_settled:
            events += self._respond(at)
        return events + self._hint(at)

    def lose_camera(self, fault: str, at: float) -> list[Event]:
        if self._camera_fault:
            return []
        self._camera_fault, self._settled = fault, False
        self._gone_since = self._five_since = self._stuck_since = None
        self._ready = self._ready if self._typed else None
        return [
            Event(
                "camera-lost", at, message=f"{fault} Check its cable or its app: I keep trying to reopen it."
            )
        ]

    def cue(self, at: float) -> list[Event]:
        doubled, self._last_cue = at - self._last_cue < DOUBLE_PRESS_S, at
        if doubled:
            return []
        if self._ready:
            return self._announce(self._ready, at)
        if not (self._announced and self._settled):
            self._cue_until = at + EARLY_CUE_S
        return self._respond(at)

    def repeat(self, at: float) -> list[Event]:
        return [naming("repeat", at, self._announced)] if self._announced else []

    def new_round(self, at: float) -> list[Event]:
        # Cards that were never named stay in play: the key is also the way out of `peeked`.
        self._belongings.end_round(
            self._belongings.in_play(self._steadier.table) if self._announced else Table(), by_key=True
        )
        return self._clear(at)

    def reverse(self, at: float) -> list[Event]:
        start = OPPOSITE[self.setup.start]
        return [
            Event("reverse", at, start=start, message=f"The row now starts at the {start}."),
            *self.change(replace(self.setup, start=start), at),
        ]

    def change(self, setup: Setup, at: float) -> list[Event]:
        self.setup = setup
        self._judge()
        return self._respond(at)

    def enter(self, row: Sequence[AnyCard], at: float) -> list[Event]:
        """A row typed by the operator. Raises as `Method.decode` does."""
        trick = self.setup.method.decode(row)
        self._typed, self._peeked, self._reveal, self._overruled = True, False, None, self._verdict.trick
        self._belongings.claim(Table() if self._camera_fault else self._table, row)
        return self._offer(trick, at)

    # What comes out.

    @property
    def eager(self) -> bool:
        """Whether more readings could change anything, even though the picture has not."""
        return (
            self._camera_fault is not None
            or self._steadier.count < FEWEST_READINGS
            or not (self._settled or self._touched)
        )

    @property
    def places(self) -> list[Quad]:
        """Where movement matters."""
        return [reading.corners for reading in (*self._table.cards, *self._belongings.places)]

    @property
    def table(self) -> Table:
        """All that lies there, leftovers too."""
        return self._steadier.table

    @property
    def settled_table(self) -> Table | None:
        return self.table if self._settled else None

    @property
    def snapshot(self) -> Snapshot:
        phases = {
            Phase.READY: self._ready,
            Phase.REVEALED: self._reveal,
            Phase.ANNOUNCED: self._announced,
            Phase.PEEKED: self._peeked,
        }
        phase = next((phase for phase, reached in phases.items() if reached), Phase.WAITING)
        return Snapshot(
            phase,
            self._verdict,
            self._waiting_for(phase),
            self._ready,
            self._announced,
            self._reveal,
            self._camera_fault,
        )

    def _waiting_for(self, phase: Phase) -> str:
        if phase is Phase.READY:
            return "The row has settled. Press Space to name the card."
        if self._camera_fault:
            return f"{self._camera_fault} Reopening it."
        if phase is not Phase.WAITING:
            after = {
                Phase.ANNOUNCED: "Named: turn the hidden card up beside the row.",
                Phase.REVEALED: "Clear the table for the next round.",
            }
            return after.get(phase, _PEEKED)
        if self._touched:
            return "Waiting for hands to leave the cards."
        if self._verdict.refusal is Refusal.TOO_FEW_CARDS or (self._settled and self._verdict.refusal):
            return self._verdict.message
        return "Waiting for the cards to lie still."

    # The rules.

    def _judge(self) -> None:
        self._table = table = self._belongings.in_play(self._steadier.table)
        if self._reveal:
            table = replace(
                table, cards=tuple(each for each in table.cards if each.card != self._reveal.card)
            )
        self._verdict = judge(table, self.setup.method, self.setup.start)

    def _respond(self, at: float) -> list[Event]:
        if self._camera_fault:
            return []
        events = []
        if self._settled and not self._dark:
            self._belongings.follow(self._steadier.table)
        if self._round_is_over(at):
            self._belongings.end_round(self._table, by_key=False)
            events += self._clear(at)
        if self._has_peeked(at):
            self._peeked, self._ready = True, None
            self._belongings.claim(self._table)
            events.append(Event("refuse", at, refusal=Refusal.PEEKED, message=_PEEKED))
        if self._settled:
            events += self._after_naming(self._announced, at) if self._announced else self._before_naming(at)
        return events

    def _round_is_over(self, at: float) -> bool:
        if not (
            self._belongings.own and self._belongings.are_gone(self._table, self.setup.method.row_length)
        ):
            self._gone_since = None
            return False
        self._gone_since = at if self._gone_since is None else self._gone_since
        if self._dark:
            return at - self._gone_since > LONGEST_BLACKOUT_S
        still_for_long = self._settled and at - self._gone_since >= self.setup.settle / 2
        return still_for_long or at - self._gone_since > GONE_AMID_MOVEMENT_S

    def _has_peeked(self, at: float) -> bool:
        seen = {reading.card for reading in self._table.cards} - {None}
        if len(seen) <= self.setup.method.row_length or self._announced or self._peeked or self._typed:
            self._five_since = None
            return False
        self._five_since = at if self._five_since is None else self._five_since
        return self._settled or at - self._five_since >= PEEK_S

    def _before_naming(self, at: float) -> list[Event]:
        trick = self._verdict.trick
        if self._typed:
            return []
        if self._peeked:
            return self._announce(trick, at) if trick and at <= self._cue_until else []
        if trick is None:
            self._ready = None
            return self._refuse(self._verdict, at)
        self._stuck_since = None
        return self._offer(trick, at)

    def _after_naming(self, announced: Trick, at: float) -> list[Event]:
        cards = [reading.card for reading in self._table.cards]
        newcomers = [
            card
            for card in cards
            if card is not None and card not in announced.row and card not in self._belongings.own
        ]
        if not self._reveal and len(newcomers) == 1 and len(cards) > len(announced.row):
            return self._turn_up(announced, newcomers[0], at)
        if not self._typed:
            self._ready = None
        if (self._reveal and not self.experimenting) or {seen.card for seen in self._verdict.cards} != set(
            announced.row
        ):
            return []
        trick = self._verdict.trick
        if trick is None:
            return self._refuse(self._verdict, at) if self._verdict.refusal is Refusal.IMPOSSIBLE_ROW else []
        self._stuck_since = None
        return [] if trick in (announced, self._overruled) else self._offer(trick, at)

    def _offer(self, trick: Trick, at: float) -> list[Event]:
        if not self.setup.cue or self.experimenting or at <= self._cue_until:
            return self._announce(trick, at)
        self._ready, news = trick, trick != self._ready_said
        self._ready_said = trick
        return [Event("ready", at)] if news else []

    def _announce(self, trick: Trick, at: float) -> list[Event]:
        if not self._typed and not self._reveal:
            self._belongings.own = set()  # after a peek, the fifth card is a newcomer again
            self._belongings.claim(self._table)
        self._announced, self._ready, self._ready_said, self._peeked = trick, None, None, False
        self._cue_until = float("-inf")
        return [naming("announce", at, trick)]

    def _turn_up(self, announced: Trick, card: AnyCard, at: float) -> list[Event]:
        correct = card == announced.hidden
        message = (
            f"{sentence(spoken(card))}: right!"
            if correct
            else f"It was {spoken(card)}, not {spoken(announced.hidden)}."
        )
        if (
            not correct
            and card in self.setup.method.cards(isinstance(card, int))
            and sends(self.setup.method, announced.row[::-1], card)
        ):
            message += " Read from the other end, the row does send it: press D to reverse the direction."
        self._reveal, self._ready = Event("reveal", at, card=card, correct=correct, message=message), None
        self._belongings.claim(self._table)
        self._judge()
        return [self._reveal]

    def _refuse(self, verdict: Verdict, at: float) -> list[Event]:
        if verdict.refusal is Refusal.TOO_FEW_CARDS:
            self._stuck_since = None
            return []
        self._stuck_since = at if self._stuck_since is None else self._stuck_since
        order = (
            tuple(seen.card for seen in verdict.cards) if verdict.refusal is Refusal.IMPOSSIBLE_ROW else ()
        )
        if (verdict.refusal, order) in self._refused:
            return []
        self._refused.add((verdict.refusal, order))
        return [Event("refuse", at, refusal=verdict.refusal, message=verdict.message)]

    def _hint(self, at: float) -> list[Event]:
        if not self.setup.hints or self._stuck_since is None or at - self._stuck_since < HINT_AFTER_S:
            return []
        hint, words = hint_for(self._verdict)
        if hint in self._hinted:
            return []
        self._hinted.add(hint)
        return [Event("hint", at, hint=hint, message=words)]

    def _clear(self, at: float) -> list[Event]:
        self._begin_round()
        self._judge()
        return [Event("clear", at)]
