"""Marks what was read against a label."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, get_args

from fifthcard.app.config.setup import Setup
from fifthcard.app.reading.photos import read_photo, unreadable
from fifthcard.app.reading.verdict import Verdict
from fifthcard.app.store.labels import Label
from fifthcard.protocol import AnyCard, Refusal
from fifthcard.protocol.cards import listed, spelt
from fifthcard.vision.pictures import Picture, PictureError, load_picture

Outcome = Literal["right", "refused", "wrong"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
IN_ORDER = ("row", "column", "spread")


@dataclass(frozen=True)
class Mark:
    label: Label
    misnamed: Sequence[str] = ()
    """A sentence for each hidden card that should not have been named."""
    misread: Sequence[AnyCard] = ()
    """Trusted cards that are not in the photo."""
    shortfalls: Sequence[str] = ()
    """A sentence for everything else that is not as labelled."""
    notes: Sequence[str] = ()
    """A sentence for each thing that is worth knowing, and no fault of the program's."""
    found: dict[str, Any] = field(default_factory=dict)
    evidence: tuple[Picture, Verdict] | None = None

    @property
    def outcome(self) -> Outcome:
        return "wrong" if self.misnamed or self.misread else "refused" if self.shortfalls else "right"

    @property
    def reason(self) -> str:
        misread = [f"It trusted {listed(self.misread)}, which the label lacks."] if self.misread else []
        return " ".join([*self.misnamed, *misread] or self.shortfalls)

    def to_json(self) -> dict[str, Any]:
        return {
            "file": self.label.file,
            "source": self.label.source,
            "outcome": self.outcome,
            "reason": self.reason or None,
            "note": " ".join(self.notes) or None,
            "misnamed": len(self.misnamed),
            "misread": len(self.misread),
            "found": self.found,
        }


def _answer_wanted(label: Label, setup: Setup) -> object:
    if "hidden" in label.facts or label.facts.get("refusal"):
        return label.facts.get("hidden")
    lines = ("row", "spread", "column") if setup.start in ("top", "bottom") else ("row", "spread")
    is_a_row = label.layout in lines and len(label.cards) == setup.method.row_length
    sent = setup.method.sent_by(label.cards) if is_a_row else None
    return sent and spelt(sent.hidden)


def mark_verdict(label: Label, setup: Setup, verdict: Verdict, picture: Picture | None = None) -> Mark:
    found, trusted = verdict.to_json(), [seen.card for seen in verdict.cards if seen.card is not None]
    arranged = list if label.layout in IN_ORDER else Counter
    has_the_cards = not label.complete or arranged(trusted) == arranged(label.cards)
    wanted = {"hidden": _answer_wanted(label, setup), **label.facts}
    if label.loose_row and has_the_cards:
        wanted = {name: fact for name, fact in wanted.items() if name not in ("hidden", "coin", "refusal")}
    differences = {
        name: f'"{name}" is {json.dumps(found[name])}, not {json.dumps(fact)}.'
        for name, fact in wanted.items()
        if found[name] != fact
    }
    shortfalls = (
        [] if has_the_cards else [f"It read {listed(trusted) or 'no card'}, not {listed(label.cards)}."]
    )
    misnamed = []
    if verdict.hidden is not None and "hidden" in differences:
        instead = (
            "no card should be named" if wanted["hidden"] is None else f"the label has {wanted['hidden']}"
        )
        misnamed = [f"It named {verdict.hidden} from {listed(trusted)}, where {instead}."]
    elif verdict.hidden is not None and "coin" in differences:
        misnamed = [differences["coin"]]
    elif "hidden" in differences or (verdict.refusal is Refusal.UNREADABLE_FILE and "refusal" not in wanted):
        shortfalls.append(verdict.message)
    return Mark(
        label,
        misnamed,
        list((Counter(trusted) - Counter(label.cards)).elements()) if label.complete else [],
        shortfalls or list(differences.values()),
        found=found,
        evidence=(picture, verdict) if picture else None,
    )


def mark_picture(label: Label, setup: Setup, picture: Picture) -> Mark:
    return mark_verdict(label, setup, read_photo(picture, setup), picture)


def mark_photo(label: Label, setup: Setup, path: Path) -> Mark:
    try:
        return mark_picture(label, setup, load_picture(path))
    except PictureError as error:
        return mark_verdict(label, setup, unreadable(error))
