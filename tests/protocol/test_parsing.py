import pytest

from fifthcard.protocol import DECK, Card, CardError, Joker, parse_card, parse_cards


@pytest.mark.parametrize(
    "text",
    [
        "10D",
        "td",
        "TD",
        "10♦",
        "10♦️",
        "♦10",
        "10♢",
        "D10",
        "dT",
        "ten of diamonds",
        "The Ten of Diamonds.",
        "10 of diamonds",
        "ten diamond",
        " 10d,",
        "１０Ｄ",
    ],
)
def test_ways_to_type_one_card(text):
    assert parse_card(text) == Card(10, "D")


@pytest.mark.parametrize(
    "text",
    [
        "9S 6C 4H 10D",
        "9s,6c, 4h ,td",
        "S9 C6 H4 D10",
        "9♠6♣4♥10♦",
        "['9S', '6C', '4H', '10D']",
        "nine of spades, six of clubs four of hearts and ten of diamonds",
        ["9S", "six of clubs", Card(4, "H"), "D10"],
    ],
)
def test_ways_to_type_a_row(text):
    assert parse_cards(text) == (Card(9, "S"), Card(6, "C"), Card(4, "H"), Card(10, "D"))


def test_every_card_survives_being_written_and_spoken():
    assert (
        tuple(parse_card(str(card)) for card in DECK) == tuple(parse_card(card.name) for card in DECK) == DECK
    )


def test_numbers_and_jokers():
    assert parse_cards("0 7, 123 bj red joker") == (0, 7, 123, Joker.BLACK, Joker.RED)


@pytest.mark.parametrize(
    "bad", ["11H", "1S", "10X", "ten", "of", "10DD", "-3", "9" * 5000, [1.5], [True], [Card(14, "S")], [None]]
)
def test_what_is_not_a_card_is_named(bad):
    with pytest.raises(CardError, match="not a card"):
        parse_cards(bad)
