"""A stall with no pictures: an assistant's actions become readings, for the real tracker and player."""

import random
from dataclasses import dataclass, field, replace
from math import inf

import numpy as np

from fifthcard.app.act.loading import shipped_act
from fifthcard.app.config.setup import Setup
from fifthcard.app.show.commands import LoseSight
from fifthcard.app.show.game import Game
from fifthcard.app.show.player import Player
from fifthcard.app.show.state import ShowState
from fifthcard.app.words.events import worded
from fifthcard.app.words.status import status
from fifthcard.protocol import parse_card, parse_cards
from fifthcard.vision.table import Doubt, Reading, Table
from fifthcard.vision.tracking.change import ASLEEP_READ_EVERY_S, AWAKE_S
from fifthcard.vision.tracking.tracker import Tracker

WIDTH, LENGTH = 100, 140
CORNERS = [complex(x * WIDTH, y * LENGTH) / 2 for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
WINGS = 500j
"""From a place on the table to where the assistant holds the cards."""


def brief(event):
    parts = (
        event.event,
        event.hidden,
        event.card,
        event.refusal,
        event.hint,
        event.start,
        *(event.cards or ())[-1:],
    )
    return " ".join(str(part) for part in parts if part is not None)


@dataclass(eq=False)
class Prop:
    """`card` is None for something that cannot be read, and "back" for a face-down card."""

    card: object
    at: complex
    touched: bool = False
    _drawn: dict = field(default_factory=dict)


class Stall:
    """Places are slots along a line, with further lines at 1j, 2j. Each action returns what was said."""

    def __init__(self, rate=10, flaws=0.0, seed=0, **setup):
        """`flaws` is the share of readings in which a card is lost, doubted, out of place or misread.

        Unless told otherwise, rows start at the left and need no cue.
        """
        self.tracker, self.player = Tracker(), Player(Game.begin(Setup(**{"start": "left", **setup})))
        self.rate, self.flaws, self.chance = rate, flaws, random.Random(seed)
        self.props, self.events, self.frame = [], [], 0
        self.pitch = 1.2
        self.turn, self.shift, self.mirrored = 1, 0, False
        """The camera."""
        self.covered, self.cover_looks_bare, self.misread = (), False, {}
        self.hand_is_seen, self.sees_only_fragments, self.half_height = True, False, inf
        self.sees_backs = True
        self._world, self._awake_until, self._read_at = None, 0, 0
        self._told = 0

    @property
    def now(self):
        return self.frame / self.rate

    @property
    def game(self):
        return self.player.game

    @property
    def state(self):
        return ShowState(
            game=self.game,
            at=self.now,
            holdup=self.player.holdup,
            stuck=self.player.watchdog.stuck,
            table_mishap=self.player.watchdog.mishap,
        )

    @property
    def status(self):
        return status(self.state)

    def _hear(self, happened):
        self.events += worded(happened, self.state, shipped_act()) if happened else []

    def said(self):
        told, self._told = self._told, len(self.events)
        return [brief(event) for event in self.events[told:]]

    # The camera and the reader.

    def _in_picture(self, point):
        return self.turn * point + self.shift

    def _reading(self, prop, off=0):
        key = prop.card, prop.at + off, prop.touched, self.turn, self.shift
        if key not in prop._drawn:
            points = [self._in_picture(prop.at + off + corner) for corner in CORNERS]
            corners = np.array([(point.real, point.imag) for point in points], np.float32)
            doubt = Doubt.GLARE if prop.card is None else None
            prop._drawn = {
                key: Reading(corners, None if prop.card == "back" else prop.card, 0.99, doubt, prop.touched)
            }
        return prop._drawn[key]

    def _flawed(self, prop):
        reading = self._reading(prop)
        if prop.card in self.misread:
            return replace(reading, guess=self.misread[prop.card])
        if prop.card is None or self.chance.random() >= self.flaws:
            return reading
        return self.chance.choice(
            [
                None,
                replace(reading, doubt=Doubt.UNCLEAR),
                self._reading(prop, off=0.12 * WIDTH),
                replace(reading, guess=self.chance.choice(self.game.setup.deck)),
            ]
        )

    def _table(self):
        in_view = [prop for prop in self.props if self.covered != "all" and prop not in self.covered]
        in_view = [prop for prop in in_view if self.in_picture(self._in_picture(prop.at))]
        cards = (self._flawed(prop) for prop in in_view if prop.card != "back")
        backs = [self._reading(prop) for prop in in_view if prop.card == "back" and self.sees_backs]
        backs = (back for back in backs if not self.flaws or self.chance.random() >= self.flaws)
        cards = tuple(card for card in cards if card)
        whole, fragments = ((), cards) if self.sees_only_fragments else (cards, ())
        return Table(whole, fragments, tuple(backs), self.mirrored)

    def in_picture(self, point):
        return abs(point.imag) < self.half_height

    def colour_round(self, place):
        return "green"

    def is_bare(self, place, ringed_by):
        if self.covered == "all":
            return self.cover_looks_bare
        return all(abs(self._in_picture(prop.at) - place.centre) > 0.6 * place.width for prop in self.props)

    def is_pattern(self, place):
        return False

    def looked_so_since(self, place, after):
        return inf

    def tick(self):
        """Reads as the engine does: while things change, and now and then."""
        self.frame += 1
        now, table = self.now, self.game.seen.table
        world = (
            [(prop.card, prop.at, prop.touched) for prop in self.props],
            self.covered,
            self.shift,
            self.misread,
        )
        if world != self._world or table.stirred or self.game.count.fresh:
            self._world, self._awake_until = world, now + AWAKE_S
        if now <= self._awake_until or now - self._read_at >= ASLEEP_READ_EVERY_S:
            table, self._read_at = self.tracker.update(self._table(), self, now), now
        self._hear(self.player.see(table, now))

    def _pass(self, seconds):
        for _ in range(round(seconds * self.rate)):
            self.tick()

    def wait(self, seconds=2.0):
        self._pass(seconds)
        return self.said()

    def press(self, command):
        self._hear(self.player.obey(command, self.now))
        return self.said()

    def interrupt(self):
        self.player.obey(LoseSight(self.tracker.interrupt(), {}), self.now)
        self._world = None

    # The assistant.

    def place(self, slot):
        return complex(slot.real * self.pitch * WIDTH, slot.imag * 1.25 * LENGTH)

    def prop(self, card):
        """Of several backs, the last to be laid."""
        if isinstance(card, Prop):
            return card
        card = parse_card(card) if isinstance(card, str) and card != "back" else card
        return next(prop for prop in reversed(self.props) if prop.card == card)

    def _new(self, card, at):
        named = {"?": None, "back": "back"}
        self.props.append(prop := Prop(named[card] if card in named else parse_card(str(card)), at))
        return prop

    def put(self, cards, first=0):
        """All at once, with no hand. "-" leaves a slot empty."""
        for slot, card in enumerate(cards.split() if isinstance(cards, str) else cards):
            if card != "-":
                self._new(card, self.place(first + slot))

    def remove(self, *cards):
        self.props = [prop for prop in self.props if cards and prop not in map(self.prop, cards)]

    def _carry(self, moves, seconds=0.4):
        """Each prop to its place, under a hand that then lets go."""
        steps, starts = max(round(seconds * self.rate), 2), {prop: prop.at for prop in moves}
        for step in range(1, steps + 1):
            for prop, end in moves.items():
                prop.at, prop.touched = starts[prop] + (end - starts[prop]) * step / steps, self.hand_is_seen
            self.tick()
        for prop in moves:
            prop.touched = False

    def lay(self, card, slot, then=0.6):
        self._carry({self._new(card, self.place(slot) + WINGS): self.place(slot)})
        return self.wait(then)

    def lay_row(self, cards, first=0, pause=0.6, slots=None, then=2.0):
        cards = parse_cards(cards) if isinstance(cards, str) else cards
        said = []
        for number, slot in enumerate(slots or range(len(cards)), 1):
            said += self.lay(cards[slot], first + slot, pause if number < len(cards) else then)
        return said

    def move(self, card, slot, then=2.0):
        self._carry({self.prop(card): self.place(slot)})
        return self.wait(then)

    def swap(self, one, other, then=2.0):
        one, other = self.prop(one), self.prop(other)
        here, there = one.at, other.at
        self._carry({one: (here + there) / 2 + 0.8j * LENGTH, other: (here + there) / 2})
        self._carry({one: there, other: here})
        return self.wait(then)

    def take(self, card, then=1.0):
        prop = self.prop(card)
        self._carry({prop: prop.at + WINGS})
        self.props.remove(prop)
        return self.wait(then)

    def gather(self, *cards, then=1.2):
        """Into a packet, of which only the top card shows, and away."""
        top, *under = [self.prop(card) for card in cards] or self.props
        for prop in under:
            self._carry({top: prop.at}, 0.2)
            self.props.remove(prop)
        return self.take(top, then)

    def turn_over(self, card, shows, then=2.0):
        prop = self.prop(card)
        self._carry({prop: prop.at}, 0.2)
        prop.card = shows if shows == "back" else parse_card(str(shows))
        self._carry({prop: prop.at}, 0.2)
        return self.wait(then)

    def touch(self, card, seconds):
        self._carry({self.prop(card): self.prop(card).at}, seconds)
        return self.said()

    def hold_up(self, cards, seconds=1.2, then=0.6):
        """All together, and then away."""
        held = [self._new(card, self.place(1.2 * slot + 2j)) for slot, card in enumerate(cards.split())]
        self._carry({prop: prop.at for prop in held}, seconds)
        self.remove(*held)
        return self.wait(then)

    def show_in_turn(self, cards):
        return [said for card in cards.split() for said in self.hold_up(card)]

    # Everyone else.

    def cover(self, seconds, *cards, looks_bare=False, meanwhile=lambda: None, then=2.0):
        self.covered, self.cover_looks_bare = [self.prop(card) for card in cards] or "all", looks_bare
        self._pass(seconds / 2)
        meanwhile()
        self._pass(seconds / 2)
        self.covered = ()
        return self.wait(then)

    def bump(self, by=0.7 + 0.5j, turn=1, then=2.0):
        """`by` is in card widths. The frame in between is blurred."""

        def move():
            self.shift, self.turn = self.shift + by * WIDTH, self.turn * turn

        return self.cover(0.4, meanwhile=move, then=then)
