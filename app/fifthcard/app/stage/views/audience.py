"""What the audience is shown, in the words of the act. It is never given an answer before its time."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from fifthcard.app.act.act import Act
from fifthcard.app.show.phases import (
    Advised,
    Answer,
    AskingWhichEnd,
    Laid,
    Named,
    Ready,
    Revealed,
    Typed,
    is_right,
)
from fifthcard.app.show.proof.missing import Wait
from fifthcard.app.show.proof.row import names
from fifthcard.app.show.state import ShowState
from fifthcard.app.stage.state import Lesson, StageState
from fifthcard.protocol import AnyCard, Card, Trick, parse_card
from fifthcard.protocol.cards import sentence, spelt
from fifthcard.protocol.teaching.steps import ALL_VIEWS, phrase

View = dict[str, Any]
MOST_PICTURED = 124


class Scene(NamedTuple):
    name: str
    headline: str
    """The act's line."""
    row: tuple[AnyCard, ...] = ()
    told: Trick | None = None
    """The trick whose hidden card is to be seen."""
    remaining: tuple[AnyCard, ...] = ()
    """In a build-up, the cards that it may still be."""


def _typeset(words: str) -> str:
    """French has a space before some marks, at which a line must not break."""
    return re.sub(r" (?=[?!:;»])|(?<=«) ", "\N{NO-BREAK SPACE}", words)


def _laying(show: ShowState) -> Scene:
    laid, slots = (
        show.game.count.cards if show.setup.is_one_by_one else names(show.row),
        show.setup.method.row_length,
    )
    laid = laid[:slots] if show.setup.is_one_by_one else laid
    if not 0 < len(laid) <= slots:
        return Scene("invite", "show.invitation")
    return (
        Scene("laying", "show.laying", laid)
        if len(laid) < slots
        else Scene("thinking", "show.thinking", laid)
    )


def scene_of(show: ShowState, is_only_page: bool = False) -> Scene:
    """It asks which end is first only if no other page can."""
    round_, tried = show.phase, show.game.experiment
    match round_:
        case _ if show.mishap and not show.game.is_experimenting:
            # What has been counted stays in view, so that the assistant knows which card is wanted.
            goes_on = show.mishap == "together" and show.game.count.cards
            return Scene("asking" if goes_on else "mishap", f"mishaps.{show.mishap}", goes_on or ())
        case Named(answer) | Revealed(answer):
            told = show.game.sent_by(tried) if tried else answer.trick
            if told is None:
                return Scene("thinking", "hints.impossible", tried or ())
            if is_right(round_) and told.hidden == answer.trick.hidden:
                return Scene("celebrate", "show.celebration", told.row, told)
            return Scene("named", "show.lead-in", told.row, told)
        case Typed(Answer(trick)) | Ready(_, Trick() as trick):
            return Scene("thinking", "show.thinking", trick.row)
        case AskingWhichEnd(cards) if is_only_page:
            return Scene("which-end", "show.which-end", cards)
        case Advised(trick):
            mislaid = show.missing.cause in (Wait.ORDER, Wait.OTHER_END)
            return Scene("advice", "swapped.wrong-order" if mislaid else "swapped.advising", trick.row, trick)
        case Laid(answer):
            return Scene("laid", "swapped.laid", answer.trick.row)
        case _ if show.setup.play == "assistant":
            return Scene("invite", "swapped.invitation")
    return _laying(show)


def _lesson_view(lesson: Lesson, act: Act) -> View:
    step = act.step(lesson.steps[lesson.place], act.spelt)
    line = "lesson.example-step" if lesson.is_example else "lesson.step"
    return step | {
        "kind": "how",
        "title": _typeset(step["title"]),
        "text": _typeset(step["text"]),
        "place": act.say(line, number=lesson.place + 1, total=len(lesson.steps)),
    }


