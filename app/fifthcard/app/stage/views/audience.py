"""What the audience is shown, in the words of the act. It is never given an answer before its time."""

import re
from collections.abc import Iterator
from typing import Final, Literal, NamedTuple

from fifthcard.app.act.act import Act
from fifthcard.app.show import phases
from fifthcard.app.show.proof.missing import Wait
from fifthcard.app.show.state import ShowState
from fifthcard.app.show.telling import build_up_of, coaching_of
from fifthcard.app.stage.messages import View
from fifthcard.app.stage.stage import Stage
from fifthcard.app.words.events import call_line, prompt_line
from fifthcard.protocol import AnyCard, Card, Trick, parse_card
from fifthcard.protocol.cards import sentence, spelt
from fifthcard.protocol.teaching.steps import Step, phrase

MOST_PICTURED = 124
BACK: Final = "back"
_FIXED_LINES = ("page.", "show.", "swapped.", "lesson.", "peek.")
_PROMISES = {"magician": "show.promise", "assistant": "swapped.promise", "coach": "swapped.visitor-promise"}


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
    slots = show.setup.cards_awaited
    laid = show.cards_so_far[:slots] if show.setup.one_by_one else show.cards_so_far
    if not show.setup.is_magician:
        line = "swapped.in-turn" if show.setup.one_by_one else "swapped.invitation"
        return Scene("hand", line, laid) if laid and show.setup.one_by_one else Scene("invite", line)
    if not 0 < len(laid) <= slots:
        return Scene("invite", "show.invitation")
    name = "laying" if len(laid) < slots else "thinking"
    return Scene(name, f"show.{name}", laid)


def scene_of(show: ShowState, is_only_page: bool = False) -> Scene:
    """It asks which end is first only if no other page can."""
    round_, tried = show.phase, show.game.experiment
    match round_:
        case _ if show.mishap and not show.game.is_experimenting:
            # While the round goes on, its cards stay in view.
            goes_on = show.mishap in ("together", "unclear") and show.cards_so_far[: show.setup.cards_awaited]
            return Scene("asking" if goes_on else "mishap", f"mishaps.{show.mishap}", goes_on or ())
        case phases.Named(answer) | phases.Revealed(answer):
            told = show.setup.method.sent_by(tried) if tried else answer.trick
            if told is None:
                return Scene("thinking", "hints.impossible", tried or ())
            if phases.is_right(round_) and told.hidden == answer.trick.hidden:
                return Scene("celebrate", "show.celebration", told.row, told)
            return Scene("named", "show.lead-in", told.row, told)
        case phases.Typed(phases.Answer(trick)) | phases.Ready(_, Trick() as trick):
            return Scene("thinking", "show.thinking", trick.row)
        case phases.AskingWhichEnd(cards) if is_only_page:
            return Scene("which-end", "show.which-end", cards)
        case phases.Advised(trick):
            mislaid = show.missing.cause in (Wait.ORDER, Wait.OTHER_END)
            line = "advising-in-turn" if show.setup.one_by_one else "wrong-order" if mislaid else "advising"
            return Scene("advice", f"swapped.{line}", trick.row, trick)
        case _ if (isinstance(round_, phases.Laid) or show.game.is_coaching) and show.game.last:
            return Scene("laid", call_line(show.setup), show.game.last.answer.trick.row)
    return _laying(show)


class Page(NamedTuple):
    """Of the explanation, or of a visitor's coaching."""

    kind: str
    step: Step
    number: int
    total: int
    counter: str = "lesson.step"


def _page_on(stage: Stage) -> Page | None:
    if lesson := stage.presenter.explanation:
        counter = "lesson.example-step" if lesson.is_example else "lesson.step"
        return Page("how", lesson.steps[lesson.place], lesson.place + 1, len(lesson.steps), counter)
    coaching = None if stage.backstage else coaching_of(stage.presenter.show.game)
    return coaching and Page("coach", *coaching)


def _page_view(page: Page, act: Act) -> View:
    step = act.step(page.step, act.spelt)
    return step | {
        "kind": page.kind,
        "title": _typeset(step["title"]),
        "text": _typeset(step["text"]),
        "place": act.say(page.counter, number=page.number, total=page.total),
    }


def _prompt(scene: Scene, show: ShowState) -> str | None:
    """The line that says what to do next, where people who know nothing of the show are running it."""
    if scene.name == "laid" and show.game.is_coaching:
        line = prompt_line(coaching) if (coaching := coaching_of(show.game)) else "page.go-on"
        return "page.show-it" if line == "coach.say" and show.setup.one_by_one else line
    return "page.go-on" if scene.name == "advice" and show.setup.one_by_one else None


