"""Seeded random rounds of what people do, with keys at random moments, read by a flawed reader."""

import cmath
import random
from collections import Counter

import pytest

from fifthcard.app.show import commands
from fifthcard.app.show.phases import AskingWhichEnd
from fifthcard.app.show.proof.row import End
from fifthcard.protocol import Berlekamp, Cheney, Convention, Kleber
from stall import Stall

SHOWS, SHOWS_A_TEST, ROUNDS_A_SHOW = 200, 20, 50
SETUPS = [
    {},
    {"method": Cheney(Convention.named("disguised"))},
    {"method": Berlekamp()},
    {"method": Kleber(hand_size=4), "cards": "numbered"},
    {"method": Kleber(hand_size=6, deck=200), "cards": "numbered"},
]
KEYS_A_TICK = 0.03
AT_ANY_TIME = [commands.Repeat(), commands.Adjust(hints=True), commands.Experiment(False)]


class MeddledStall(Stall):
    """Someone keeps pressing whichever of `keys` they like."""

    keys = ()

    def tick(self):
        super().tick()
        if self.chance.random() < KEYS_A_TICK:
            is_asking = isinstance(self.game.phase, AskingWhichEnd)
            answers = [] if is_asking else [commands.ChooseFirst(End.OTHER)]
            keys = [key for key in self.keys if self.game.on_show or not isinstance(key, commands.Enter)]
            self._hear(self.player.obey(self.chance.choice([*AT_ANY_TIME, *answers, *keys]), self.now))


