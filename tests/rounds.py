"""The rounds that tests of the rules begin from."""

from fifthcard.app.show.commands import Enter, Key
from fifthcard.protocol import parse_cards
from stall import Stall

ROW, SWAPPED, OTHER = "9S 6C 4H 10D", "9S 4H 6C 10D", "JC 8D 10S 2H"


def named(**setup):
    stall = Stall(**setup)
    assert stall.lay_row(ROW) + stall.press(Key.CUE) in (["announce QS"], ["ready", "announce QS"])
    return stall


def revealed(**setup):
    stall = named(**setup)
    assert stall.lay("QS", 4, then=2) == ["reveal QS"]
    return stall


def enter(row):
    return Enter(parse_cards(row))
