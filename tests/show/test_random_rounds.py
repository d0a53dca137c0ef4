"""Seeded random rounds of laying, swapping, hiding, bumping and leaving behind, read by a flawed reader."""

import cmath
import random
from collections import Counter
from contextlib import suppress

import pytest

from fifthcard.protocol import Berlekamp, Cheney, Convention, Kleber, RefusedError
from stall import Stall

SHOWS, SHOWS_A_TEST, ROUNDS_A_SHOW = 200, 20, 50
SETUPS = [
    {},
    {"method": Cheney(Convention.named("disguised"))},
    {"method": Berlekamp()},
    {"method": Kleber(hand_size=4), "cards": "numbered"},
    {"method": Kleber(hand_size=6, deck=200), "cards": "numbered"},
]


class Assistant:
    """Plays by the rules, and knows what the magician should say."""

    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        start = chance.choice(("left", "auto"))
        self.stall = stall = Stall(5, chance.choice((0, 0.01)), seed, start=start, **chance.choice(SETUPS))
        stall.turn = chance.choice((1, -1)) if start == "auto" else 1
        stall.pitch, stall.hand_is_seen = chance.uniform(1.05, 1.5), chance.random() < 0.7
        self.method, self.length = stall.rounds.setup.method, stall.rounds.setup.method.row_length
        self.line, self.outcomes = 0j, Counter()

    def odds(self, share):
        return self.chance.random() < share

    def deal(self):
        """From all that is not on the table, so the last round's cards come again."""
        on_the_table = {prop.card for prop in self.stall.props}
        stock = [card for card in self.stall.rounds.setup.deck if card not in on_the_table]
        coin = self.chance.choice("HT") if self.method.sends_coin else None
        return self.chance.choice(self.method.legal_tricks(self.chance.sample(stock, self.length + 1), coin))

    def expect(self, row=None):
        """Since last asked, this row and nothing else should have been announced."""
        if row and not any(event.event == "announce" for event in self.stall.events):
            self.stall.wait(2)  # a misreading or two may hold it up
        announced = [event.row for event in self.stall.events if event.event == "announce"]
        self.stall.events.clear()
        self.outcomes["wrong"] += sum(each != row for each in announced)
        self.outcomes["twice"] += max(announced.count(row) - 1, 0)
        self.outcomes["missed"] += row is not None and row not in announced
        return row in announced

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
            by = cmath.rect(chance.uniform(0.2, 1), chance.uniform(0, 7))
            stall.bump(by, then=0.6)

    def lay(self, trick):
        stall, row, mistake = self.stall, trick.row, None
        if self.odds(0.1) and stall.rounds.direction.warning is None:
            row, mistake = self.swapped(row)
        old = {prop.at: prop.card for prop in stall.props}
        pause = self.chance.choice((0.4, 0.4, 1.2, 2.4))
        for slot, card in enumerate(row):
            if (replaced := old.get(stall.place(self.line + slot))) is not None:
                stall.take(replaced, then=0.2)
            stall.lay(card, self.line + slot, then=0)
            if slot < self.length - 1:
                stall.wait(pause)
        if mistake:
            stall.swap(*mistake, then=0)
        stall.wait(1.4)

    def play_round(self):
        stall, trick = self.stall, self.deal()
        self.lay(trick)
        if self.expect(trick.row):
            self.disturb()
            if self.odds(0.1):
                row, pair = self.swapped(trick.row)
                with suppress(RefusedError):
                    trick = self.method.decode(row)
                    stall.swap(*pair, then=1.4)
                    self.expect(row)
            if self.odds(0.8) and all(prop.card != trick.hidden for prop in stall.props):
                fifth = self.line + self.length
                for prop in [prop for prop in stall.props if prop.at == stall.place(fifth)]:
                    stall.take(prop.card, then=0.2)
                stall.lay(trick.hidden, fifth)
                reveals = [event.correct for event in stall.events if event.event == "reveal"]
                self.outcomes["reveal missed"] += reveals != [True]
                self.disturb()
            self.tidy(trick)
        else:
            stall.gather()
        self.expect()
        self.outcomes["rounds"] += 1

    def tidy(self, trick):
        stall, way = self.stall, self.chance.random()
        if way < 0.5 or len(stall.props) > 2 * self.length:
            stall.gather()
            if self.odds(0.2):
                stall.lay(self.chance.choice(trick.row), self.line + self.length + 1, then=1)
        elif way < 0.7:
            stall.gather(*trick.row)  # and the fifth, or a pile, stays
            self.disturb()
        elif way < 0.85:
            self.line = 1j - self.line
        # Otherwise the next row replaces this one, card by card.


def play_show(seed):
    assistant = Assistant(seed)
    for _ in range(ROUNDS_A_SHOW):
        assistant.play_round()
    return assistant.outcomes


@pytest.mark.parametrize("first_seed", range(0, SHOWS, SHOWS_A_TEST))
def test_no_row_is_announced_wrongly_or_twice(first_seed, thorough):
    seeds = range(first_seed, first_seed + SHOWS_A_TEST, 1 if thorough else 10)
    shows = {seed: play_show(seed) for seed in seeds}
    totals = sum(shows.values(), Counter())
    assert totals["rounds"] == (1000 if thorough else 100)
    assert [seed for seed, show in shows.items() if show["wrong"] or show["twice"]] == []
    # Silence is right where a card of the last round may or may not have been laid anew.
    assert totals["missed"] + totals["reveal missed"] <= (8 if thorough else 2)
