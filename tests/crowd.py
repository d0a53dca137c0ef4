"""Seeded rounds of what people, rooms and cameras do, with keys at any moment, read by a flawed reader."""

import cmath
import random
from collections import Counter

from fifthcard.app.show import commands
from fifthcard.app.show.commands import FIRST_END_KEYS, Key
from fifthcard.app.show.happenings import KEY_WAITS_S
from fifthcard.app.show.phases import AskingWhichEnd
from fifthcard.protocol import Berlekamp, Cheney, Convention, Kleber
from sketch import LENGTH, WIDTH
from stall import Stall

SETUPS = [
    {},
    {},
    {"method": Cheney(Convention.named("disguised"))},
    {"method": Berlekamp()},
    {"method": Kleber(hand_size=4), "cards": "numbered"},
    {"method": Kleber(hand_size=6, deck=200), "cards": "numbered"},
]
KEYS_A_SECOND = 0.1
KEYS = [
    *[Key.CUE] * 6,
    Key.NEW_ROUND,
    Key.REPEAT,
    Key.CELEBRATE,
    Key.TAKE_BACK,
    Key.EXPERIMENT,
    Key.END_EXPERIMENT,
    Key.FIRST_IS_OTHER,
    commands.Adjust(hints=True),
]
WALLET = 1.3


