"""A stall with no pictures: an assistant's actions become sketches, for the real engine."""

import random
from dataclasses import dataclass, field, replace
from math import inf

import numpy as np

from fifthcard.app.act.loading import shipped_act
from fifthcard.app.config.setup import Setup
from fifthcard.app.show.events import CameraNews
from fifthcard.app.words.events import worded
from fifthcard.app.words.status import status
from fifthcard.protocol import parse_card, parse_cards
from fifthcard.vision.sources.frames import Frame, Gap
from fifthcard.vision.table import Doubt, Reading, Table
from sketch import LENGTH, WIDTH, Sketch, SketchEngine

CORNERS = [complex(x * WIDTH, y * LENGTH) / 2 for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
WINGS = 500j
"""From a place on the table to where the assistant holds the cards."""
WRIST = 0.7j * LENGTH
"""From a card to the hand that is on it."""
WRAP = 7 * WIDTH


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
    """`card` is None for something that cannot be read, and "back" for whatever is read as a back."""

    card: object
    at: complex
    touched: bool = False
    size: float = 1.0
    _drawn: dict = field(default_factory=dict)


class Stall:
    """Places are slots along a line, with further lines at 1j, 2j. Each action returns what was said."""

    def __init__(self, rate=10, flaws=0.0, seed=0, **setup):
        """`flaws` is the share of looks in which a card is lost, doubted, out of place or misread.

        Unless told otherwise, rows start at the left and need no cue.
        """
        self.engine = SketchEngine(Setup(**{"start": "left", **setup}))
        self.rate, self.flaws, self.chance = rate, flaws, random.Random(seed)
        self.props, self.events, self.frame = [], [], 0
        self.pitch = 1.2
        self.turn, self.shift, self.mirrored = 1, 0, False
        """The camera."""
        self.covered, self.cover_looks_bare, self.misread = (), False, {}
        self.hand_is_seen, self.half_height = True, inf
        self.sees_backs = True
        self.hand, self.wraps = None, False
        """Where a hand is, read or not; and whether the frame is corrupt, with its sides changed over."""
        self._told = 0

    @property
    def now(self):
        return self.frame / self.rate

    @property
    def game(self):
        return self.engine.state.game

    @property
    def state(self):
        return self.engine.state

    @property
    def status(self):
        return status(self.state)

    def _hear(self, happened):
        happened = [each for each in happened if each != CameraNews(None)]
        self.events += worded(happened, self.state, shipped_act()) if happened else []

    def said(self):
        told, self._told = self._told, len(self.events)
        return [brief(event) for event in self.events[told:]]

    # The camera and the reader.

    def _in_picture(self, point):
        return self.turn * point + self.shift

    def _reading(self, prop, off=0):
        key = prop.card, prop.at + off, prop.touched, prop.size, self.turn, self.shift
        if key not in prop._drawn:
            points = [self._in_picture(prop.at + off + prop.size * corner) for corner in CORNERS]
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
        in_view = [prop for prop in in_view if abs(self._in_picture(prop.at).imag) < self.half_height]
        if self.wraps:
            in_view = [
                replace(prop, at=prop.at - WRAP * (prop.at.real > 1.5 * WIDTH) + WRAP / 2) for prop in in_view
            ]
        cards = (self._flawed(prop) for prop in in_view if prop.card != "back")
        backs = [self._reading(prop) for prop in in_view if prop.card == "back" and self.sees_backs]
        backs = (back for back in backs if not self.flaws or self.chance.random() >= self.flaws)
        cards = tuple(card for card in cards if card)
        return Table(cards, (), tuple(backs), self.mirrored)

    def _things(self):
        """Whatever hides a single card is a hand."""
        hidden = () if self.covered == "all" else self.covered
        things = [("hand" if prop in hidden else prop.card, prop.at) for prop in self.props]
        things += [("hand", prop.at + WRIST) for prop in hidden]
        things += [("hand", self.hand)] * (self.hand is not None)
        return frozenset([*things, *((card, 99j * LENGTH) for card in self.misread)])

    def tick(self):
        self.frame += 1
        cover = None if self.covered != "all" else "cloth" if self.cover_looks_bare else "coat"
        shift = self.shift + self.turn * WRAP / 2 * self.wraps
        sketch = Sketch(self._things(), self.turn, shift, cover, self.half_height, self._table())
        self._hear(self.engine.step(Frame(self.now, sketch)))

    def _pass(self, seconds):
        for _ in range(round(seconds * self.rate)):
            self.tick()

    def wait(self, seconds=2.0):
        self._pass(seconds)
        return self.said()

    def press(self, command):
        self._hear(self.engine.obey(command))
        return self.said()

    def interrupt(self):
        self.engine.step(Gap(self.now, "The camera is unplugged."))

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
                self.hand = prop.at + WRIST
            self.tick()
        self.hand = None
        for prop in moves:
            prop.touched = False

    def lay(self, card, slot, then=0.6, size=1.0):
        prop = self._new(card, self.place(slot) + WINGS)
        prop.size = size
        self._carry({prop: self.place(slot)})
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
