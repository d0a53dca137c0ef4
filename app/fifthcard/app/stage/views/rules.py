"""The rules in force as the pages put them, and the finding of a performer's convention."""

from dataclasses import replace

from fifthcard.app.config.options import Options, options_of, read_option
from fifthcard.app.config.setup import Setup
from fifthcard.app.stage.messages import Spelt, View
from fifthcard.protocol import AnyCard, Cheney, Convention, Method, parse_cards
from fifthcard.protocol.cards import SUIT_SIGNS, spelt
from fifthcard.protocol.convention import PRESETS
from fifthcard.protocol.identifying import ConventionFinder
from fifthcard.protocol.method import sends


def _in_brief(convention: Convention) -> str:
    suits = " ".join(SUIT_SIGNS[suit] for suit in convention.suits)
    anchor = "" if convention.anchor == "first" else ", moving anchor"
    return f"{convention.order.replace('-', ' ')}, {suits}{anchor}"


def rules_view(setup: Setup) -> View:
    method, numbered = setup.method, setup.cards == "numbered"
    preset = next((name for name, each in PRESETS.items() if each == method.convention), None)
    convention = f"the {preset} convention" if preset else "your own convention"
    size = "" if method.row_length == 4 else f" with {method.row_length + 1} cards"
    return {
        "method": method.name,
        "cards": setup.cards,
        "hand_size": method.row_length + 1,
        "convention": preset,
        "presets": {name: _in_brief(each) for name, each in PRESETS.items()},
        "name": f"{method.name.capitalize()}'s method{size}, {'numbered cards' if numbered else convention}",
        "details": method.summary(numbered),
    }


def fits_a_preset(method: Method, row: tuple[AnyCard, ...], card: AnyCard) -> bool:
    return any(sends(replace(method, convention=each), row, card) for each in PRESETS.values())  # type: ignore[type-var]


class ConventionSearch:
    """One page's search for the convention of whoever lays its hands."""

    def __init__(self, is_quick: bool) -> None:
        self._finder = ConventionFinder(is_quick=is_quick)

    def deal(self) -> tuple[View, Options | None]:
        """The next hand; or, once there is none, what was found, and the options that give it."""
        if hand := self._finder.next_hand():
            return {"type": "hand", "progress": self._finder.progress, "cards": list(map(spelt, hand))}, None
        if (convention := self._finder.result()) is None:
            return {"type": "convention", "rules": None}, None
        options = {name: read_option(name, value) for name, value in options_of(convention).items()}
        rules = rules_view(Setup(method=Cheney(convention)))
        return {"type": "convention", "rules": rules}, {"method": Cheney.name, **options}

    def lay(self, tapped: Spelt) -> tuple[View, Options | None]:
        self._finder.lay(parse_cards(tapped))
        return self.deal()
