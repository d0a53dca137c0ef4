"""Cheney's method, short enough for a pocket."""

from fifthcard.protocol.cheney.clock import Clock
from fifthcard.protocol.convention import WORDS
from fifthcard.protocol.teaching import ClockDiagram, Crib


def crib(clock: Clock) -> Crib:
    convention = clock.convention
    where = f"Lay the anchor {convention.anchor}"
    if convention.anchor == "sum-mod-4":
        where = (
            "Add the four shown values (ace 1); remainder 0, 1, 2, 3 over fours puts the anchor first, "
            "second, third, last"
        )
    rule = (
        f"Take two cards of one suit. One is 1 to 6 steps {convention.count} from the other: hide that "
        f"one. The other is the anchor. {where}. The order of the other three sends the steps."
    )
    usual = convention.table == WORDS
    reminder = "To remember: write low, middle, high as 1, 2, 3. " + (
        "The six numbers ascend." if usual else "Learn the six numbers in this order."
    )
    diagram = ClockDiagram(clockwise=clock.direction > 0, table=convention.table)
    return Crib(rules=(rule, diagram, reminder), views=("assistant",))
