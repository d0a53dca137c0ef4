"""From a game to the bookmark that the tally stores, and back, so that a restart can go on from there."""

from collections.abc import Iterable
from dataclasses import replace

from fifthcard.app.config.setup import Setup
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
    cards_of,
)
from fifthcard.app.show.table.count import Count
from fifthcard.app.store import tally_format as stored
from fifthcard.app.store.tally_format import Bookmark, Cards, StoredAnswer, StoredDirection, StoredTrick
from fifthcard.protocol import AnyCard, Trick, parse_card, parse_cards
from fifthcard.protocol.cards import spelt


def _in_order(cards: Iterable[AnyCard]) -> Cards:
    return tuple(map(spelt, cards))


def _sorted(cards: Iterable[AnyCard]) -> Cards:
    return _in_order(sorted(cards, key=str))


def _stored_trick(trick: Trick) -> StoredTrick:
    return StoredTrick(_in_order(trick.row), spelt(trick.hidden), trick.coin)


def _stored_answer(answer: Answer) -> StoredAnswer:
    trick, cards, order = _stored_trick(answer.trick), _sorted(answer.cards), _in_order(answer.order)
    return StoredAnswer(trick, cards, order, answer.start, answer.typed, answer.final)


def _stored_answered(round_: Answered) -> stored.Named | stored.Laid | stored.Revealed:
    if isinstance(round_, Revealed):
        return stored.Revealed(_stored_answer(round_.answer), spelt(round_.card))
    return (stored.Named if isinstance(round_, Named) else stored.Laid)(_stored_answer(round_.answer))


def _stored_round(round_: Round) -> stored.StoredRound:
    """A row that waits is left out, since the camera will find it again."""
    match round_:
        case Peeked(cards):
            return stored.Peeked(_sorted(cards))
        case Advised(trick):
            return stored.Advised(_stored_trick(trick))
        case Typed(answer):
            return stored.Typed(_stored_answer(answer))
        case Named() | Laid() | Revealed():
            return _stored_answered(round_)
    return stored.Waiting()


def bookmark_of(
    game: Game, muted: bool, blackout: bool, camera: str | None, mode: stored.ModeName
) -> Bookmark:
    way = game.direction
    return Bookmark(
        round=_stored_round(game.round),
        last=_stored_answered(game.last) if game.last else None,
        dismissed=game.dismissed,
        experiment=None if game.experiment is None else _in_order(game.experiment),
        leftovers=_sorted(game.seen.left_lying),
        foreign=_sorted(game.seen.foreign_cards),
        cards_in_play=bool(game.seen.play.lying),
        counted=_in_order(game.count.cards),
        muted=muted,
        blackout=blackout,
        camera=camera,
        direction=StoredDirection(way.basis, way.start, _sorted(way.questioned), way.contradicted),
        mode=mode,
    )


def _trick(trick: StoredTrick) -> Trick:
    return Trick(parse_cards(trick.row), parse_card(str(trick.hidden)), trick.coin)


def _answer(answer: StoredAnswer) -> Answer:
    cards, order = frozenset(parse_cards(answer.cards)), parse_cards(answer.order)
    return Answer(_trick(answer.trick), cards, order, answer.start, answer.typed, answer.final)


def _answered(round_: stored.Named | stored.Laid | stored.Revealed) -> Answered:
    if isinstance(round_, stored.Revealed):
        return Revealed(_answer(round_.answer), parse_card(str(round_.card)))
    return (Named if isinstance(round_, stored.Named) else Laid)(_answer(round_.answer))


def _round(round_: stored.StoredRound) -> Round:
    match round_:
        case stored.Waiting():
            return Waiting()
        case stored.Peeked(cards):
            return Peeked(frozenset(parse_cards(cards)))
        case stored.Advised(trick):
            return Advised(_trick(trick), hand_seen_at=0.0)
        case stored.Typed(answer):
            return Typed(_answer(answer))
    return _answered(round_)


def _is_played_so(round_: Round, setup: Setup) -> bool:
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


def under_the_rules(bookmark: Bookmark, setup: Setup) -> Bookmark:
    """A round that was played by other rules is let go."""
    if all(_is_played_so(_round(each), setup) for each in (bookmark.round, bookmark.last) if each):
        return bookmark
    return Bookmark(
        muted=bookmark.muted, blackout=bookmark.blackout, camera=bookmark.camera, direction=bookmark.direction
    )


def resumed(bookmark: Bookmark, setup: Setup, camera: str | None) -> Game:
    """A direction that the user has given overrules the stored one."""
    game, way = Game.begin(setup), bookmark.direction
    direction = game.direction
    is_shown = setup.start == "auto" and way.basis in (Basis.CONFIRMED, Basis.DOUBTED)
    if camera == bookmark.camera and (
        is_shown or (way.basis, way.start) == (direction.basis, direction.start)
    ):
        direction = Direction(way.basis, way.start, frozenset(parse_cards(way.questioned)), way.contradicted)
    game = replace(
        game,
        direction=direction,
        round=_round(bookmark.round),
        last=_answered(bookmark.last) if bookmark.last else None,
        dismissed=bookmark.dismissed,
        experiment=None if bookmark.experiment is None else parse_cards(bookmark.experiment),
    )
    counted = parse_cards(bookmark.counted) if setup.is_one_by_one else ()
    last_round = cards_of(game.on_show) if game.on_show else frozenset()
    count = Count(cards=counted[: setup.method.row_length - 1], last_round=last_round, active_at=0.0)
    game = replace(game, count=count)
    return game if camera == bookmark.camera else game.from_another_camera()