def _words(scene: Scene, stage: Stage) -> dict[str, str]:
    """The act's fixed lines by their own names, and the rest by the name of their place on the page."""
    setup, told, act = stage.presenter.show.setup, scene.told, stage.choices.act
    hand, row = (phrase(f"counts.{setup.method.row_length + more}") for more in (1, 0))
    coin = phrase(f"coin.{told.coin}") if told and told.coin else None
    words = {line: text for line, text in act.lines.items() if line.startswith(_FIXED_LINES)} | {
        "headline": act.say(scene.headline, hand=hand, row=row),
        "promise": act.say(_PROMISES[setup.play]),
        "prompt": act.say(prompt) if (prompt := _prompt(scene, stage.presenter.show)) else "",
        "name": act.answer(Trick(told.row, told.hidden)) if told else "",
        "answer": act.answer(told) if told else "",
        "coin": sentence(act.word(coin)) if coin else "",
        "toss": act.say("swapped.toss", coin=coin) if coin else "",
        "swap": act.say(scene.headline if scene.headline == "hints.impossible" else "peek.invitation"),
    }
    return {place: _typeset(text) for place, text in words.items()}


def _cards_in(picture: object) -> Iterator[object]:
    match picture:
        case dict():
            yield from picture.get("cards", ())
            yield from (picture[end] for end in ("from", "to") if end in picture)
            yield from (card for part in picture.values() for card in _cards_in(part))
        case list():
            yield from (card for part in picture for card in _cards_in(part))


def _names(shown: list[AnyCard], step: Step | None, act: Act) -> dict[str, str]:
    """Of the cards in view, and no others."""
    pictured = _cards_in(step.picture) if step else ()
    cards = [*shown, *(parse_card(str(card)) for card in pictured)]
    return {str(card): act.name_of(card) for card in cards}


def _scene_on(stage: Stage) -> Scene:
    if stage.backstage:
        # An act is tried out on the audience's page as it is reworded.
        return Scene("invite", "show.invitation" if stage.backstage.step == "act" else "show.paused")
    if build_up := build_up_of(stage.presenter.show.game):
        return Scene("build-up", build_up.clue.line, build_up.trick.row, remaining=build_up.clue.remaining)
    if told := stage.presenter.told:
        return Scene("named", "show.lead-in", told.row, told)
    return scene_of(stage.presenter.show, stage.choices.is_on("one-screen") or not stage.has_operator)


def _places(scene: Scene, stage: Stage) -> list[AnyCard | Literal["back"] | None]:
    """What lies in each place of the row."""
    setup = stage.presenter.show.setup
    count = setup.cards_awaited if scene.name in ("hand", "asking") else setup.method.row_length
    places: list[AnyCard | Literal["back"] | None] = [*scene.row, *[None] * (count - len(scene.row))]
    if scene.name == "advice" and setup.one_by_one:
        return []  # nobody lays that row
    if not (stage.choices.is_on("secret") and setup.is_magician):
        return places
    if scene.name == "which-end":
        return [places[0], places[-1]]
    # The assistant must still see that each card has been counted.
    return [card if card is None else BACK for card in places] if setup.one_by_one and not scene.told else []


def _deck_in_view(scene: Scene, show: ShowState) -> list[AnyCard]:
    deck = show.setup.deck if scene.remaining and len(show.setup.deck) <= MOST_PICTURED else ()
    return sorted(
        deck, key=lambda card: ("SCHD".index(card.suit), card.rank) if isinstance(card, Card) else (4, 0)
    )


def audience_view(stage: Stage) -> View:
    show, page = stage.presenter.show, _page_on(stage)
    scene, act = _scene_on(stage), stage.choices.act
    deck, places = _deck_in_view(scene, show), _places(scene, stage)
    faces = [card for card in scene.row if card in places] + ([scene.told.hidden] if scene.told else [])
    may_swap = show.game.is_experimenting and not show.setup.one_by_one
    peek = {"kind": "peek", "may_swap": may_swap} if stage.presenter.panel else None
    return {
        "mode": stage.mode.name,
        "scene": scene.name,
        "slots": len(places),
        "cards": [card if card == BACK else spelt(card) for card in places if card is not None],
        "hidden": spelt(scene.told.hidden) if scene.told else None,
        "words": _words(scene, stage),
        "names": _names([*faces, *deck], page and page.step, act),
        "signs": act.signs,
        "builds_up": bool(show.setup.build_up),
        "deck": [(spelt(card), card in scene.remaining) for card in deck],
        "one_by_one": show.setup.one_by_one,
        "secret": stage.choices.is_on("secret"),
        "blackout": stage.is_blacked_out,
        "language": act.language,
        "colours": {name: act.say(f"colours.{name}") for name in ("curtain", "backdrop", "accent", "text")},
        "edition": act.edition,
        "announcement": stage.presenter.announcements,
        "panel": _page_view(page, act) if page else peek,
        "muted": stage.presenter.muted,
    }
