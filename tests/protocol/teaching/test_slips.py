"""What is said of a mistake must be so. Its claims are read back from the words, and worked out afresh."""

import random
import re
from dataclasses import replace
from itertools import permutations

import pytest

from conventions import random_convention
from fifthcard.protocol import Berlekamp, Cheney, Kleber, decode, parse_card, parse_cards
from fifthcard.protocol.cards import RANK_NAMES, SUIT_NAMES
from fifthcard.protocol.kleber.orders import unpack
from fifthcard.protocol.method import sends
from fifthcard.protocol.teaching.slips import check_answer, check_row

CARD = r"[Tt]he (\w+ of \w+)"


@pytest.mark.parametrize(
    ("method", "row", "hidden", "message"),
    [
        (
            Cheney(),
            "JC 8D 10H 4S",
            "AC",
            "This row sends 4; you need 3. Perhaps you counted the jack itself as step one. Swap the "
            "last two cards.",
        ),
        (
            Cheney(),
            "JC 2C 2H 8D",
            "10S",
            "The ten of spades has no partner of its suit, so it cannot be hidden. Hide the two of "
            "clubs instead.",
        ),
        (
            Cheney(),
            "7C 9D KC 5H",
            "3C",
            "is 9 steps, and a row sends at most 6. With that pair you would hide the seven of clubs. To "
            "hide the three of clubs, the anchor must be the king",
        ),
        (
            Cheney(),
            "JC 2H 10S 8D",
            "2C",
            "This row sends 2; you need 4. Perhaps you compared the cards by suit first, or laid",
        ),
        (Kleber(), "2S JC 3S QH", "5H", "This row sends 2; you need 3."),
    ],
)
def test_the_plain_fact_comes_first(method, row, hidden, message):
    correction = check_row(method, parse_cards(row), parse_card(hidden))
    assert message in correction.message
    assert not re.search("ace |wrong end|lower card", correction.message)


def test_no_suit_is_taken_from_a_card_that_is_not_there():
    assert check_answer(Cheney(), parse_cards("JH JS 3H AC"), parse_card("4D")).message == (
        "The anchor is the first card, the jack of hearts, so the suit is hearts, not diamonds. "
        "It is the four of hearts."
    )


@pytest.mark.parametrize(
    ("slip", "row", "hidden"),
    [
        ("counted-anchor", "JC 8D 10H 4S", "AC"),
        ("hid-lower", "7C 2D 9H 5S", "3C"),
        ("past-the-king", "2C 4D 9H 5S", "JC"),
        ("sorted-row", "3C 5S 8D 10H", "7C"),
        ("right-to-left", "10D 4H 6C 9S", "QS"),
        ("suit-first", "2C 9D KS 5H", "4C"),
        ("tie-order", "2S 7D KC 7H", "6S"),
        ("anchor-suit", "6C 9S 4H 10D", "QS"),
        ("ace-order", "9S 4H AD 10C", "JS"),
    ],
)
def test_each_slip_of_an_assistant_is_named(slip, row, hidden):
    assert slip in check_row(Cheney(), parse_cards(row), parse_card(hidden)).slips[:2]


@pytest.mark.parametrize(
    ("slip", "row", "answer"),
    [
        ("counted-anchor", "9S 6C 4H 10D", "JS"),
        ("hid-lower", "9S 6C 4H 10D", "6S"),
        ("past-the-king", "JC 8D 10S 2H", "KC"),
        ("sorted-row", "9S 6C 4H 10D", "10S"),
        ("right-to-left", "9S 6C 4H 10D", "JD"),
        ("suit-first", "2C 9D KS 5H", "4C"),
        ("tie-order", "2S 7D KC 7H", "6S"),
        ("anchor-suit", "9S 6C 4H 10D", "QH"),
        ("miscounted", "9S 6C 4H 10D", "3S"),
    ],
)
def test_each_slip_of_a_magician_is_named(slip, row, answer):
    assert slip in check_answer(Cheney(), parse_cards(row), parse_card(answer)).slips


