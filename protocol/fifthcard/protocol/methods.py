"""The one list of methods."""

from collections.abc import Mapping

from fifthcard.protocol.cheney import Cheney
from fifthcard.protocol.kleber import Berlekamp, Kleber
from fifthcard.protocol.method import Method

__all__ = ["METHODS", "default_method"]

METHODS: Mapping[str, type[Method]] = {method.name: method for method in (Cheney, Kleber, Berlekamp)}


def default_method(numbered: bool = False) -> type[Method]:
    """Cheney's needs suits, which numbered cards lack."""
    return Kleber if numbered else Cheney
