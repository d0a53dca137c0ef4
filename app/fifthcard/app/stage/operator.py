"""What the operator is shown."""

from collections.abc import Sequence
from dataclasses import asdict

from fifthcard.app.check.flow import CheckState
from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.verdict import seen_card
from fifthcard.app.show.round import (
    Advised,
    AskingWhichEnd,
    Laid,
    Named,
    Peeked,
    Ready,
    Revealed,
    Typed,
    Waiting,
)
from fifthcard.app.show.state import ShowState
from fifthcard.app.show.table.places import names
from fifthcard.app.stage.audience import View
from fifthcard.app.stage.rules import presets_that_send, rules_view
from fifthcard.app.stage.state import StageState
from fifthcard.app.words.status import reveal_status, status, was_read_backwards
from fifthcard.protocol import AnyCard, Method, Trick
from fifthcard.protocol.cards import listed, spelt, spoken, with_suit_signs
from fifthcard.protocol.errors import FifthcardError
from fifthcard.protocol.method import COIN_NAMES
from fifthcard.protocol.slips import check_row

MOST_TO_TAP = 250
_PHASES = {
    Waiting: "waiting",
    Peeked: "peeked",
    Ready: "ready",
    Typed: "ready",
    AskingWhichEnd: "which-end",
    Named: "announced",
    Advised: "advised",
    Laid: "laid",
    Revealed: "revealed",
}


def trick_view(trick: Trick) -> View:
    return {"row": [spelt(card) for card in trick.row], "hidden": spelt(trick.hidden), "coin": trick.coin}


def _sides(method: Method) -> Sequence[str | None]:
    """Nobody has told the program how a real coin fell, so what it says must cover both."""
    return list(COIN_NAMES) if method.sends_coin else [None]


def advice_view(method: Method, hand: Sequence[AnyCard]) -> View:
    return {
        "type": "advice",
        "ways": [trick_view(method.legal_tricks(hand, side)[0]) for side in _sides(method)],
    }


def deck_view(setup: Setup) -> View:
    """What a page needs to let someone tap out a row."""
    deck = setup.deck[:MOST_TO_TAP]
    return {
        "deck": [spelt(card) for card in deck],
        "slots": setup.method.row_length,
        "sends_coin": setup.method.sends_coin,
    }


def _repair(show: ShowState) -> View | None:
    """A row that was only read from the wrong end needs none: the status has its one remedy."""
    round_, method = show.round, show.setup.method
    if not isinstance(round_, Revealed) or round_.is_right or was_read_backwards(round_, method):
        return None
    named, card = round_.answer.trick, round_.card
    try:
        corrections = [check_row(method, named.row, card, side) for side in _sides(method)]
    except FifthcardError as error:
        return {"problem": str(error), "ways": [], "presets": []}
    return {
        "ways": [trick_view(each.repaired) | {"message": each.words} for each in corrections if each],
        "presets": presets_that_send(method, named.row, card),
    }


def _check_view(check: CheckState, show: ShowState) -> View:
    findings = [*(check.findings if check.start else []), *([check.deal.finding] if check.deal else [])]
    return {
        "request": check.request,
        "row": [spelt(card) for card in check.row],
        "seen": with_suit_signs(listed(names(show.faces))),
        "findings": [asdict(finding) for finding in findings],
        "dealing": check.deal is not None,
    }


def _row_and_answer(stage: StageState) -> tuple[Sequence[AnyCard | None], str]:
    show = stage.presented
    match show.round:
        case _ if offered := show.offered:
            return offered.row, "" if stage.holds_answers_back else offered.message
        case Named(answer) | Revealed(answer):
            return answer.trick.row, answer.trick.message
        case Advised(trick):
            return (*trick.row, trick.hidden), f"Hide {spoken(trick.hidden)}"
        case Laid(answer):
            return answer.trick.row, ""
    seen = [each.reading.card for each in show.row if each.in_view]
    return [*seen, *[None] * show.setup.cards_awaited][: show.setup.cards_awaited], ""


def _round_view(stage: StageState) -> View:
    show, (row, answer) = stage.presented, _row_and_answer(stage)
    round_ = show.round
    paused = "Set-up is open, so nothing is named or counted. One press of the cue ends it."
    ends = round_.row.ends if isinstance(round_, AskingWhichEnd) and not stage.set_up else ()
    return {
        "phase": "paused" if stage.set_up else _PHASES[type(round_)],
        "waiting_for": paused if stage.set_up else status(show),
        "ends": list(map(spelt, ends)),
        "stuck": show.stuck,
        "row": [None if card is None else spelt(card) for card in row],
        "answer": answer,
        "may_celebrate": show.game.to_reveal is not None,
        "reveal": reveal_status(show),
        "repair": _repair(show),
    }


def _camera_view(stage: StageState) -> View:
    show = stage.watching
    others = [each for each in (*show.faces, *show.play.unread_beside) if each not in show.row]
    return {
        "camera_fault": show.camera_fault,
        "watched": show.look.picture_bgr.shape[1::-1] if show.look and stage.playing else None,
        "cards": [seen_card(each.reading).to_json() for each in show.row if each.in_view],
        "others": [seen_card(each.reading).to_json() for each in dict.fromkeys(others)],
        "backs": [seen_card(back.reading).to_json()["corners"] for back in show.table.backs],
        "mirrored": bool(show.table.mirrored),
        "region": show.setup.region,
        "playing": stage.playing,
        "camera": stage.camera,
        "page_cameras": stage.page_cameras,
        "problem": stage.problem,
        "warnings": stage.warnings,
    }


def operator_view(stage: StageState) -> View:
    setup, direction = stage.performance.setup, stage.presented.direction
    return {
        **deck_view(setup),
        **_round_view(stage),
        **_camera_view(stage),
        "start": stage.presented.settled_start,
        "start_basis": direction.basis,
        "rules": rules_view(setup),
        "has_own_convention": stage.has_own_convention,
        "notices": stage.notices,
        "play": setup.play,
        "edition": stage.act.edition,
        "cue": setup.cue,
        "offers_cue_card": stage.offers_cue_card,
        "hints": setup.hints,
        "one_screen": stage.one_screen,
        "prepared": stage.prepared,
        "muted": stage.presentation.muted,
        "panel": stage.panel,
        "tally": stage.tally._asdict(),
        "demo": stage.demo is not None,
        "setting_up": stage.set_up is not None,
        "check": stage.check and _check_view(stage.check, stage.watching),
    }