class Assistant:
    """Plays by the rules, among people who do not, and knows what the magician should say."""

    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        self.cue, start = chance.choice(("card", "card", True, False)), chance.choice(("left", "auto"))
        setup = {"start": start, "cue": self.cue, **chance.choice(SETUPS)}
        self.stall = stall = MeddledStall(5, chance.choice((0, 0.01)), seed, **setup)
        stall.turn = chance.choice((1, -1, 1j)) if start == "auto" else 1
        stall.pitch, stall.hand_is_seen = chance.uniform(1.05, 1.5), chance.random() < 0.7
        self.method, self.length = stall.game.setup.method, stall.game.setup.method.row_length
        self.line, self.outcomes = 0j, Counter()

    def odds(self, share):
        return self.chance.random() < share

    def deal(self, last):
        """From all that is not on the table, so the last round's cards come again, though not all at once."""
        on_the_table = {prop.card for prop in self.stall.props}
        stock = [card for card in self.stall.game.setup.deck if card not in on_the_table]
        coin = self.chance.choice("HT") if self.method.sends_coin else None
        trick = self.chance.choice(self.method.legal_tricks(self.chance.sample(stock, self.length + 1), coin))
        return self.deal(last) if last and set(trick.row) <= {*last.row, last.hidden} else trick

    def announced(self):
        return [event.row for event in self.stall.events if event.event == "announce"]

    def expect(self, row=None):
        """Since last asked, this row and nothing else should have been announced."""
        announced = self.announced()
        self.stall.events.clear()
        self.outcomes["wrong"] += sum(each != row for each in announced)
        self.outcomes["twice"] += max(announced.count(row) - 1, 0)
        self.outcomes["stuck"] += row is not None and row not in announced

    def swapped(self, row):
        first, second = self.chance.sample(range(self.length), 2)
        other = list(row)
        other[first], other[second] = row[second], row[first]
        return tuple(other), (row[first], row[second])

    def disturb(self):
        stall, chance = self.stall, self.chance
        if self.odds(0.15):
            stall.cover(chance.uniform(0.4, 3), looks_bare=self.odds(0.4), then=0.6)
        if self.odds(0.1) and stall.props:
            stall.cover(chance.uniform(0.4, 2), chance.choice(stall.props).card, then=0.4)
        if self.odds(0.1):
            stall.bump(cmath.rect(chance.uniform(0.2, 1), chance.uniform(0, 7)), then=0.6)
        if self.odds(0.05):
            stall.interrupt()
            stall.wait(3.2)

    def lay(self, card, slot, then=0.0):
        """In the place of whatever is there."""
        stall = self.stall
        for prop in [prop for prop in stall.props if prop.at == stall.place(self.line + slot)]:
            stall.take(prop, then=0.6 if prop.card == "back" else 0.2)
        stall.lay(card, self.line + slot, then)

    def show_all_five(self, trick):
        cards = self.chance.sample([*trick.row, trick.hidden], self.length + 1)
        self.stall.lay_row(cards, self.line, pause=self.chance.choice((0.4, 2)), then=1.4)
        if self.odds(0.5):
            self.stall.turn_over(cards[-1], "back")
        self.stall.gather()

    def lay_row(self, trick):
        stall, row, mistake = self.stall, trick.row, None
        if self.cue and not stall.props:
            if self.odds(0.1):
                self.show_all_five(trick)
            if self.odds(0.2):
                self.lay("back", self.length + self.chance.choice((0, 1)), then=0.6)
        if self.odds(0.2):
            row, mistake = self.swapped(row)
        pause, from_the_far_end = (
            self.chance.choice((0.4, 0.4, 1.2, 2.4)),
            not stall.props and self.odds(0.15),
        )
        for number, slot in enumerate(range(self.length)[:: -1 if from_the_far_end else 1]):
            stall.wait(pause if number else 0)
            self.lay(row[slot], slot)
        if self.cue and self.odds(0.5):  # only the assistant knows that the row is not finished
            stall.wait(2)
            self.disturb()
        if mistake:
            stall.swap(*mistake, then=0)

    def have_it_named(self, row):
        """The operator does what the status asks for."""
        stall = self.stall
        if self.cue == "card":
            stall.wait(0.4)
            self.lay("back", self.length)
        for wait in (1.4, 2, 2):
            stall.wait(wait)
            if self.announced():
                break
            if not isinstance(stall.game.phase, AskingWhichEnd) and (self.cue is True or wait == 2):
                self.outcomes["needed a key"] += self.cue is not True
                stall.press(commands.Cue())
            if isinstance(asking := stall.game.phase, AskingWhichEnd):
                self.outcomes["asked"] += 1
                stall.press(commands.ChooseFirst(End(asking.row.ends.index(row[0]))))
        self.expect(row)

    def meddle(self, trick):
        stall = self.stall
        stall.keys = [commands.Cue(), commands.Enter(trick.row)]
        self.disturb()
        if self.odds(0.3):
            if not self.cue or self.odds(0.5):
                stall.press(commands.Experiment(True))
            stall.swap(*self.swapped(trick.row)[1], then=1.4)
            if self.cue and self.odds(0.5):
                self.lay("back", self.length, then=1.4)
            stall.press(commands.Experiment(False))
        elif self.odds(0.1):
            stall.keys = ()
            stall.press(commands.NewRound())
            stall.wait(0.8)
            stall.press(commands.Cue())
            stall.wait(0.8)
            self.expect(trick.row if self.announced() else None)
        stall.keys = ()

    def reveal(self, trick):
        stall, rights = self.stall, self.stall.game.score.right
        is_open = stall.game.to_reveal is not None
        self.lay(trick.hidden, self.length, then=1)
        self.outcomes["reveal missed"] += is_open and stall.game.score.right != rights + 1
        stall.keys = [commands.Cue(), commands.Celebrate()] if is_open else ()
        self.disturb()
        if self.odds(0.1):
            stall.swap(self.chance.choice(trick.row), trick.hidden, then=1.4)
        stall.keys = ()

    def tidy(self, trick):
        stall, way = self.stall, self.chance.random()
        if way < 0.5 or len(stall.props) > 2 * self.length:
            stall.gather()
            if self.odds(0.2):
                stall.lay(self.chance.choice(trick.row), self.line + self.length + 1, then=1)
        elif way < 0.7:
            stall.gather(*(prop for prop in stall.props if prop.at.real < stall.place(self.length).real))
            self.disturb()  # the fifth, or a pile, stays
        elif way < 0.85:
            self.line = 1j - self.line
        # Otherwise the next row replaces this one, card by card.

    def play(self, rounds):
        trick = None
        for _ in range(rounds):
            trick = self.deal(trick)
            self.lay_row(trick)
            self.have_it_named(trick.row)
            self.meddle(trick)
            if self.odds(0.8):
                self.reveal(trick)
            self.tidy(trick)
            self.expect()
            self.outcomes["rounds"] += 1
        self.outcomes["miscounted"] += abs(self.stall.game.score.rounds - rounds)
        return self.outcomes


@pytest.mark.parametrize("first_seed", range(0, SHOWS, SHOWS_A_TEST))
def test_every_round_gets_one_answer_which_is_right_and_counted_once(first_seed, thorough):
    seeds = range(first_seed, first_seed + SHOWS_A_TEST, 1 if thorough else 10)
    shows = {seed: Assistant(seed).play(ROUNDS_A_SHOW) for seed in seeds}
    faults = ("wrong", "twice", "stuck", "miscounted")
    assert {seed: show for seed, show in shows.items() if any(show[fault] for fault in faults)} == {}
    totals = sum(shows.values(), Counter())
    assert totals["rounds"] == (1000 if thorough else 100)
    # Silence is right where a card of the last round may or may not have been laid anew.
    assert totals["needed a key"] + totals["reveal missed"] <= (8 if thorough else 2)
