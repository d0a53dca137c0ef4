"""Reads one still picture: as a row, or for an assistant as a hand."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from fifthcard.app.act.act import Act
from fifthcard.app.act.loading import shipped_act
from fifthcard.app.config.setup import Setup, StartChoice
from fifthcard.app.reading.checks import check_hand, check_row, decode_row
from fifthcard.app.reading.readers import origin, reader_for, within
from fifthcard.app.reading.verdict import SeenCard, Verdict, seen_card
from fifthcard.protocol import Refusal, RefusedError
from fifthcard.vision.layout.rows import find_row
from fifthcard.vision.pictures import Picture, PictureError
from fifthcard.vision.table import Reading, Table

Seen = Callable[[Reading], SeenCard]


def judge(
    table: Table, setup: Setup, start: StartChoice, act: Act | None = None, seen: Seen = seen_card
) -> Verdict:
    """`seen` puts a card into the pixels of the picture that the frame was made from."""
    layout, method, act = find_row(table, start, setup.cards_awaited), setup.method, act or shipped_act()
    cards = tuple(map(seen, layout.cards))
    found = partial(Verdict, cards=cards, face_down=len(table.backs), mirrored=bool(table.mirrored))
    try:
        if setup.is_magician:
            trick = decode_row(check_row(table, layout, start, method.row_length), method)
            return found(hidden=trick.hidden, coin=trick.coin, message=act.answer(trick))
        trick = check_hand(table, layout.cards, method)
        return found(row=trick.row, hidden=trick.hidden, coin=trick.coin, message=act.advice(trick))
    except RefusedError as refused:
        return found(row=None if setup.is_magician else (), refusal=refused.refusal, message=refused.message)


def read_photo(picture: Picture, setup: Setup, act: Act | None = None) -> Verdict:
    reader, frame = reader_for(setup.cards), picture.frame_bgr
    began = time.perf_counter()
    seen = partial(seen_card, scale=picture.scale, shift=origin(frame, setup.region))
    verdict = judge(reader.read(within(frame, setup.region)), setup, setup.start or "left", act, seen)
    return replace(verdict, ms=1000 * (time.perf_counter() - began))


def unreadable(error: PictureError) -> Verdict:
    return Verdict(refusal=Refusal.UNREADABLE_FILE, message=str(error))
