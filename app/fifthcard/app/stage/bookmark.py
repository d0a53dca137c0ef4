"""Where a show had got to, as JSON, so that a restart can go on from there."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

from fifthcard.app.config.setup import STARTS, Setup
from fifthcard.app.show.direction import Basis, Direction
from fifthcard.app.show.round import Phase, Round, Sighting
from fifthcard.protocol import AnyCard, Method, Trick, parse_card, parse_cards
from fifthcard.protocol.cards import spelt


@dataclass(frozen=True)
class Bookmark:
    round: Round = field(default_factory=Round)
    leftovers: tuple[AnyCard, ...] = ()
    muted: bool = False
    camera: str | None = None
    direction: Direction | None = None

    def for_camera(self, camera: str | None, setup: Setup) -> "Bookmark":
        """Without what holds only for another camera, or is overruled by a direction that the user gave."""
        if camera != self.camera:
            return replace(self, round=replace(self.round, sighting=None), direction=None)
        learnt = self.direction and self.direction.basis is Basis.LEARNT and setup.start == "auto"
        return self if learnt else replace(self, direction=None)

    def to_json(self) -> dict[str, Any]:
        round_, seen = self.round, self.round.sighting
        return {
            "phase": round_.phase,
            "offered": _trick_json(round_.offered),
            "named": _trick_json(round_.named),
            "advised": _trick_json(round_.advised),
            "typed": round_.typed,
            "turned_up": None if round_.turned_up is None else spelt(round_.turned_up),
            "cards": sorted(map(spelt, round_.cards), key=str),
            "sighting": seen and {"order": list(map(spelt, seen.order)), "start": seen.start},
            "leftovers": list(map(spelt, self.leftovers)),
            "muted": self.muted,
            "camera": self.camera,
            "direction": self.direction and asdict(self.direction),
        }

    @staticmethod
    def from_json(stored: dict[str, Any], setup: Setup) -> "Bookmark":
        """A round that was played by other rules is let go. Raises if `stored` is not what `to_json` gave."""
        way, seen, turned_up = stored["direction"], stored["sighting"], stored["turned_up"]
        if any(each and each["start"] not in STARTS for each in (way, seen)):
            raise ValueError("unknown start")
        direction = way and Direction(**way | {"basis": Basis(way["basis"])})
        kept = Bookmark(muted=stored["muted"] is True, camera=stored["camera"], direction=direction)
        leftovers = parse_cards(stored["leftovers"])
        offered, named, advised = tricks = [
            _trick(stored.get(name)) for name in ("offered", "named", "advised")
        ]
        same_part = (setup.play == "assistant") == (advised is not None)
        if not (same_part and all(_is_played_so(trick, setup.method) for trick in tricks if trick)):
            return kept if any(tricks) else replace(kept, leftovers=leftovers)
        round_ = Round(
            phase=Phase(stored["phase"]),
            offered=offered,
            named=named,
            advised=advised,
            typed=stored["typed"] is True,
            turned_up=None if turned_up is None else parse_card(turned_up),
            cards=frozenset(parse_cards(stored["cards"])),
            sighting=seen and Sighting(parse_cards(seen["order"]), seen["start"]),
        )
        return replace(kept, round=round_, leftovers=leftovers)

    @staticmethod
    def of_open_row(row: str, setup: Setup) -> "Bookmark":
        """Version 1 of the tally held only the row last announced."""
        try:
            trick = setup.method.decode(parse_cards(row))
        except ValueError:
            return Bookmark()
        if setup.play == "assistant":
            return Bookmark()
        return Bookmark(Round(phase=Phase.ANNOUNCED, named=trick, cards=frozenset(trick.row)), trick.row)


def _trick_json(trick: Trick | None) -> dict[str, Any] | None:
    if trick is None:
        return None
    return {"row": list(map(spelt, trick.row)), "hidden": spelt(trick.hidden), "coin": trick.coin}


def _trick(stored: dict[str, Any] | None) -> Trick | None:
    return Trick(parse_cards(stored["row"]), parse_card(stored["hidden"]), stored["coin"]) if stored else None


def _is_played_so(trick: Trick, method: Method) -> bool:
    try:
        return len(trick.row) == method.row_length and method.decode(trick.row) == trick
    except ValueError:
        return False
