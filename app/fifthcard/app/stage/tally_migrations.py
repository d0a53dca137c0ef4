"""Brings a tally of any earlier version up to the present one."""

from fifthcard.app.config.setup import Setup
from fifthcard.app.stage.bookmark import Json
from fifthcard.protocol import parse_cards
from fifthcard.protocol.cards import spelt

VERSION = 3


def _from_version_1(stored: Json, setup: Setup) -> Json:
    """It held only the row last announced."""
    try:
        trick = setup.method.decode(parse_cards(stored.get("open_row", "")))
    except ValueError:
        named = None
    else:
        named = {"row": list(map(spelt, trick.row)), "hidden": spelt(trick.hidden), "coin": trick.coin}
    cards = named["row"] if named else []
    bookmark = {
        "phase": "announced" if named else "waiting",
        "named": named,
        "cards": cards,
        "leftovers": cards,
    }
    unused = {
        "typed": False,
        "muted": False,
        **dict.fromkeys(("turned_up", "sighting", "camera", "direction")),
    }
    return stored | {"version": 2, "saved_at": stored.get("opened_at", 0), "bookmark": bookmark | unused}


def _from_version_2(stored: Json) -> Json:
    """Its bookmark was one record for every phase. Its direction may have been a guess, and is dropped."""
    old = stored["bookmark"]
    phase, named, advised, seen = old["phase"], old.get("named"), old.get("advised"), old["sighting"]

    def holding(kind: str, trick: Json) -> Json:
        start = seen["start"] if seen and seen["order"] == trick["row"] and not old["typed"] else None
        camera = {"cards": old["cards"], "order": [], "start": start}
        return {"phase": kind, "trick": trick, "typed": old["typed"], "final": False, **camera}

    answered = None
    if named and old["turned_up"] is not None:
        answered = holding("revealed", named) | {"card": old["turned_up"]}
    elif named or (advised and phase != "advised"):
        answered = holding("named" if named else "laid", named or advised)
    round_: Json = {"phase": "waiting"}
    if phase == "ready" and old["typed"]:
        round_ = holding("typed", old["offered"])
    elif phase in ("advised", "peeked"):
        round_ = {"phase": phase, "trick": advised, "cards": old["cards"]}
    elif answered and phase != "cleared":
        round_, answered = answered, None
    bookmark: Json = {name: old[name] for name in ("leftovers", "muted", "camera")} | {
        "round": round_,
        "last": answered,
        "dismissed": False,
        "experiment": None,
        "cards_in_play": phase == "ready",
        "direction": {"basis": "unknown", "start": None, "questioned": [], "contradicted": False},
    }
    return stored | {"version": 3, "bookmark": bookmark}


def migrated(stored: Json, setup: Setup) -> Json:
    if stored["version"] == 1:
        stored = _from_version_1(stored, setup)
    if stored["version"] == 2:
        stored = _from_version_2(stored)
    if stored["version"] != VERSION:
        raise ValueError("unknown version")
    return stored
