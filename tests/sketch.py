"""A camera with no pictures. Each frame is a sketch of what lies where, which answers as pixels would."""

from dataclasses import dataclass

from fifthcard.app.show.engine import Engine
from fifthcard.app.show.state import LastRead
from fifthcard.vision.table import Table

WIDTH, LENGTH = 100, 140


@dataclass(frozen=True)
class Sketch:
    """It stands in for the frame, its thumbnail and its detail."""

    things: frozenset
    """Each is a name and a point on the table."""
    turn: complex
    shift: complex
    cover: str | None
    """What is in front of the lens: "coat", or "cloth" if it has the table's own colour."""
    half_height: float
    table: Table
    """What the reader makes of it."""

    def detail(self):
        return self

    def differs_from(self, other):
        return self.has_moved(None, other) or (self.things, self.cover) != (other.things, other.cover)

    def has_moved(self, _, earlier):
        return (self.turn, self.shift) != (earlier.turn, earlier.shift)

    def patch(self, area, card_width, camera, cards):
        area = camera.carried(area)

        def on_the_table(point):
            return (point - self.shift) / self.turn

        def is_within(at):
            offset = area.offset_of(self.turn * at + self.shift)
            across, down = (0.5 + 0.3 * card_width / abs(side) for side in (area.across, area.down))
            return abs(offset.real) < across and abs(offset.imag) < down

        things = () if self.cover else (thing for thing in self.things if is_within(thing[1]))
        in_picture = abs(area.centre.imag) < self.half_height
        masks = [on_the_table(card.centre) for card in cards]
        return SketchPatch(frozenset(things), masks, on_the_table(area.centre), self.cover, in_picture)


@dataclass(frozen=True)
class SketchPatch:
    things: frozenset
    masks: list
    centre: complex
    cover: str | None
    in_picture: bool

    def differs_from(self, other):
        masks, changes = self.masks + other.masks, self.things ^ other.things
        is_changed = any(all(abs(at - mask) > 0.4 * WIDTH for mask in masks) for _, at in changes)
        return is_changed or (self.cover == "coat") != (other.cover == "coat")

    def share_alike(self, other):
        here, there = (
            {each for each in patch.things if abs(each[1] - self.centre) < WIDTH / 2}
            for patch in (self, other)
        )
        return float((here, self.cover) == (there, other.cover))

    def is_bare(self, filled):
        def is_in_the_way(name, at):
            is_masked = any(abs(at - mask) < 0.4 * WIDTH for mask in self.masks)
            return abs(at - self.centre) < 0.6 * WIDTH or not (is_masked or name != "hand")

        return (
            self.in_picture and self.cover != "coat" and not any(is_in_the_way(*each) for each in self.things)
        )


class SketchEngine(Engine):
    def glance(self, sketch):
        return sketch

    def read(self, sketch):
        return LastRead(sketch, sketch.table)
