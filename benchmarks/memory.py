"""Remembered cards: how often one is read after one telling, and how often another is taken for it."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from tqdm import tqdm

from fifthcard.app.store.labels import load_labels
from fifthcard.vision.geometry import Image, Place, Quad, centre, moved_to, nearest
from fifthcard.vision.memory.memory import BACK, Known, Memory, Sight, name_of
from fifthcard.vision.memory.recall import Recall
from fifthcard.vision.memory.sights import sight_at
from fifthcard.vision.pictures import load_picture
from fifthcard.vision.reader import PlayingCardReader
from fifthcard.vision.table import Basis, Doubt, Reading, Table
from odd_decks import OddDeck, Shot, shoot, white_back
from training.render.art import CARD_NAMES, read_picture
from training.render.chance import Chance

DECKS = {
    "kennard": ("KC", "QH"),
    "tekeye": ("QS", "JD"),
    "gnome-anglo": ("JC", "KH"),
    "gnome-neoclassical": ("QC", "KD"),
    "gnome-tigullio": ("KS", "QD"),
}
COURTS = CARD_NAMES[-12:]
Tally = defaultdict[str, Counter[str]]


def in_doubt(table: Table, places: Sequence[Quad]) -> Table:
    """So that memory is tried on these cards however good the networks are."""

    def is_there(each: Reading) -> bool:
        return any(Place.of(place).holds(each.centre) for place in places)

    cards = (replace(each, doubt=Doubt.UNCLEAR) if is_there(each) else each for each in table.cards)
    backs = tuple(each for each in table.backs if not is_there(each))
    others = (*table.others, *(each.corners for each in table.backs if is_there(each)))
    return replace(table, cards=tuple(cards), backs=backs, others=others)


def name_at(place: Quad, table: Table) -> str | None:
    names = [(each, name_of(each.card)) for each in table.cards if each.card]
    names += [(each, BACK) for each in table.backs]
    return next((name for each, name in names if Place.of(place).holds(each.centre)), None)


def settled(memory: Memory, table: Table, picture_bgr: Image, awaited: Sequence[Reading] = ()) -> Table:
    """At the second look, when the cards are seen to be at rest."""
    recall = Recall(memory)
    recall.settle(table, picture_bgr, awaited)
    return recall.settle(table, picture_bgr, awaited)


def outcome(name: str | None, right: str) -> str:
    return "unread" if name is None else "right" if name == right else "wrong"


def fifth_place(shot: Shot) -> Reading:
    third, fourth = shot.corners[2:4]
    return Reading(moved_to(fourth, 2 * centre(fourth) - centre(third)))


class Trial:
    """One deck. Its rows have the two courts first and third, and the back fifth."""

    def __init__(self, art: Path, name: str, decks: dict[str, OddDeck], tally: Tally) -> None:
        self._chance, self._tally, self._reader = Chance(name), tally, PlayingCardReader()
        self._deck, self._strangers = decks[name], [decks[each] for each in decks if each != name]
        self._cloths = sorted((art / "textures").glob("*.jpg"))
        self._names, self._back = (
            dict(zip((0, 2, 4), (*DECKS[name], BACK), strict=True)),
            white_back(self._chance),
        )
        self._memory = Memory()

    def _scene(self, odd: Sequence[Image], is_harsh: bool = False) -> tuple[Shot, Table]:
        one, other = (self._deck.faces[each] for each in self._chance.sample(CARD_NAMES[:40], 2))
        cloth = read_picture(self._chance.choice(self._cloths))
        shot = shoot([odd[0], one, odd[1], other, odd[2]], cloth, self._chance, is_harsh)
        return shot, self._reader.read(shot.picture_bgr)

    def _own_scene(self, is_harsh: bool = False) -> tuple[Shot, Table]:
        return self._scene(
            [*(self._deck.painted_out(self._names[slot]) for slot in (0, 2)), self._back], is_harsh
        )

    def _recalled(self, shot: Shot, table: Table) -> Table:
        return settled(self._memory, table, shot.picture_bgr, [fifth_place(shot)])

    def tell(self) -> None:
        """Once for each card, in the first scene from which the program would keep it."""
        for slot, name in self._names.items():
            for shot, table in (self._own_scene() for _ in count()):
                table, point = in_doubt(table, shot.corners[::2]), centre(shot.corners[slot])
                read = [each.corners for each in table.cards if each.card]
                sight = read and sight_at(moved_to(nearest(read, point), point), shot.picture_bgr, table)
                self._tally["tellings"]["kept" if sight else "not fit to keep"] += 1
                if sight:
                    self._memory.keep(name, sight)
                    break

    def show_again(self, is_harsh: bool) -> None:
        (shot, table), light = self._own_scene(is_harsh), "harsh light" if is_harsh else "fair light"
        plain, doubted = (self._recalled(shot, each) for each in (table, in_doubt(table, shot.corners[::2])))
        for slot, name in self._names.items():
            kind, place = f"{light}, {'backs' if name == BACK else 'courts'}", shot.corners[slot]
            by_networks = name_at(place, table)
            by = "networks" if by_networks else "memory"
            self._tally[f"{kind}, left to the {by}"][outcome(name_at(place, plain), name)] += 1
            self._tally[f"{kind}, all put in doubt"][outcome(name_at(place, doubted), name)] += 1

    def _look_alike(self) -> tuple[str, Image]:
        chance, own = self._chance, [self._names[0], self._names[2]]
        other = chance.choice([each for each in COURTS if each not in own])
        match chance.randrange(5):
            case 0 | 1:
                return "the same drawing with another pip", self._deck.twin(chance.choice(own))
            case 2:
                return "another court of the deck", self._deck.painted_out(other)
            case 3:
                return "a court of another deck", chance.choice(self._strangers).painted_out(
                    chance.choice(COURTS)
                )
        return "an ace or a two", self._deck.painted_out(chance.choice(CARD_NAMES[:8]))

    def show_others(self, is_harsh: bool) -> None:
        kinds, cards = zip(*(self._look_alike() for _ in range(3)), strict=True)
        shot, table = self._scene(cards, is_harsh)
        table = self._recalled(shot, in_doubt(table, shot.corners[::2]))
        recalled = [each for each in (*table.cards, *table.backs) if each.basis is Basis.MEMORY]
        self._tally["scenes of other cards"]["with one taken" if recalled else "clean"] += 1
        for kind, place in zip(kinds, shot.corners[::2], strict=True):
            is_taken = any(Place.of(place).holds(each.centre) for each in recalled)
            self._tally[f"look-alikes: {kind}"]["taken" if is_taken else "left alone"] += 1


def try_rendered(art: Path, scenes: int, tally: Tally) -> None:
    decks = {name: OddDeck(art / "decks" / name) for name in DECKS}
    for name in tqdm(DECKS, disable=None):
        trial = Trial(art, name, decks, tally)
        trial.tell()
        for number in range(scenes // len(DECKS)):
            trial.show_others(is_harsh=number % 3 == 0)
            if number % 5 < 3:
                trial.show_again(is_harsh=number % 5 == 0)


def _read_photos(paths: Sequence[Path]) -> Iterator[tuple[Image, Table]]:
    reader = PlayingCardReader()
    return ((photo := load_picture(path).frame_bgr, reader.read(photo)) for path in paths)


def try_photos(folder: Path, tally: Tally) -> None:
    """The networks name the cards. Each is remembered from the first photo of its source to show it."""
    sources = defaultdict[str | None, list[Path]](list)
    for label in load_labels(folder):
        sources[label.source].append(folder / label.file)
    for paths in tqdm(sources.values(), disable=None):
        first: dict[str, Known] = {}
        for photo, table in _read_photos(paths):
            for each in (each for each in table.cards if each.card and each.basis is Basis.WHOLE_CARD):
                name, alone = str(each.card), Table((replace(each, doubt=Doubt.UNCLEAR),))
                for kind, is_own in (("its own picture", True), ("those of all other cards", False)):
                    memory = Memory()
                    memory.known = tuple(known for known in first.values() if (known.name == name) == is_own)
                    if memory.known:
                        found = name_at(each.corners, settled(memory, alone, photo))
                        tally[f"photos, a card against {kind}"][outcome(found, name)] += 1
                if name not in first and (sight := Sight(photo, each.corners)).is_plain and not each.touched:
                    first[name] = Known(name, sight.jpeg)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--art", type=Path, help="holds decks and textures, for rendered scenes")
    parser.add_argument("--scenes", type=int, default=1000, help="of other cards")
    parser.add_argument("--photos", type=Path, help="holds labels.jsonl")
    arguments, tally = parser.parse_args(), Tally(Counter)
    if arguments.art:
        try_rendered(arguments.art, arguments.scenes, tally)
    if arguments.photos:
        try_photos(arguments.photos, tally)
    for kind, counts in sorted(tally.items()):
        print(f"{kind:50}{dict(counts.most_common())}")


if __name__ == "__main__":
    main()
