"""Rendered scenes on disk, a thousand to a file, so that an interrupted run loses little."""

import math
import multiprocessing
import pickle
from collections.abc import Iterator
from functools import cache, partial
from itertools import islice
from pathlib import Path

import cv2
from tqdm import tqdm

from training.render.art import load_art
from training.render.chance import Chance
from training.render.close_ups import close_ups
from training.render.scenes import random_scene
from training.render.truth import Scene
from training.runs import Run

SCENES = 60_000
SCENES_PER_SHARD = 1000
CLOSE_UPS_TO_A_SCENE = 2

_load_art_once = cache(load_art)


def _shard_size(run: Run) -> int:
    """A trial has as few as will hold an example for every network."""
    return max(run.scaled(SCENES_PER_SHARD), 10)


def _shards(run: Run) -> list[Path]:
    count = math.ceil(run.shortened(SCENES) / _shard_size(run))
    return [run.folder / "scenes" / f"{number:03}.pickle" for number in range(count)]


def _render_shard(run: Run, path: Path) -> None:
    cv2.setNumThreads(1)
    art = _load_art_once(run.art, run.photos, run.hands)
    chance = Chance(f"{run.seed} scenes {int(path.stem)}")
    scenes = [random_scene(art, chance) for _ in range(_shard_size(run))]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".part").write_bytes(pickle.dumps(scenes))
    path.with_suffix(".part").replace(path)


def render_shards(run: Run) -> None:
    missing = [path for path in _shards(run) if not path.exists()]
    if not missing:
        return
    with multiprocessing.get_context("spawn").Pool(min(len(missing), multiprocessing.cpu_count())) as pool:
        rendered = pool.imap_unordered(partial(_render_shard, run), missing)
        for _ in tqdm(rendered, "scenes", total=len(missing), unit="shard"):
            pass


def stored_scenes(run: Run, chance: Chance) -> Iterator[Scene]:
    """Without end, shuffled anew each time round."""
    scenes = [scene for shard in _shards(run) for scene in pickle.loads(shard.read_bytes())]
    while True:
        yield from chance.sample(scenes, len(scenes))


def with_close_ups(run: Run, chance: Chance) -> Iterator[Scene]:
    """Thin strips of card are rare in the stored scenes, which bring the hands, sleeves and clutter."""
    fresh = close_ups(_load_art_once(run.art, run.photos, run.hands), chance)
    for scene in stored_scenes(run, chance):
        yield scene
        yield from islice(fresh, CLOSE_UPS_TO_A_SCENE)
