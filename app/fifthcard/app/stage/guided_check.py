"""`check`, as the operator's page walks through it."""

from dataclasses import asdict
from typing import Any

from fifthcard.app.config.setup import Setup, Start
from fifthcard.app.show import rehearsal
from fifthcard.app.show.conditions import Conditions
from fifthcard.app.show.engine import Engine
from fifthcard.protocol.cards import spelt


class GuidedCheck:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._start: Start | None = None
        self._deal: rehearsal.Deal | None = None

    def begin_dealing(self) -> None:
        self._deal = rehearsal.Deal(self._setup)

    def follow(self, engine: Engine, conditions: Conditions) -> Start | None:
        """Returns the side on which rows start, at the moment that it is learnt."""
        if self._deal:
            self._deal.see(engine.rounds.table)
        elif self._start is None and (table := engine.rounds.settled_table):
            self._start = rehearsal.start_shown(table, self._setup)
            if self._start:
                conditions.examine_now(engine)
            return self._start
        return None

    def view(self, conditions: Conditions) -> dict[str, Any]:
        findings = (
            [*conditions.findings, rehearsal.direction_finding(self._start, self._setup)]
            if self._start
            else []
        )
        return {
            "request": rehearsal.request(self._setup),
            "row": [spelt(card) for card in rehearsal.named_row(self._setup)],
            "findings": [
                asdict(finding) for finding in [*findings, *([self._deal.finding()] if self._deal else [])]
            ],
            "dealing": self._deal is not None,
        }
