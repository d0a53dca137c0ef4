"""What a show tells its listeners: a phase that has begun, or one of these. `words.events` words them."""

from typing import TypeAlias

from msgspec import Struct

from fifthcard.app.show.commands import Key, SetStart
from fifthcard.app.show.game import Game
from fifthcard.app.show.phases import Laid, Named, Phase, Ready, Revealed, Waiting
from fifthcard.app.show.proof.direction import Direction
from fifthcard.app.show.telling import Coaching, coaching_of
from fifthcard.protocol import AnyCard, RefusedError, Trick
from fifthcard.vision.tracking.tracker import TrackedTable


class Counted(Struct, frozen=True):
    """The cards that have been shown one by one, after one has been added or taken back."""

    cards: tuple[AnyCard, ...]


class Repeated(Struct, frozen=True):
    round: Named | Laid


class Hint(Struct, frozen=True):
    remedy: str


class CameraNews(Struct, frozen=True):
    fault: str | None
    """None when it is back."""


ShowEvent: TypeAlias = (
    Phase | RefusedError | Coaching | Trick | Direction | Counted | Repeated | Hint | CameraNews
)
"""`Waiting` says that the stage is clear, also where the next phase follows at once. A `Trick` is what an
order that is only being tried would send, and a `Direction` is a new one."""


def with_other_news(before: Game, game: Game, given: object, news: list[ShowEvent]) -> list[ShowEvent]:
    """Adds what has changed within a phase. With no direction, a row is shown from the left."""
    start, tried = game.direction.start, game.experiment
    is_new_camera = isinstance(given, SetStart) and given.is_new_camera
    if start and start != (before.direction.start or "left") and not is_new_camera:
        news.insert(len(news) if isinstance(given, TrackedTable) else 0, game.direction)
    if game.count.cards != before.count.cards and isinstance(game.phase, Waiting | Ready):
        news.insert(-1 if isinstance(game.phase, Ready) else len(news), Counted(game.count.cards))
    if tried and (tried != before.experiment or given is Key.REPEAT):
        news.append(game.setup.method.sent_by(tried) or Hint("impossible"))
    elif given is Key.REPEAT and isinstance(game.phase, Named | Revealed):
        news.append(Repeated(Named(game.phase.answer)))
    elif given in (Key.REPEAT, Key.CUE, Key.BACK) and (step := coaching_of(game)):
        news.append(step)
    elif given is Key.REPEAT and isinstance(game.to_reveal, Laid):
        news.append(Repeated(game.to_reveal))
    return news