class Crowd(Stall):
    """An assistant who plays by the rules among people who do not, and a judge of all that is named."""

    def __init__(self, seed):
        chance = random.Random(seed)
        self.cue, start = (
            chance.choice(("card", "card", "card", True, False)),
            chance.choice(("left", "auto")),
        )
        setup = {"start": start, "cue": self.cue, **chance.choice(SETUPS)}
        super().__init__(chance.choice((5, 5, 10)), chance.choice((0, 0.01)), seed, **setup)
        self.turn = chance.choice((1, -1, 1j)) if start == "auto" else 1
        self.pitch, self.hand_is_seen = chance.uniform(1.05, 1.4), chance.random() < 0.7
        self.corrupt = chance.choice((0, 0, 0.1))
        self.method, self.length = self.game.setup.method, self.game.setup.method.row_length
        self.line, self.is_opposite, self.outcomes = 0j, False, Counter()
        self.trick, self.is_finished, self.named = None, False, []
        self._keys, self._offers = [], []

    def odds(self, share):
        return self.chance.random() < share

    # The judge.

    def tick(self):
        self.wraps = not self.wraps and self.odds(self.corrupt)
        super().tick()
        missing = self.game.missing
        self._offers.append(set(missing.about) if missing.cause in ("leftover", "stray") else set())
        if self.odds(KEYS_A_SECOND / self.rate):
            key = self.chance.choice(KEYS)
            # Only an operator who answers a question wrongly can make that key name a wrong card.
            if not (key in FIRST_END_KEYS and isinstance(self.game.phase, AskingWhichEnd)):
                self.press(key)

    def press(self, command):
        if command is Key.CUE:
            self._keys.append(
                (self.now, set.intersection(*self._offers[-self.rate :], set(self.game.setup.deck)))
            )
        if command in (Key.NEW_ROUND, Key.CELEBRATE):
            self.named = [(row, True) for row, _ in self.named]
        return super().press(command)

    def _hear(self, happened):
        told = len(self.events)
        super()._hear(happened)
        for event in self.events[told:]:
            if event.event == "announce":
                self.outcomes[self._judged(event.row)] += 1
                self.named.append((event.row, False))

    def _judged(self, row):
        """A key says that the cards which lie there are the row, so they may be named as they lie."""
        offers = [offer for at, offer in self._keys if self.now <= at + KEY_WAITS_S]
        if self.named[-1:] == [(row, False)]:
            return "twice"
        if row == self.trick.row and (self.is_finished or offers or not self.cue):
            return "right"
        places = [prop.at for card in row for prop in self.props if prop.card == card]
        lies_so = len(places) == len(row) and all(
            0 < (second - first).real < 3 * WIDTH and abs((second - first).imag) < LENGTH / 2
            for first, second in zip(places[:: self.way], places[:: self.way][1:], strict=False)
        )
        strangers = set(row) - {*self.trick.row, self.trick.hidden}
        is_vouched_for = any(strangers <= offer for offer in offers) and lies_so
        # A row that is wholly left over is read as its own assistant laid it.
        is_old = any(row == before for before, _ in self.named) and any(set(row) <= offer for offer in offers)
        return "keyed early" if is_vouched_for or is_old else "wrong"

    # The assistant.

    @property
    def way(self):
        return -1 if self.is_opposite else 1

    def slot(self, number):
        return self.line + (self.length - number if self.is_opposite else number)

    def lay_at(self, card, number, then=0.0):
        """In the place of whatever is there."""
        place = self.place(self.slot(number))
        for prop in [prop for prop in self.props if abs(prop.at - place) < 0.9 * WIDTH]:
            self.take(prop, then=0.8 if prop.card == "back" else 0.2)
        self.lay(card, self.slot(number), then)

    def deal(self):
        """From all that is not on the table, so the last round's cards come again, though not all at once."""
        on_the_table, last = {prop.card for prop in self.props}, self.trick
        stock = [card for card in self.game.setup.deck if card not in on_the_table]
        coin = self.chance.choice("HT") if self.method.sends_coin else None
        trick = self.chance.choice(self.method.legal_tricks(self.chance.sample(stock, self.length + 1), coin))
        return self.deal() if last and set(trick.row) <= {*last.row, last.hidden} else trick

    def two_of(self, row):
        return self.chance.sample(row, 2)

    def hover(self, seconds):
        """The hand that has just let go moves about below the row."""
        for _ in range(round(seconds * self.rate)):
            self.hand = self.place(self.slot(self.chance.uniform(0, self.length))) + 1.2j * LENGTH
            self.tick()
        self.hand = None

    def show_all_five(self):
        for number, card in enumerate(
            self.chance.sample([*self.trick.row, self.trick.hidden], self.length + 1)
        ):
            self.lay_at(card, number, self.chance.choice((0.4, 2)))
        self.wait(1)
        if self.odds(0.5):
            self.turn_over(card, "back")
        self.gather()

    def lay_the_row(self, has_changed_sides):
        """Gives the two cards that are in each other's places, if any."""
        row, numbers, slip = list(self.trick.row), list(range(self.length)), ()
        if self.odds(0.5):
            one, other = slip = self.two_of(row)
            row = [{one: other, other: one}.get(card, card) for card in row]
        pause = self.chance.choice((0.4, 0.4, 1.2, 2.4))
        # With a key, only the order of laying can show that the assistant has changed sides.
        if not (has_changed_sides or self.props) and self.odds(0.3):
            pause, numbers = 0.4, self.chance.sample(numbers, self.length)
        for number in numbers:
            self.wait(pause)
            self.lay_at(row[number], number)
        return slip

    def is_invited_to_press(self):
        is_the_row = set(self.game.missing.about) <= set(self.trick.row)
        return is_the_row and ("Space" in self.status or "give the cue" in self.status)

    def have_it_named(self):
        """The operator does what the status asks for."""
        for attempt in range(7):
            self.wait(1.4 if attempt else 2.4)
            if (self.trick.row, False) in self.named or (self.trick.row, True) in self.named:
                return
            if isinstance(asking := self.game.phase, AskingWhichEnd):
                self.outcomes["asked"] += 1
                self.press(FIRST_END_KEYS[asking.ends[0] != self.trick.row[0]])
            elif self.game.on_show:
                self.press(Key.NEW_ROUND)
            elif attempt != 3 and self.is_invited_to_press():
                self.outcomes["needed a key"] += self.cue is not True and not self.named
                self.press(Key.CUE)
            elif attempt:
                self.outcomes["laid again"] += 1
                self.gather()
                for number, card in enumerate(self.trick.row):
                    self.lay_at(card, number, 0.4)
        self.outcomes["stuck"] += 1

    # Everyone else.

    def disturb(self):
        chance, way = self.chance, self.chance.random()
        if way < 0.15:
            self.cover(chance.uniform(0.4, 3), looks_bare=self.odds(0.4), then=0.6)
        elif way < 0.25 and self.props:
            self.cover(chance.uniform(0.4, 2), chance.choice(self.props), then=0.4)
        elif way < 0.35:
            self.bump(cmath.rect(chance.uniform(0.2, 1), chance.uniform(0, 7)), then=0.6)
        elif way < 0.4:
            self.interrupt()
            self.wait(3.2)

    def while_the_row_may_be_wrong(self):
        way, fifth = self.chance.random(), self.place(self.slot(self.length))
        is_free = all(
            abs(prop.at - fifth) > 2.1 * WIDTH or prop.card in self.trick.row for prop in self.props
        )
        decks = [prop for prop in self.props if prop.card == "back"]
        if way < 0.15 and is_free:
            self.lay("back", self.slot(self.length + 1.1), 1.6)
        elif way < 0.3 and is_free:
            self.lay("back", self.slot(self.length + 0.2), 1.6, size=WALLET)
            self.take("back")
        elif way < 0.5 and decks:
            self._carry({decks[0]: decks[0].at + 0.2j * LENGTH * self.chance.choice((-1, 1))})
            self.wait(1.4)
        elif way < 0.6:
            self.hand = fifth
            self.wait(1.5)
            self.hand = None
        self.wait(1)
        self.disturb()

    def after_the_answer(self):
        self.disturb()
        if self.odds(0.25) and self.game.on_show:
            if not self.cue or self.odds(0.5):
                self.press(Key.EXPERIMENT)
            self.swap(*self.two_of(self.trick.row), then=1.4)
        if self.odds(0.8):
            self.lay_at(self.trick.hidden, self.length, then=1)
            self.disturb()
        self.press(Key.END_EXPERIMENT)

    def tidy(self):
        way = self.chance.random()
        if way < 0.6 or len(self.props) > 2 * self.length:
            self.gather()
            if self.odds(0.2):
                self.lay(self.trick.hidden, self.slot(-1), then=4)
        elif way < 0.75:
            self.gather(*self.trick.row)
            self.disturb()  # the fifth, or a pile, stays
        elif way < 0.85:
            self.line = 1j - self.line
        # Otherwise the next row replaces this one, card by card.

    def play_a_round(self):
        self.trick, self.is_finished = self.deal(), False
        has_changed_sides = bool(self.cue) and not self.props and self.odds(0.15)
        self.is_opposite ^= has_changed_sides
        if self.cue and not self.props:
            if self.odds(0.1) and not has_changed_sides:
                self.show_all_five()
            if self.odds(0.3):
                self.lay("back", self.slot(self.length + self.chance.choice((0.2, 1.1))), then=0.6)
        self.named = self.named[-1:]
        slip = self.lay_the_row(has_changed_sides)
        if self.cue:  # only the assistant knows that the row is not finished
            self.wait(0.6)
            self.while_the_row_may_be_wrong()
        is_late = bool(slip) and (not self.cue or self.odds(0.3))
        if slip and not is_late:
            self.swap(*slip, then=0.6)
        if self.cue == "card":
            self.lay_at("back", self.length)
        if is_late:
            self.hover(self.chance.uniform(0.2, 2.5))
            self.swap(*slip, then=0)
        self.is_finished = True
        self.have_it_named()
        self.after_the_answer()
        self.tidy()
        self.outcomes["rounds"] += 1

    def play(self, rounds):
        for _ in range(rounds):
            self.play_a_round()
        return self.outcomes
