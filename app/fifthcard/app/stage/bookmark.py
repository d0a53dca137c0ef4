"""Where a show had got to, as JSON, so that a restart can go on from there."""

from dataclasses import dataclass, field, replace
from typing import Any

from fifthcard.app.config.setup import STARTS, Setup, Start
from fifthcard.app.show.direction import Basis, Direction
from fifthcard.app.show.game import Game
from fifthcard.app.show.round import (
    Advised,
    Answer,
    Answered,
    Laid,
    Named,
    Peeked,
    Revealed,
    Round,
    Typed,
    Waiting,
)
from fifthcard.protocol import AnyCard, Trick, parse_card, parse_cards
from fifthcard.protocol.cards import spelt

Json = dict[str, Any]
_ANSWER_ONLY: dict[str, type[Typed | Named | Laid]] = {"typed": Typed, "named": Named, "laid": Laid}


@dataclass(frozen=True, kw_only=True)
class Bookmark:
    round: Round = field(default_factory=Waiting)
    last: Answered | None = None
    dismissed: bool = False
    experiment: tuple[AnyCard, ...] | None = None
    leftovers: frozenset[AnyCard] = frozenset()
    cards_in_play: bool = False
    """If so, a face-down card that is found beside them may have been there before them."""
    muted: bool = False
    camera: str | None = None
    direction: Direction = field(default_factory=lambda: Direction(Basis.UNKNOWN))

    @staticmethod
    def of(game: Game, muted: bool, camera: str | None) -> "Bookmark":
        """A row that waits is left out, since the camera will find it again."""
        return Bookmark(
            round=_round_from(_round_json(game.round)),
            last=game.last,
            dismissed=game.dismissed,
            experiment=game.experiment,
            leftovers=game.seen.left_lying,
            cards_in_play=bool(game.seen.play.lying),
            muted=muted,
            camera=camera,
            direction=game.direction,
        )

    def resumed(self, setup: Setup, camera: str | None) -> Game:
        """A direction that the user has given overrules the stored one."""
        game = Game.begin(setup)
        direction, stored = game.direction, self.direction
        if camera == self.camera:
            is_shown = setup.start == "auto" and stored.basis in (Basis.CONFIRMED, Basis.DOUBTED)
            is_the_same = (stored.basis, stored.start) == (direction.basis, direction.start)
            direction = stored if is_shown or is_the_same else direction
        game = replace(
            game,
            direction=direction,
            round=self.round,
            last=self.last,
            dismissed=self.dismissed,
            experiment=self.experiment,
        )
        return game if camera == self.camera else game.from_another_camera()

    def to_json(self) -> Json:
        direction = self.direction
        return {
            "round": _round_json(self.round),
            "last": self.last and _round_json(self.last),
            "dismissed": self.dismissed,
            "experiment": None if self.experiment is None else list(map(spelt, self.experiment)),
            "leftovers": _set_json(self.leftovers),
            "cards_in_play": self.cards_in_play,
            "muted": self.muted,
            "camera": self.camera,
            "direction": {
                "basis": direction.basis,
                "start": direction.start,
                "questioned": _set_json(direction.questioned),
                "contradicted": direction.contradicted,
            },
        }

    @staticmethod
    def from_json(stored: Json, setup: Setup) -> "Bookmark":
        """A round that was played by other rules is let go. Raises if `stored` is not what `to_json` gave."""
        way, last = stored["direction"], stored["last"] and _round_from(stored["last"])
        direction = Direction(
            Basis(way["basis"]),
            _start(way["start"]),
            frozenset(parse_cards(way["questioned"])),
            way["contradicted"] is True,
        )
        kept = Bookmark(muted=stored["muted"] is True, camera=stored["camera"], direction=direction)
        round_ = _round_from(stored["round"])
        if not all(_is_played_so(each, setup) for each in (round_, last)):
            return kept
        return replace(
            kept,
            round=round_,
            last=last if isinstance(last, Answered) else None,
            dismissed=stored["dismissed"] is True,
            experiment=None if stored["experiment"] is None else parse_cards(stored["experiment"]),
            leftovers=frozenset(parse_cards(stored["leftovers"])),
            cards_in_play=stored["cards_in_play"] is True,
        )


def _set_json(cards: frozenset[AnyCard]) -> list[str | int]:
    return sorted(map(spelt, cards), key=str)


def _start(stored: Any) -> Start | None:
    return None if stored is None else STARTS[STARTS.index(stored)]


def _trick_json(trick: Trick) -> Json:
    return {"row": list(map(spelt, trick.row)), "hidden": spelt(trick.hidden), "coin": trick.coin}


def _trick_from(stored: Json) -> Trick:
    return Trick(parse_cards(stored["row"]), parse_card(stored["hidden"]), stored["coin"])


def _answer_json(answer: Answer) -> Json:
    return {
        "trick": _trick_json(answer.trick),
        "cards": _set_json(answer.cards),
        "order": list(map(spelt, answer.order)),
        "start": answer.start,
        "typed": answer.typed,
        "final": answer.final,
    }


def _answer_from(stored: Json) -> Answer:
    return Answer(
        _trick_from(stored["trick"]),
        frozenset(parse_cards(stored["cards"])),
        parse_cards(stored["order"]),
        _start(stored["start"]),
        stored["typed"] is True,
        stored["final"] is True,
    )


def _round_json(round_: Round) -> Json:
    match round_:
        case Peeked(cards):
            return {"phase": "peeked", "cards": _set_json(cards)}
        case Advised(trick):
            return {"phase": "advised", "trick": _trick_json(trick)}
        case Revealed(answer, card):
            return {"phase": "revealed", "card": spelt(card), **_answer_json(answer)}
        case Typed(answer) | Named(answer) | Laid(answer):
            phase = next(name for name, kind in _ANSWER_ONLY.items() if isinstance(round_, kind))
            return {"phase": phase, **_answer_json(answer)}
    return {"phase": "waiting"}


def _round_from(stored: Json) -> Round:
    match stored["phase"]:
        case "waiting":
            return Waiting()
        case "peeked":
            return Peeked(frozenset(parse_cards(stored["cards"])))
        case "advised":
            return Advised(_trick_from(stored["trick"]), hand_seen_at=0.0)
        case "revealed":
            return Revealed(_answer_from(stored), parse_card(stored["card"]))
    return _ANSWER_ONLY[stored["phase"]](_answer_from(stored))


def _is_played_so(round_: Round | None, setup: Setup) -> bool:
    if not isinstance(round_, Advised | Typed | Answered):
        return True
    trick = round_.trick if isinstance(round_, Advised) else round_.answer.trick
    is_own_part = isinstance(round_, Revealed) or isinstance(round_, Advised | Laid) == (
        setup.play == "assistant"
    )
    return (
        is_own_part
        and len(trick.row) == setup.method.row_length
        and Game.begin(setup).sent_by(trick.row) == trick
    )
