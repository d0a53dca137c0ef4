"""How the cards of a scene lie, from the bottom up."""

import math

from training.render.chance import Chance

Pose = tuple[float, float, float]
"""Millimetres across and down the table, and degrees turned."""


def _row(chance: Chance, count: int, width: float, y: float = 0) -> list[Pose]:
    gap = chance.weighted({(-2, 3): 21, (-9, 10): 27, (3, 40): 32, (-16, -2): 17, (-32, -14): 3})
    crooked = chance.choice((1, 2, 4, 8, 14))
    sideways = chance.odds(0.06)
    poses, x = [], 0.0
    for _ in range(count):
        poses.append((x, y + chance.gauss(0, crooked), chance.gauss(90 * sideways, crooked)))
        x += (88 if sideways else width) + chance.uniform(*gap)
    return poses[:: chance.choice((1, -1))]


def _scatter(chance: Chance, count: int) -> list[Pose]:
    poses: list[Pose] = []
    reach, apart = 62 * math.sqrt(count), chance.choice((42, 55, 75, 90, 100))
    for _ in range(count * 12):
        x, y = chance.uniform(-reach, reach), chance.uniform(-reach, reach) * 0.75
        if len(poses) < count and all(math.hypot(x - pose[0], y - pose[1]) > apart for pose in poses):
            poses.append((x, y, chance.uniform(0, 360)))
    return poses


def table_layout(chance: Chance, width: float) -> list[Pose]:
    style = chance.weighted(
        {"row": 52, "grid": 11, "whole deck": 1.2, "scatter": 17, "pair": 6, "single": 13}
    )
    if style == "single":
        return [(0, 0, chance.choice((0, 90, chance.uniform(0, 360))) + chance.gauss(0, 4))]
    if style == "pair":
        way, apart = chance.uniform(0, math.tau), chance.uniform(35, 70)
        return [
            (0, 0, chance.uniform(0, 360)),
            (apart * math.cos(way), apart * math.sin(way), chance.uniform(0, 360)),
        ]
    if style == "scatter":
        return _scatter(chance, chance.randint(2, 9))
    if style == "grid":
        count, pitch = chance.randint(2, 5), chance.uniform(88, 112)
        return _row(chance, count, width) + _row(chance, chance.randint(1, count), width, pitch)
    if style == "whole deck":
        across, down, count = width + chance.uniform(2, 20), chance.uniform(90, 108), chance.randint(5, 9)
        return [
            (column * across, row * down, chance.gauss(0, 2))
            for row in range(round(0.55 * count))
            for column in range(count)
        ]
    poses = _row(chance, chance.choice((3, 4, 4, 4, 5, 5, 6)), width)
    if chance.odds(0.15):
        poses.append(
            (chance.uniform(0, 250), chance.choice((-1, 1)) * chance.uniform(95, 130), chance.uniform(0, 360))
        )
    return poses


def held_layout(chance: Chance, width: float) -> list[Pose]:
    """One card, or the top of a packet."""
    degrees = chance.gauss(chance.choice((0, 0, 0, 90)), 14)
    count = chance.choice((1, 1, 1, 1, 3))
    return [(chance.gauss(0, 1.5), chance.gauss(0, 1.5), chance.gauss(degrees, 1.5)) for _ in range(count)]


def pile_layout(chance: Chance, width: float) -> list[Pose]:
    """Cards dropped one on another."""
    astray, crooked = chance.log_uniform(2, 22), chance.log_uniform(2, 35)
    return [
        (chance.gauss(0, astray), chance.gauss(0, astray), chance.gauss(0, crooked))
        for _ in range(chance.randint(2, 5))
    ]


def _steps(chance: Chance, count: int, usual_mm: float, hiding: float) -> list[float]:
    """How far along each card lies. `hiding` is the odds that one hides the index of the card below."""
    unevenness, places = chance.uniform(0.03, 0.3), [0.0]
    for _ in range(count - 1):
        step = (
            chance.uniform(1.5, 7)
            if chance.odds(hiding)
            else usual_mm * math.exp(chance.gauss(0, unevenness))
        )
        places.append(places[-1] + step)
    return places


def ribbon(chance: Chance, count: int, hiding: float = 0.14) -> list[Pose]:
    across, down = chance.weighted({(1, 0): 5, (1, chance.uniform(-0.9, 0.9)): 2, (0, 1): 2.5, (-1, 0): 0.6})
    step = chance.log_uniform(10, 42) if across else chance.uniform(20, 48)
    crooked = chance.choice((0.3, 0.7, 1.5, 3, 5))
    return [
        (
            across * far + chance.gauss(0, crooked / 3),
            down * far + chance.gauss(0, crooked),
            chance.gauss(0, crooked),
        )
        for far in _steps(chance, count, step, hiding)
    ]


def fan(chance: Chance, count: int, hiding: float = 0.14) -> list[Pose]:
    # The cards turn about a point that lies this far below their centres, and this far to the left.
    below, left = chance.log_uniform(8 if count < 5 else 22, 150), chance.uniform(-5, 30)
    step = min(chance.log_uniform(10, 32), 3 * (below + 36) / count)
    poses = []
    for far in _steps(chance, count, step, hiding):
        turn, reach = far / (below + 36), below + chance.gauss(0, 1.5)
        x, y = reach * math.sin(turn) + left * math.cos(turn), left * math.sin(turn) - reach * math.cos(turn)
        poses.append((x, y, math.degrees(turn) + chance.gauss(0, 1)))
    return poses


def spread_layout(chance: Chance, width: float) -> list[Pose]:
    style = chance.weighted({"ribbon": 44, "fan": 46, "heap": 5, "on two": 5})
    if style == "heap":
        return [(chance.gauss(0, 28), chance.gauss(0, 28), chance.uniform(0, 360)) for _ in range(4)]
    if style == "on two":
        row = _row(chance, chance.randint(2, 4), width)
        return [*row, ((row[0][0] + row[1][0]) / 2, chance.gauss(0, 22), chance.gauss(0, 25))]
    count = chance.choice((2, 3, 4, 4, 4, 5, 5, 6, 7, 9, 13))
    poses = ribbon(chance, min(count, 7)) if style == "ribbon" else fan(chance, count)
    return chance.sample(poses, len(poses)) if count < 5 and chance.odds(0.1) else poses
