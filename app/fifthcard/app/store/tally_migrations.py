"""The tallies of earlier versions, and how each is brought up to the present one."""

from typing import Literal

import msgspec
from msgspec import Struct

from fifthcard.app.config.setup import Start
from fifthcard.app.store.tally_format import (
    Advised,
    Bookmark,
    Cards,
    Counts,
    Laid,
    Named,
    Peeked,
    Revealed,
    Spelt,
    StoredAnswer,
    StoredRound,
    StoredTally,
    StoredTrick,
    Typed,
    Waiting,
)
from fifthcard.protocol import Method, parse_cards
from fifthcard.protocol.cards import spelt


class _Version1(Counts, frozen=True, kw_only=True, tag=1):
    open_row: str = ""
    """The row last announced."""
    opened_at: float = 0.0


class _Sighting(Struct):
    order: Cards
    start: Start | None


class _Bookmark2(Struct):
    """One record for every phase. It also held a direction, which may have been a guess and is dropped."""

    phase: Literal["waiting", "peeked", "ready", "announced", "advised", "laid", "revealed", "cleared"]
    offered: StoredTrick | None = None
    named: StoredTrick | None = None
    advised: StoredTrick | None = None
    turned_up: Spelt | None = None
    sighting: _Sighting | None = None
    cards: Cards = ()
    leftovers: Cards = ()
    typed: bool = False
    muted: bool = False
    camera: str | None = None


class _Version2(Counts, frozen=True, kw_only=True, tag=2):
    saved_at: float
    bookmark: _Bookmark2


def _from_version_1(old: _Version1, method: Method) -> Bookmark:
    try:
        trick = method.decode(parse_cards(old.open_row))
    except ValueError:
        return Bookmark()
    row = tuple(map(spelt, trick.row))
    named = StoredTrick(row, spelt(trick.hidden), trick.coin)
    return Bookmark(round=Named(StoredAnswer(named, row)), leftovers=row)


def _from_version_2(old: _Bookmark2) -> Bookmark:
    def answer(trick: StoredTrick) -> StoredAnswer:
        seen = old.sighting
        start = seen.start if seen and seen.order == trick.row and not old.typed else None
        return StoredAnswer(trick, old.cards, start=start, typed=old.typed)

    answered: Named | Laid | Revealed | None = None
    if old.named:
        answered = (
            Named(answer(old.named)) if old.turned_up is None else Revealed(answer(old.named), old.turned_up)
        )
    elif old.advised and old.phase != "advised":
        answered = Laid(answer(old.advised))
    round_: StoredRound = Waiting()
    if old.phase == "ready" and old.typed and old.offered:
        round_ = Typed(answer(old.offered))
    elif old.phase == "advised" and old.advised:
        round_ = Advised(old.advised)
    elif old.phase == "peeked":
        round_ = Peeked(old.cards)
    elif answered and old.phase != "cleared":
        round_, answered = answered, None
    return Bookmark(
        round=round_,
        last=answered,
        leftovers=old.leftovers,
        cards_in_play=old.phase == "ready",
        muted=old.muted,
        camera=old.camera,
    )


def decode_tally(text: str, method: Method) -> StoredTally:
    """`method` gives the card of a version 1 row, which was stored without it."""
    stored: _Version1 | _Version2 | StoredTally = msgspec.json.decode(
        text, type=_Version1 | _Version2 | StoredTally
    )
    match stored:
        case _Version1():
            saved_at, bookmark = stored.opened_at, _from_version_1(stored, method)
        case _Version2():
            saved_at, bookmark = stored.saved_at, _from_version_2(stored.bookmark)
        case StoredTally():
            return stored
    counts = {name: getattr(stored, name) for name in Counts.__struct_fields__}
    return StoredTally(**counts, saved_at=saved_at, bookmark=bookmark)
