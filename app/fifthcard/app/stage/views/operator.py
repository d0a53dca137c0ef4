"""What the operator is shown."""

from collections.abc import Sequence
from dataclasses import asdict

from fifthcard.app.check.deal import Deal, in_words
from fifthcard.app.check.flow import Check
from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.verdict import outline_of, seen_card
from fifthcard.app.show import phases
from fifthcard.app.show.proof.missing import Wait
from fifthcard.app.show.proof.row import names
from fifthcard.app.show.slips import mistyped
from fifthcard.app.show.state import ShowState
from fifthcard.app.show.telling import coaching_of
from fifthcard.app.stage.messages import View
from fifthcard.app.stage.stage import Stage
from fifthcard.app.stage.views.rules import fits_a_preset, rules_view
from fifthcard.app.words.snapshot import PHASE_NAMES
from fifthcard.app.words.status import correction, reveal_status, status, was_read_backwards
from fifthcard.protocol import AnyCard, Method, Trick
from fifthcard.protocol.cards import listed, spelt, spoken, with_suit_signs
from fifthcard.protocol.errors import FifthcardError
from fifthcard.protocol.method import COIN_NAMES
from fifthcard.protocol.teaching.slips import check_row
from fifthcard.vision.geometry import as_points

MOST_TO_TAP = 250


def _sides(method: Method) -> Sequence[str | None]:
    """Nobody has told the program how a real coin fell, so what it says must cover both."""
    return list(COIN_NAMES) if method.sends_coin else [None]


def advice_view(method: Method, hand: Sequence[AnyCard]) -> View:
    return {
        "type": "advice",
        "ways": [method.legal_tricks(hand, side)[0].to_json() for side in _sides(method)],
    }


def deck_view(setup: Setup) -> View:
    """What a page needs to let someone tap out a row."""
    return {"deck": [spelt(card) for card in setup.deck[:MOST_TO_TAP]], "slots": setup.method.row_length}


def _repair(show: ShowState) -> View | None:
    """A row that was only read from the wrong end needs none: the status has its one remedy."""
    round_, method = show.phase, show.setup.method
    if wrong := correction(show):
        return {"ways": [wrong.repaired.to_json()]}
    if not (isinstance(round_, phases.Revealed) and show.setup.is_magician) or round_.is_right:
        return None
    if was_read_backwards(round_, method):
        return None
    named, card = round_.answer.trick, round_.card
    try:
        corrections = [check_row(method, named.row, card, side) for side in _sides(method)]
    except FifthcardError as error:
        return {"problem": str(error), "ways": []}
    return {
        "ways": [each.repaired.to_json() | {"message": each.words} for each in corrections if each],
        "fits_another_rule": fits_a_preset(method, named.row, card),
    }


def _deal_view(deal: Deal) -> View:
    return {
        "message": deal.finding.message,
        "advice": deal.advice,
        "question": deal.question and deal.question.key,
    }


def _check_view(check: Check, show: ShowState) -> View:
    from_the_left = sorted(show.faces, key=lambda each: each.place.centre.real)
    findings = check.findings if check.start or check.is_complete else check.conditions
    return {
        "row": [spelt(card) for card in check.row],
        "in_turn": check.in_turn,
        "wants_back": check.wants_back,
        "passed": check.has_passed,
        "advice": check.advice,
        "seen": with_suit_signs(listed(check.read if check.in_turn else names(from_the_left))),
        "findings": list(map(asdict, findings)),
        "deal": check.deal and _deal_view(check.deal),
    }


def _row_and_answer(stage: Stage) -> tuple[Sequence[AnyCard | None], str]:
    show = stage.presenter.show
    match show.phase:
        case phases.Typed(phases.Answer(offered)) | phases.Ready(_, Trick() as offered):
            return offered.row, "" if stage.holds_answers_back else offered.message
        case _ if show.missing.cause is Wait.SLIP:
            return show.missing.about, ""
        case phases.Named(answer) | phases.Revealed(answer):
            is_secret = stage.choices.is_on("one-screen") and show.game.is_building_up
            return answer.trick.row, "" if is_secret else answer.trick.message
        case phases.Advised(trick):
            return (*trick.row, trick.hidden), f"Hide {spoken(trick.hidden)}"
        case phases.Laid(answer):
            return answer.trick.row, ""
    in_view = [each.verdict.card for each in show.row if each.in_view]
    seen = show.cards_so_far if show.setup.one_by_one or not in_view else in_view
    return [*seen, *[None] * show.setup.cards_awaited][: show.setup.cards_awaited], ""


def _is_blind(stage: Stage) -> bool:
    """Whether the round cannot go on for want of a picture."""
    show = stage.presenter.show
    needs_a_picture = isinstance(show.phase, phases.Waiting | phases.Ready) and show.game.progress is None
    return needs_a_picture and bool(show.camera_fault or not stage.feed.playing)


