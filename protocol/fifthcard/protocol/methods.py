"""The one list of methods."""

from fifthcard.protocol.cheney.method import Cheney
from fifthcard.protocol.kleber.method import Berlekamp, Kleber
from fifthcard.protocol.method import Method

METHODS: dict[str, type[Method]] = {method.name: method for method in (Cheney, Kleber, Berlekamp)}


def default_method(numbered: bool = False) -> type[Method]:
    """Cheney's needs suits, which numbered cards lack."""
    return Kleber if numbered else Cheney