def _words(scene: Scene, stage: StageState) -> dict[str, str]:
    """By the name of their place on the page."""
    setup, told = stage.presented.setup, scene.told
    act, length, headline = stage.act, setup.method.row_length, scene.headline
    coin = phrase(f"coin.{told.coin}") if told and told.coin else None
    words: dict[str, str] = {
        **{line: act.say(line) for line in act.lines if line.startswith("page.")},
        "title": act.say("show.title"),
        "begin": act.say("show.begin"),
        "headline": act.say(headline, hand=phrase(f"counts.{length + 1}"), row=phrase(f"counts.{length}")),
        "lead-in": act.say("show.lead-in"),
        "promise": act.say("swapped.promise" if setup.play == "assistant" else "show.promise"),
        "table": act.say("show.table"),
        "name": act.answer(Trick(told.row, told.hidden)) if told else "",
        "answer": act.answer(told) if told else "",
        "coin": sentence(act.word(coin)) if coin else "",
        "toss": act.say("swapped.toss", coin=coin) if coin else "",
        "first": act.say("swapped.first"),
        "hide": act.say("swapped.hide"),
        "lesson": act.say("lesson.title"),
        **{str(view): act.say(f"lesson.{view}") for view in ALL_VIEWS},
        "peek": act.say("peek.title"),
        "seen": act.say("peek.seen"),
        "swap": act.say(headline if headline == "hints.impossible" else "peek.invitation"),
    }
    return {place: _typeset(text) for place, text in words.items()}


def _cards_in(picture: object) -> Iterator[object]:
    match picture:
        case dict():
            yield from (
                *picture.get("cards", ()),
                *(picture[end] for end in ("from", "to") if end in picture),
            )
            yield from (card for part in picture.values() for card in _cards_in(part))
        case list():
            yield from (card for part in picture for card in _cards_in(part))


def _names(scene: Scene, deck: list[AnyCard], lesson: Lesson | None, act: Act) -> dict[str, str]:
    """Of the cards in view, and no others."""
    pictured = _cards_in(lesson.steps[lesson.place].picture) if lesson else ()
    cards = [
        *scene.row,
        *deck,
        *([scene.told.hidden] if scene.told else ()),
        *(parse_card(str(card)) for card in pictured),
    ]
    return {str(card): act.name_of(card) for card in cards}


def _scene_on(stage: StageState) -> Scene:
    if stage.is_paused:
        # An act is tried out on the audience's page as it is reworded.
        return Scene("invite", "show.invitation" if stage.step == "act" else "show.paused")
    if (build_up := stage.presentation.build_up) is None:
        return scene_of(stage.presented, stage.one_screen or not stage.has_operator)
    if clue := build_up.clue:
        return Scene("build-up", clue.line, build_up.trick.row, remaining=clue.remaining)
    return Scene("named", "show.lead-in", build_up.trick.row, build_up.trick)


def _deck_in_view(scene: Scene, show: ShowState) -> list[AnyCard]:
    deck = show.setup.deck if scene.remaining and len(show.setup.deck) <= MOST_PICTURED else ()
    return sorted(
        deck, key=lambda card: ("SCHD".index(card.suit), card.rank) if isinstance(card, Card) else (4, 0)
    )


def audience_view(stage: StageState) -> View:
    show, lesson = stage.presented, stage.presentation.lesson
    scene, act = _scene_on(stage), stage.act
    deck = _deck_in_view(scene, show)
    may_swap = show.game.is_experimenting and not show.setup.is_one_by_one
    peek = {"kind": "peek", "may_swap": may_swap} if stage.panel else None
    return {
        "mode": stage.mode,
        "scene": scene.name,
        "slots": show.setup.method.row_length,
        "cards": [spelt(card) for card in scene.row],
        "hidden": spelt(scene.told.hidden) if scene.told else None,
        "words": _words(scene, stage),
        "names": _names(scene, deck, lesson, act),
        "signs": act.signs,
        "builds_up": bool(show.setup.build_up),
        "deck": [(spelt(card), card in scene.remaining) for card in deck],
        "one_by_one": show.setup.is_one_by_one,
        "blackout": stage.is_blacked_out,
        "language": act.language,
        "colours": {name: act.say(f"colours.{name}") for name in ("curtain", "backdrop", "accent", "text")},
        "edition": act.edition,
        "announcement": stage.presentation.announcements,
        "panel": _lesson_view(lesson, act) if lesson else peek,
        "muted": stage.presentation.muted,
    }
