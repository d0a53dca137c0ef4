"""A table on which chosen cards are laid and moved by hand, for samples and for filmed performances."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

import cv2
import numpy as np

from fifthcard.vision.geometry import Image, box, transform
from training.render import camera
from training.render.chance import Chance
from training.render.paint import Shadow, card_corners, hand, hand_corners, lay
from training.render.tables import lay_table

Point: TypeAlias = tuple[float, float]
"""Millimetres right of, and below, the middle of the table."""
Film: TypeAlias = Iterator[Image]

ROOM_FOR_SIX = box(-215, -85, 215, 85)
AWAY_MM = 270.0
SENSOR_NOISE = 2.5


@dataclass(eq=False)
class Prop:
    picture: Image
    place: Point
    degrees: float = 0.0
    size: tuple[float, float] = (63, 88)


def row_places(count: int, pitch: float = 74) -> list[Point]:
    return [((slot - (count - 1) / 2) * pitch, 0.0) for slot in range(count)]


class Studio:
    def __init__(
        self,
        top: Image,
        chance: Chance,
        size: tuple[int, int],
        tilt: float = 20,
        roll: float = 0,
        zoom: float = 1,
        rate: int = 15,
    ) -> None:
        self.props: list[Prop] = []
        self.fingertip: Point | None = None
        self.brightness = 0.95
        self.rate = rate
        self._chance = chance
        self._view = camera.framed(camera.perspective(tilt, 0, roll, 800), ROOM_FOR_SIX, size, zoom)
        self._bare = lay_table(top, self._view, size, 450)
        self._hand, self._hand_degrees = hand(chance, pointing=chance.odds(0.5)), chance.uniform(-15, 15)
        self._laid: tuple[object, Image] | None = None

    def _lay(self, canvas: Image, prop: Prop) -> None:
        lay(
            canvas,
            prop.picture,
            transform(card_corners(prop.place, prop.degrees, prop.size), self._view),
            Shadow(0.45, (1, 2), 1.5),
        )

    def picture(self, carried: Prop | None = None) -> Image:
        """The scene before the camera's sensor has had its way."""
        resting = [prop for prop in self.props if prop is not carried]
        arrangement = [(id(prop.picture), prop.place, prop.degrees) for prop in resting]
        if self._laid is None or self._laid[0] != arrangement:
            self._laid = arrangement, self._bare.copy()
            for prop in resting:
                self._lay(self._laid[1], prop)
        if self.fingertip is None:
            return self._laid[1]
        canvas = self._laid[1].copy()
        if carried:
            self._lay(canvas, carried)
        skin, mask = self._hand
        lay(
            canvas,
            skin,
            transform(hand_corners(self.fingertip, self._hand_degrees), self._view),
            Shadow(0.35, (5, 8), 3),
            mask,
        )
        return canvas

    def _shoot(self, carried: Prop | None = None) -> Image:
        lit = cv2.convertScaleAbs(self.picture(carried), alpha=self.brightness)
        return camera.add_noise(lit, SENSOR_NOISE, self._chance)

    def hold(self, seconds: float) -> Film:
        for _ in range(round(seconds * self.rate)):
            yield self._shoot()

    def reach(self, goal: Point, seconds: float, carried: Prop | None = None) -> Film:
        start = self.fingertip or (goal[0], AWAY_MM)
        for share in np.linspace(0, 1, max(round(seconds * self.rate), 1) + 1)[1:].tolist():
            eased = share * share * (3 - 2 * share)
            self.fingertip = start[0] + (goal[0] - start[0]) * eased, start[1] + (goal[1] - start[1]) * eased
            if carried:
                carried.place = self.fingertip
            yield self._shoot(carried)

    def withdraw(self, seconds: float = 0.35, carried: Prop | None = None) -> Film:
        if self.fingertip:
            yield from self.reach((self.fingertip[0], AWAY_MM), seconds, carried)
        self.fingertip = None
        if carried:
            self.props.remove(carried)

    def put_down(self, prop: Prop, seconds: float = 0.4) -> Film:
        """The hand is left on the card."""
        self.props.append(prop)
        yield from self.reach(prop.place, seconds, prop)

    def slide(self, prop: Prop, goal: Point, seconds: float = 0.3) -> Film:
        yield from self.reach(prop.place, seconds)
        yield from self.reach(goal, seconds, prop)

    def swap(self, first: Prop, second: Prop) -> Film:
        one, other = first.place, second.place
        yield from self.slide(first, (one[0], one[1] + 60))
        yield from self.slide(second, one)
        yield from self.slide(first, other)

    def pick_up(self, prop: Prop) -> Film:
        yield from self.reach(prop.place, 0.25)
        yield from self.withdraw(0.25, prop)
