"""What the operator is shown."""

from dataclasses import asdict

from fifthcard.app.check.flow import CheckState
from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.verdict import seen_card
from fifthcard.app.show.round import Phase
from fifthcard.app.show.row import names
from fifthcard.app.show.state import ShowState
from fifthcard.app.stage.audience import View
from fifthcard.app.stage.state import StageState
from fifthcard.protocol import Trick
from fifthcard.protocol.cards import listed, spelt, with_suit_signs
from fifthcard.protocol.errors import FifthcardError
from fifthcard.protocol.slips import check_row

MOST_TO_TAP = 250


def trick_view(trick: Trick) -> View:
    return {"row": [spelt(card) for card in trick.row], "hidden": spelt(trick.hidden), "words": trick.message}


def deck_view(setup: Setup) -> View:
    """What a page needs to let someone tap out a row."""
    deck = setup.deck[:MOST_TO_TAP]
    return {
        "deck": [spelt(card) for card in deck],
        "slots": setup.method.row_length,
        "sends_coin": setup.method.sends_coin,
    }


def _repair(show: ShowState) -> View | None:
    round_ = show.round
    if round_.on_show is None or round_.turned_up is None or round_.is_right:
        return None
    try:
        correction = check_row(show.setup.method, round_.on_show.row, round_.turned_up)
    except FifthcardError as error:
        return {"message": str(error), "row": [], "hidden": None}
    return {"message": correction.message, **trick_view(correction.repaired)} if correction else None


def _check_view(check: CheckState, show: ShowState) -> View:
    findings = [*(check.findings if check.start else []), *([check.deal.finding] if check.deal else [])]
    return {
        "request": check.request,
        "row": [spelt(card) for card in check.row],
        "seen": with_suit_signs(listed(names(show.faces))),
        "findings": [asdict(finding) for finding in findings],
        "dealing": check.deal is not None,
    }


def _round_view(stage: StageState) -> View:
    show = stage.presented
    round_ = show.round
    # With one screen the audience sees this page too.
    answer = round_.offered if round_.phase is Phase.READY and not stage.one_screen else round_.on_show
    if stage.set_up:
        phase, status = (
            "paused",
            "Set-up is open, so nothing is named or counted. One press of the cue ends it.",
        )
    else:
        phase, status = Phase.WAITING if round_.phase is Phase.CLEARED else round_.phase, show.status
    return {
        "phase": phase,
        "waiting_for": status,
        "stuck": show.stuck,
        "answer": answer and trick_view(answer),
        "reveal": show.reveal_message,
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
        "start": direction.start,
        "start_basis": direction.basis,
        "start_warning": direction.warning,
        "cue": setup.cue,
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