def claims(pattern, words):
    """The groups of each match, as cards and numbers where they are."""
    for match in re.finditer(pattern, words):
        yield [
            int(part) if part.isdecimal() else parse_card(part) if " of " in part else part
            for part in match.groups()
        ]


def steps(method, start, end):
    way = 1 if method.convention.count == "forward" else -1
    return (end.rank - start.rank) * way % max(card.rank for card in method.cards())


def sent_by(method, row):
    """The anchor, and how far from it the card is that the row sends, even if that is in the row."""
    anchor, others = method.split(row)
    return anchor, method.steps_sent(others)


def by_another_ranking(method, slip):
    rule = method.convention
    changes = {
        "tie-order": [{"suits": "".join(suits)} for suits in permutations("CDHS")],
        "ace-order": [{"ace": "high" if rule.ace == "low" else "low"}],
        "suit-first": [{"order": "suit-first"}],
        "rank-first": [{"order": "rank-first"}],
    }
    return [replace(method, convention=replace(rule, **change)) for change in changes.get(slip, [])]


def check_guesses(method, row, card, correction):
    """Each slip must lead from this row to this card, with the cards that it speaks of."""
    anchor, sent = sent_by(method, row)
    others = [each for each in row if each != anchor]
    ranks, needed = [each.rank for each in others], steps(method, anchor, card)
    assert ("Perhaps you" in correction.words) == (len(correction.slips) > 1) or correction.slips == (
        "anchor-suit",
    )
    for slip in correction.slips[:-1]:
        if mistaken := by_another_ranking(method, slip):
            assert any(each.steps_sent(others) == needed for each in mistaken)
        assert slip != "tie-order" or len(set(ranks)) < len(ranks)
        assert slip != "ace-order" or 1 in ranks
        assert slip != "right-to-left" or sends(method, row[::-1], card)
        assert (
            slip != "counted-anchor"
            or (sent == needed + 1 and f"the {RANK_NAMES[anchor.rank - 1]} itself" in correction.words)
            or len(correction.slips) > 3
        )
        assert slip != "others-reversed" or method.steps_sent(others[::-1]) == needed
    for (said,) in claims(rf"anchor is the \w+ card, {CARD}", correction.words):
        assert said == anchor
    return anchor, sent, needed


def random_cheney(chance):
    return Cheney(random_convention(chance), hand_size=chance.choice((3, 4, 5, 5, 5)))


def check_repair(method, row, hidden, correction):
    repaired, words = correction.repaired, correction.words
    assert repaired == decode(repaired.row, method)
    assert {*repaired.row, repaired.hidden} == {*row, hidden}
    assert [card for (card,) in claims(f"Hide {CARD} instead", words)] == [repaired.hidden] * (
        repaired.hidden != hidden
    )
    assert (
        ("Turn the row round" in words)
        == ("wrong end" in words)
        == ((repaired.row, repaired.hidden) == (tuple(row[::-1]), hidden))
    )
    for (which,) in claims(r"Swap the (.*) cards", words):
        ordinals = ["first", "second", "third", "fourth"]
        pairs = {"first two": [0, 1], "last two": [len(row) - 2, len(row) - 1]}
        slots = pairs.get(which) or [ordinals.index(each) for each in which.split(" and ")]
        assert [slot for slot, card in enumerate(row) if repaired.row[slot] != card] == slots


