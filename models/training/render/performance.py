"""One round of the trick, cued by its fifth card, filmed for the demo and the sample clips."""

from dataclasses import dataclass

from fifthcard.protocol import AnyCard, Trick
from training.render.art import Deck
from training.render.chance import Chance
from training.render.studio import Film, Prop, Studio, row_places


@dataclass(frozen=True)
class Performance:
    trick: Trick
    turned_up: AnyCard | None
    """None if the fifth card is never laid face up."""
    swap: bool = False
    """Two cards go down in the wrong order, and are changed round before the hand leaves."""
    lingering_hand: bool = False
    passing_hand: bool = False
    nudge: bool = False
    lamp_change: bool = False
    slow_pick_up: bool = False

    def film(self, studio: Studio, deck: Deck, chance: Chance) -> Film:
        *places, fifth_place = row_places(5, chance.uniform(66, 80))

        def prop(name: object, place: tuple[float, float]) -> Prop:
            return Prop(
                deck[str(name)],
                (place[0] + chance.gauss(0, 1.5), place[1] + chance.gauss(0, 3)),
                chance.gauss(chance.choice((0, 180)), 3),
            )

        row = [prop(card, place) for card, place in zip(self.trick.row, places, strict=True)]
        back = prop("BACK", (fifth_place[0] + 12, fifth_place[1]))
        yield from studio.hold(0.4)
        yield from self._lay(studio, row, chance)
        yield from studio.put_down(back)
        yield from studio.withdraw()
        yield from studio.hold(1.8)
        yield from self._disturb(studio, row, chance)
        if self.turned_up is not None:
            yield from studio.pick_up(back)
            yield from studio.put_down(prop(self.turned_up, fifth_place))
            yield from studio.withdraw()
            yield from studio.hold(1.6)
        for taken, each in enumerate(chance.sample(studio.props, len(studio.props))):
            yield from studio.pick_up(each)
            if self.slow_pick_up and not taken:
                yield from studio.hold(1.3)
        yield from studio.hold(1.4)

    def _lay(self, studio: Studio, row: list[Prop], chance: Chance) -> Film:
        first, second = chance.sample(row, 2)
        if self.swap:
            first.place, second.place = second.place, first.place
        for prop in sorted(row, key=lambda prop: prop.place):
            yield from studio.withdraw(0.25)
            yield from studio.put_down(prop)
        if self.lingering_hand:
            yield from studio.hold(1.5)
        if self.swap:
            yield from studio.swap(first, second)
        yield from studio.withdraw()
        yield from studio.hold(0.8)

    def _disturb(self, studio: Studio, row: list[Prop], chance: Chance) -> Film:
        if self.passing_hand:
            yield from studio.reach((-170, -50), 0.3)
            yield from studio.reach((170, -50), 0.7)
        if self.nudge:
            nudged = chance.choice(row)
            yield from studio.slide(
                nudged,
                (nudged.place[0] + chance.uniform(-3, 3), nudged.place[1] + chance.uniform(-9, 9)),
                0.2,
            )
        yield from studio.withdraw()
        if self.lamp_change:
            studio.brightness *= 0.55
        if self.passing_hand or self.nudge or self.lamp_change:
            yield from studio.hold(1.3)
