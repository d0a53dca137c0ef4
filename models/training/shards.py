"""Rendered scenes on disk, a thousand to a file, so that an interrupted run loses little."""

import multiprocessing
import pickle
from functools import cache, partial
from pathlib import Path

import cv2
from tqdm import tqdm

from training.render.art import load_art
from training.render.chance import Chance
from training.render.scenes import Scene, random_scene

SCENES_PER_SHARD = 1000

_load_art_once = cache(load_art)


def _shard_path(work: Path, number: int) -> Path:
    return work / "scenes" / f"{number:03}.pickle"


def _render_shard(number: int, art: Path, photos: Path, work: Path, seed: int) -> None:
    cv2.setNumThreads(1)
    chance = Chance(f"{seed} scenes {number}")
    scenes = [random_scene(_load_art_once(art, photos), chance) for _ in range(SCENES_PER_SHARD)]
    unfinished = _shard_path(work, number).with_suffix(".part")
    unfinished.write_bytes(pickle.dumps(scenes))
    unfinished.replace(_shard_path(work, number))


def render_shards(count: int, art: Path, photos: Path, work: Path, seed: int) -> None:
    (work / "scenes").mkdir(parents=True, exist_ok=True)
    missing = [number for number in range(count) if not _shard_path(work, number).exists()]
    with multiprocessing.get_context("spawn").Pool() as pool:
        rendered = pool.imap_unordered(
            partial(_render_shard, art=art, photos=photos, work=work, seed=seed), missing
        )
        for _ in tqdm(rendered, "scenes", total=count, initial=count - len(missing), unit="k"):
            pass


def load_scenes(work: Path) -> list[Scene]:
    shards = sorted((work / "scenes").glob("*.pickle"))
    return [scene for shard in shards for scene in pickle.loads(shard.read_bytes())]
