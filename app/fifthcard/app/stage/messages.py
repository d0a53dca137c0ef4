"""What the pages send, and what they are sent."""

from typing import Any, TypeAlias, TypeVar

import msgspec

from fifthcard.protocol.errors import FifthcardError

View: TypeAlias = dict[str, Any]
"""JSON for a page."""
Spelt: TypeAlias = tuple[str | int, ...]
"""Cards."""
Kind = TypeVar("Kind")


class MessageError(FifthcardError, ValueError):
    """A page sent something that means nothing."""


class Message(msgspec.Struct, frozen=True):
    """Each type of message has only a few of the fields."""

    type: str
    name: str | None = None
    value: Any = None
    key: int = 0
    """The number of a picture."""
    row: Spelt | None = None
    hand: Spelt | None = None

    def unknown(self) -> MessageError:
        return MessageError(f"There is no message of type '{self.type[:40]}'.")


def parsed(text: object, kind: type[Kind]) -> Kind:
    try:
        return msgspec.json.decode(text if isinstance(text, str | bytes) else "", type=kind)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise MessageError(f"That message cannot be read ({error}). Reload the page.") from None
