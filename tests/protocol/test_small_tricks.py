import random
from itertools import combinations, permutations

import pytest

from conventions import random_convention
from fifthcard.protocol import CardError, Cheney, Convention, RefusedError, decode, encode
from fifthcard.protocol.cards import listed


@pytest.mark.parametrize(("size", "row", "hidden"), [(3, "3D AC", "AD"), (4, "4H 5D 2C", "AH")])
def test_the_worked_examples(size, row, hidden):
    method = Cheney(hand_size=size)
    assert str(decode(row, method).hidden) == hidden
    assert listed(encode(f"{row} {hidden}", method).row) == row


@pytest.mark.parametrize(("size", "hands"), [(3, 20), (4, 1365)])
def test_every_hand_is_sent_and_every_row_is_some_hands_or_refused(size, hands):
    for convention in (Convention(), *(random_convention(random.Random(seed)) for seed in range(12))):
        method = Cheney(convention, hand_size=size)
        laid = [method.legal_tricks(hand) for hand in combinations(method.cards(), size)]
        assert (len(laid), all(laid)) == (hands, True)
        tricks = {trick.row: trick for ways in laid for trick in ways}
        assert len(tricks) == sum(map(len, laid))
        for row in permutations(method.cards(), size - 1):
            if row in tricks:
                assert method.decode(row) == tricks[row]
            else:
                with pytest.raises(RefusedError):
                    method.decode(row)


def test_the_lowest_suits_are_used_and_another_card_is_named():
    with pytest.raises(
        CardError, match=r"three of diamonds is not in this trick.*ace to three of clubs and hearts"
    ):
        decode("3D AC", Cheney(Convention.named("chased"), hand_size=3))