def _waiting_for(stage: Stage) -> str:
    show, lesson = stage.presenter.show, stage.presenter.explanation
    if lesson and not isinstance(show.phase, phases.AskingWhichEnd):
        return (
            f'"How does it work?" is open, at step {lesson.place + 1} of {len(lesson.steps)}. '
            "Space turns the page, and H closes it."
        )
    if show.game.is_building_up:
        return (
            "Press Space for each step of the build-up."
            if show.setup.build_up == "cue"
            else "The colour and the suit come first, and then the card."
        )
    if _is_blind(stage):
        return "Press E to enter the cards by hand, or see to the camera."
    return (None if show.stuck else reveal_status(show)) or status(show)


def _cue_does(stage: Stage) -> str | None:
    """What Space would do, as the words on its button. None if that is nothing."""
    show, game = stage.presenter.show, stage.presenter.show.game
    is_asking = isinstance(show.phase, phases.AskingWhichEnd)
    if stage.presenter.explanation and not is_asking:
        return "Next page"
    if game.is_building_up:
        return "Next step" if show.setup.build_up == "cue" else None
    if game.is_coaching:
        coaching = coaching_of(game)
        return None if coaching and coaching.number == coaching.total else "Next step"
    is_done = game.on_show and not (show.missing.tracks or mistyped(game))
    has_a_row = isinstance(show.phase, phases.Ready | phases.Typed | phases.Advised)
    if is_done or is_asking or show.missing.cause is Wait.SLIP or (show.setup.one_by_one and not has_a_row):
        return None
    return "Name the card" if show.setup.is_magician else "Go on"


def _round_view(stage: Stage) -> View:
    show, (row, answer) = stage.presenter.show, _row_and_answer(stage)
    round_ = show.phase
    return {
        "phase": "paused" if stage.backstage else PHASE_NAMES[type(round_)],
        "is_blind": _is_blind(stage) and not stage.backstage,
        "waiting_for": _waiting_for(stage),
        "ends": list(map(spelt, round_.ends if isinstance(round_, phases.AskingWhichEnd) else ())),
        "stuck": show.stuck or show.mishap is not None or show.missing.cause is Wait.SLIP,
        "cue_does": _cue_does(stage),
        "is_told": isinstance(round_, phases.Named | phases.Revealed | phases.Advised)
        and not show.game.is_building_up,
        "knows_hand": bool(show.game.hand),
        "coaching": show.game.is_coaching,
        "mishap": show.mishap and stage.choices.act.say(f"mishaps.{show.mishap}"),
        "building_up": show.game.is_building_up,
        "row": [None if card is None else spelt(card) for card in row],
        "answer": answer,
        "may_celebrate": show.game.to_reveal is not None,
        "repair": _repair(show),
    }


def _camera_view(stage: Stage) -> View:
    show = stage.watching
    others = [each for each in (*show.faces, *show.missing.tracks) if each not in show.row]
    return {
        "camera_fault": show.camera_fault,
        "watched": show.last_read.picture_bgr.shape[1::-1] if show.last_read and stage.feed.playing else None,
        "cards": [seen_card(each.verdict).to_json() for each in show.row if each.in_view],
        "others": [seen_card(each.verdict).to_json() for each in dict.fromkeys(others)],
        "backs": [outline_of(back.reading.corners) for back in show.table.backs],
        "fifth_places": [
            outline_of(as_points(each.corners)) for each in show.fifth_places if not stage.backstage
        ],
        "mirrored": bool(show.table.mirrored),
        "region": show.setup.region,
        "playing": stage.feed.playing,
        "camera": stage.camera.feed.camera_name,
        "browser_cameras": stage.camera.in_browser and stage.camera.in_browser.names,
        "webcams": stage.camera.webcams,
        "problem": stage.feed.problem,
        "warnings": [*stage.conditions.warnings.values()] if stage.feed.camera_name else [],
    }


def operator_view(stage: Stage) -> View:
    setup, performance, direction = stage.setup, stage.performance, stage.presenter.show.direction
    recorder = performance.recorder.state
    notices = *stage.choices.notices, performance.tally.notice, performance.memory.notice, recorder.notice
    return {
        **deck_view(setup),
        **_round_view(stage),
        **_camera_view(stage),
        "start": None if stage.presenter.show.setup.one_by_one else stage.presenter.show.settled_start,
        "start_basis": direction.basis,
        "rules": rules_view(setup),
        "has_own_convention": bool(stage.choices.own_convention),
        "notices": tuple(filter(None, notices)),
        "play": setup.play,
        "edition": stage.choices.act.edition,
        "cue": setup.cue,
        "one_by_one": setup.one_by_one,
        "build_up": setup.build_up,
        "blackout": stage.is_blacked_out,
        "hints": setup.hints,
        "one_screen": stage.choices.is_on("one-screen"),
        "secret": stage.choices.is_on("secret"),
        "prepared": performance.show.direction.is_known or setup.one_by_one or not stage.camera.feed.is_live,
        "muted": stage.presenter.muted,
        "panel": stage.presenter.panel,
        "remembered": [
            {"key": each.key, "card": each.card and each.name, "words": in_words(each)}
            for each in performance.memory.known
        ],
        "recorder": asdict(recorder) | {"folder": str(recorder.folder.absolute())},
        "tally": performance.tally.score._asdict(),
        "mode": stage.mode.name,
        "step": stage.backstage and stage.backstage.step,
        "check": stage.check and _check_view(stage.check, stage.watching),
    }