def test_what_is_said_of_a_wrong_row_is_so_and_agrees_with_its_repair():
    chance, faults, slips = random.Random(3), set(), set()
    for _ in range(4000):
        method = random_cheney(chance)
        hand = chance.sample(method.cards(), method.hand_size)
        if chance.random() < 0.6:  # few rows laid at random hide the right card
            trick = chance.choice(method.legal_tricks(hand))
            hand = [*chance.sample(trick.row, len(trick.row)), trick.hidden]
        *row, hidden = hand
        correction = check_row(method, row, hidden)
        assert (correction is None) == sends(method, row, hidden)
        if correction is None:
            continue
        check_repair(method, row, hidden, correction)
        anchor, sent, needed = check_guesses(method, row, hidden, correction)
        words, repaired, fault = correction.words, correction.repaired, correction.slips[-1]
        new_anchor, _ = sent_by(method, repaired.row)
        can_be_hidden = hidden in [trick.hidden for trick in method.legal_tricks(hand)]
        assert (
            (repaired.hidden == hidden) == can_be_hidden == (fault not in ("no-partner", "wrong-card-hidden"))
        )
        assert ("has no partner" in words) == all(card.suit != hidden.suit for card in row)
        for said in claims(r"sends (\d); you need (\d)", words):
            assert (said, new_anchor, anchor.suit) == ([sent, needed], anchor, hidden.suit)
        for start, end, count, most in claims(
            rf"From {CARD} to {CARD} is (\d+) steps, and a row sends at most (\d)", words
        ):
            assert (end, start.suit, start in row) == (hidden, hidden.suit, True)
            assert steps(method, start, end) == count > most
        for start, count in claims(rf"Starting from {CARD}, it is only (\d)", words):
            assert (new_anchor, steps(method, start, repaired.hidden)) == (start, count)
        for (said,) in claims(f"(?:must be|Make) {CARD}", words):
            assert said == new_anchor != anchor
        for said in claims(r"says (\w+); you need (\w+)", words):
            assert said == [SUIT_NAMES[anchor.suit], SUIT_NAMES[hidden.suit]]
        for (which,) in claims(r"hide the (lower|higher) card", words):
            assert (hidden.rank < repaired.hidden.rank) == (which == "lower")
        faults, slips = faults | {fault}, slips | set(correction.slips)
    assert faults == {"no-partner", "wrong-card-hidden", "wrong-anchor", "anchor-suit", "wrong-order"}
    assert len(slips - faults) == 10


def test_what_is_said_of_a_wrong_answer_is_so():
    chance, slips = random.Random(4), set()
    for _ in range(3000):
        method = random_cheney(chance)
        trick = method.advise(chance.sample(method.cards(), method.hand_size))
        answer = chance.choice([card for card in method.cards() if card != trick.hidden])
        correction = check_answer(method, trick.row, answer)
        anchor, sent, taken = check_guesses(method, trick.row, answer, correction)
        words = correction.words
        assert words.endswith(f"It is the {trick.hidden.name}.")
        said = claims(r"sends (\d); your card is (\d+) step", words.replace("the anchor itself", "0 steps"))
        assert list(said) == [[sent, taken]] * (answer.suit == anchor.suit)
        for (lender,) in claims(f"took the suit from {CARD}", words):
            assert (lender in trick.row, lender.suit) == (True, answer.suit)
        assert "the wrong way" not in words or steps(method, answer, anchor) == sent
        slips |= set(correction.slips)
    assert len(slips) == 13


def test_what_is_said_in_klebers_method_is_so():
    chance, faults = random.Random(5), set()
    for _ in range(1500):
        method = chance.choice((Kleber, Berlekamp))(random_convention(chance))
        deck, coin = method.cards(), chance.choice("HT") if method.sends_coin else None
        *row, hidden = hand = chance.sample(deck, 5)
        (right,) = method.legal_tricks(hand, coin)
        if correction := check_row(method, row, hidden, coin):
            check_repair(method, row, hidden, correction)
            total, words = sum(map(deck.index, hand)), correction.words
            said = list(claims(rf"adds up to (\d+), which leaves (\d) .* hide is {CARD}", words))
            assert said == [[total, total % 5, sorted(hand, key=deck.index)[total % 5]]] * (
                hidden != right.hidden
            )
            for orders in claims(r"sends (\d+).*; you need (\d+)", words):
                assert orders == [
                    unpack([deck.index(card) for card in each], method.sends_coin)[0]
                    for each in (row, right.row)
                ]
            assert correction.repaired == right
            faults.add(correction.slips[-1])
        if correction := check_answer(method, right.row, hidden, coin):
            ((order, short, place, skipped, value),) = claims(
                r"5 × (\d+) \+ (\d) is (\d+), and skipping (\d) .* makes (\d+)", correction.words
            )
            assert (5 * order + short, place + skipped, deck[value]) == (place, value, right.hidden)
    assert faults == {"wrong-card-hidden", "wrong-order", "wrong-coin"}
