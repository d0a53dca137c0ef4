"""What cameras and streams are called, on the pages and in the settings."""

import re
import unicodedata
import zlib
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

_NUMBERED = re.compile(r" \(\d+\)$")
_PARAMETERS = re.compile(r"(?<=[/?&;#])[\w.%-]+=")


def folded(name: str) -> str:
    """For comparing names, since nobody can tell how their spaces and accents were typed."""
    return " ".join(unicodedata.normalize("NFC", name.casefold()).split())


class Device(NamedTuple):
    model: str
    identity: str
    """Tells two of a model apart, for as long as they stay plugged in."""


class CameraNames:
    """The second of a model is "its name (2)", and stays so when the first is unplugged."""

    def __init__(self) -> None:
        self._devices: dict[str, Device] = {}

    def of(self, present: Sequence[Device]) -> list[str]:
        names = {device: name for name, device in self._devices.items() if device in present}
        for device in present:
            candidates = (
                device.model if number == 1 else f"{device.model} ({number})" for number in count(1)
            )
            # A camera that is plugged into another socket has a new identity, and gets its old name back.
            taken = set(map(folded, names.values()))
            names.setdefault(device, next(name for name in candidates if folded(name) not in taken))
            self._devices[names[device]] = device
        return [names[device] for device in present]


def model_of(name: str) -> str:
    return folded(_NUMBERED.sub("", name))


def twins_of(name: str, names: Sequence[str]) -> tuple[str, ...]:
    return tuple(other for other in names if other != name and model_of(other) == model_of(name))


def stream_name(url: str) -> str:
    """The address without a password, which may be before the host or in any parameter.

    A checksum stands for the parameters, since they may be all that tells two cameras apart.
    """
    scheme, _, rest = url.partition("://")
    parameters = _PARAMETERS.search(rest)
    cut = parameters.start() if parameters else len(rest)
    if "@" in rest[cut:] and "@" not in rest[:cut] and not re.match(r"(\[.*\]|[^:/?#]*)(:\d+)?[/?]", rest):
        cut = len(rest)  # what looked like a parameter is part of a password
    address, mark, query = rest[:cut].rpartition("@")[2].partition("?")
    hidden = query + rest[cut:]
    return f"{scheme}://{address}" + (
        f" ({zlib.crc32(hidden.encode(errors='replace')) % 0x10000:04x}h)" if hidden else mark
    )
