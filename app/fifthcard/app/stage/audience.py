"""What the audience is shown. It is never given an answer that has not been announced."""

from dataclasses import asdict
from typing import Any

from fifthcard.app.show.round import Phase
from fifthcard.app.show.row import names
from fifthcard.app.show.state import ShowState
from fifthcard.app.stage.state import StageState
from fifthcard.protocol import AnyCard, RefusedError, Trick
from fifthcard.protocol.cards import spelt, with_suit_signs
from fifthcard.protocol.explaining import Step, example_trick, explain

View = dict[str, Any]


def lesson(show: ShowState) -> list[Step]:
    """Until a card has been named it teaches from an example, which gives nothing away."""
    method = show.setup.method
    return explain(method, show.round.on_show or example_trick(method, show.setup.cards == "numbered"))


def _panel_view(stage: StageState) -> View | None:
    if (step := stage.presentation.lesson_step) is None:
        return (
            {"kind": stage.panel, "may_swap": stage.presented.round.is_experimenting} if stage.panel else None
        )
    steps = lesson(stage.presented)
    return {
        "kind": "how",
        "number": step + 1,
        "of": len(steps),
        "example": stage.presented.round.on_show is None,
        **asdict(steps[step]),
        "text": with_suit_signs(steps[step].text),
    }


def _row_and_answer(show: ShowState) -> tuple[tuple[AnyCard, ...], Trick | None]:
    round_ = show.round
    if round_.experiment:
        try:
            return round_.experiment, show.setup.method.decode(round_.experiment)
        except RefusedError:
            return round_.experiment, None
    if round_.on_show:
        return round_.on_show.row, round_.on_show
    if round_.phase is Phase.READY and round_.offered:
        return round_.offered.row, None
    laid = names(show.row)
    private = round_.phase is Phase.PEEKED or show.reserved or len(laid) > show.setup.method.row_length
    return () if private else laid, None


def audience_view(stage: StageState) -> View:
    show = stage.presented
    (cards, named), slots = _row_and_answer(show), show.setup.method.row_length
    if named:
        scene = "celebrate" if show.round.turned_up == named.hidden else "named"
    else:
        scene = "invite" if not cards else "laying" if len(cards) < slots else "thinking"
    return {
        "scene": scene,
        "paused": stage.set_up is not None,
        "slots": slots,
        "cards": [spelt(card) for card in cards],
        "hidden": spelt(named.hidden) if named else None,
        "coin": named.coin if named else None,
        "words": named.message if named else None,
        "announcement": stage.presentation.announcements,
        "panel": _panel_view(stage),
        "muted": stage.presentation.muted,
    }
