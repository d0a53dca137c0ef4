"""An act, and how it words things."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from secrets import token_hex
from typing import Any

from fifthcard.protocol import AnyCard, Card, Trick
from fifthcard.protocol.cards import RANK_SIGNS, listed, sentence, with_suit_signs
from fifthcard.protocol.errors import FifthcardError
from fifthcard.protocol.method import answer
from fifthcard.protocol.teaching.steps import Fact, Named, Phrase, Step

BLANK = re.compile(r"\{([^{}]*)\}")


class ActError(FifthcardError, ValueError):
    """The act cannot be used, and has been left as it is."""


@dataclass(frozen=True, eq=False)
class Act:
    language: str
    lines: Mapping[str, str]
    """By section and name, as in "show.title". None is missing."""
    clips: Mapping[str, Path]
    path: Path | None = None
    """None for a shipped act."""
    notice: str = ""
    """What its owner should know, though it can be played."""
    edition: str = field(default_factory=lambda: token_hex(4))
    """New at each loading, so that a page knows when to fetch the clips again."""

    def say(self, line: str, /, **facts: Fact) -> str:
        return self.word(Phrase(line, facts))

    def word(self, fact: Fact, spell: Callable[[str], str] = str) -> str:
        """`spell` is applied to each fact that is text, and never to the act's own words."""
        match fact:
            case Phrase(line, facts):

                def fill(blank: re.Match[str]) -> str:
                    words = self.word(facts[blank[1].lower()], spell)
                    return sentence(words) if blank[1][0].isupper() else words

                return BLANK.sub(fill, self.lines[line])
            case Named(card):
                return self.name_of(card)
            case tuple():
                return ", ".join(self.word(each, spell) for each in fact)
        return spell(str(fact))

    def name_of(self, card: AnyCard) -> str:
        if isinstance(card, int):
            return self.say("cards.number", number=card)
        if f"cards.{card}" in self.lines or not isinstance(card, Card):
            return self.say(f"cards.{card}")
        rank, suit = self.say(f"ranks.{RANK_SIGNS[card.rank - 1]}"), self.say(f"suits.{card.suit}")
        return self.say("cards.name", rank=rank, suit=suit)

    @property
    def signs(self) -> dict[str, str]:
        """The letters of the court cards."""
        return {sign: self.say(f"signs.{sign}") for sign in "JQK"}

    def spelt(self, text: str) -> str:
        """Cards and ranks, as this act's deck prints them: "QS" is "D♠" in French."""
        return re.sub(r"\b[JQK]\b", lambda sign: self.signs[sign[0]], with_suit_signs(text))

    def answer(self, trick: Trick) -> str:
        return self.word(answer(trick))

    def advice(self, trick: Trick) -> str:
        advice = self.say("swapped.advice", row=listed(trick.row), card=Named(trick.hidden))
        return f"{advice} ({self.say(f'coin.{trick.coin}')})" if trick.coin else advice

    def picture(self, part: Any) -> Any:
        """With words in place of its phrases."""
        if isinstance(part, dict):
            return {name: self.picture(each) for name, each in part.items()}
        if isinstance(part, list):
            return list(map(self.picture, part))
        return self.word(part) if isinstance(part, Phrase | tuple) else part

    def step(self, step: Step, spell: Callable[[str], str] = str) -> dict[str, Any]:
        """In words, as a page draws it."""
        return {
            "view": step.view,
            "title": self.word(Phrase(f"{step.text.line}-title", step.text.facts)),
            "text": self.word(step.text, spell),
            "picture": self.picture(step.picture),
        }
