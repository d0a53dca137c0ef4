"""Plays rendered performances, with decks left out of training, through one long-lived show. Needs Linux."""

import argparse
import os
import time
from collections import Counter
from itertools import chain, cycle, islice
from pathlib import Path

import cv2
from tqdm import tqdm

from fifthcard.app.config.setup import Setup
from fifthcard.app.show.conditions import Conditions
from fifthcard.app.show.engine import Engine
from fifthcard.app.show.events import Event
from fifthcard.vision.geometry import Image
from fifthcard.vision.sources.frames import Frame
from frames import row_frames
from training.render.art import HELD_OUT_DECKS, load_deck, read_picture
from training.render.camera import add_noise
from training.render.chance import Chance
from training.render.ink import resized
from training.render.performance import Performance
from training.render.studio import SENSOR_NOISE, Studio

SIZE, RATE = (854, 480), 10
WARM_UP_ROUNDS = 20


class Show:
    """What `watch` does with each frame."""

    def __init__(self, rate: int) -> None:
        self.engine, self._conditions = Engine(Setup()), Conditions()
        self._rate, self._frames = rate, 0

    def see(self, picture: Image) -> list[Event]:
        events = self.engine.step(Frame(self._frames / self._rate, picture))
        self._conditions.update(self.engine)
        self._frames += 1
        return events


def resident_mb() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def outcomes(performance: Performance, events: list[Event], began: float) -> set[str]:
    announced = [event for event in events if event.event == "announce"]
    reveals = [event.card for event in events if event.event == "reveal"]
    judged = {
        "announced once and right": [event.row for event in announced] == [performance.trick.row],
        "wrong": any(event.hidden != performance.trick.hidden for event in announced),
        "announced twice": len(announced) > 1,
        "never announced": not announced,
        "announced under a hand": any(event.at < began + performance.hand_leaves_at for event in announced),
        "reveal missed or wrong": reveals != ([performance.turned_up] if performance.turned_up else []),
        "not cleared once": sum(event.event == "clear" for event in events) != 1,
    }
    return {name for name, happened in judged.items() if happened}


def play_rounds(art: Path, rounds: int, round_s: float, seed: int) -> None:
    decks = [load_deck(art / "decks" / name) for name in HELD_OUT_DECKS]
    kinds = "wood", "cloth", "stone", "paper"
    tops = [
        resized(read_picture(path), 384, 384)
        for path in sorted((art / "textures").glob("*.jpg"))
        if path.name.startswith(kinds)
    ]
    show, totals, delays, memory = Show(RATE), Counter[str](), [], []
    for number in tqdm(range(rounds), unit="round", disable=None):
        chance = Chance(f"{seed} round {number}")
        studio = Studio(
            chance.choice(tops),
            chance,
            SIZE,
            chance.uniform(0, 55),
            chance.uniform(-10, 10),
            chance.uniform(0.8, 1),
            RATE,
        )
        studio.brightness, studio.flicker = chance.uniform(0.6, 1.1), chance.choice((0, 0, 0.04, 0.1))
        performance, began = Performance.at_random(chance), show.engine.at + 1 / RATE
        events = [
            event
            for picture in performance.film(studio, chance.choice(decks), chance)
            for event in show.see(picture)
        ]
        # The bare table, until the next spectator comes.
        waiting = islice(cycle(list(studio.hold(0.5))), max(round((round_s - studio.at) * RATE), 0))
        events += chain.from_iterable(map(show.see, waiting))
        totals.update(happened := outcomes(performance, events, began))
        if happened != {"announced once and right"}:
            tqdm.write(f"round {number}: {sorted(happened)}; {performance}")
        delays += [
            event.at - began - performance.hand_leaves_at for event in events if event.event == "announce"
        ]
        memory.append(resident_mb())

    print(f"{rounds} rounds in {show.engine.at / 3600:.2f} hours: {dict(totals)}")
    delays.sort()
    print(
        f"announced {delays[0]:.1f} to {delays[-1]:.1f} s after the hand began to leave; median "
        f"{delays[len(delays) // 2]:.1f}"
    )
    if settled := memory[WARM_UP_ROUNDS:]:
        print(f"memory after warm-up: {min(settled):.1f} to {max(settled):.1f} MB")


def time_a_still_table(seconds: int = 60, rate: int = 30) -> None:
    show, chance = Show(rate), Chance(0)
    pictures = cycle([add_noise(row_frames()[0], SENSOR_NOISE, chance) for _ in range(8)])
    named = [event.message for picture in islice(pictures, 3 * rate) for event in show.see(picture)]
    began = time.process_time()
    named += [event.message for picture in islice(pictures, seconds * rate) for event in show.see(picture)]
    print(
        f"a still table at 720p and {rate} frames a second: {(time.process_time() - began) / seconds:.1%} "
        f"of a core; said {named}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("art", type=Path, help="holds decks/ and textures/")
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--round-seconds", type=float, default=109, help="from one spectator to the next")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    time_a_still_table()
    play_rounds(arguments.art, arguments.rounds, arguments.round_seconds, arguments.seed)


if __name__ == "__main__":
    main()
