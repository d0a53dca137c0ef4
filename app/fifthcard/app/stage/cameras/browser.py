"""The camera that a page holds. The browser deals with permission, names and drivers."""

import io
import re
import time
from queue import Empty, Queue

from msgspec import Struct

from fifthcard.app.stage.cameras.feed import Feed
from fifthcard.app.stage.messages import MessageError, parsed
from fifthcard.vision.pictures import PictureError, decode_picture
from fifthcard.vision.sources.frames import Frame, Gap, Sameness
from fifthcard.vision.sources.live import GAP_S, SILENT_S, STOPPED
from fifthcard.vision.sources.names import CameraNames, Device, twins_of

LARGEST_REPLY = 3_000_000
"""In bytes, with the JPEG in base 64."""
MOST_PIXELS = 1920 * 1080
MOST_CAMERAS = 32
LONGEST_NAME = 100
_PROBLEMS = {
    "starting": "Starting the camera.",
    "asking": "The browser is asking whether this page may use the camera. Choose Allow.",
    "unattended": "Open the operator's page, and allow it to use the camera.",
    "refused": "The browser has blocked the camera. Click the icon beside the page's address and allow it. "
    "If that is not enough, allow the browser in the computer's privacy settings for the camera.",
    "busy": "The camera will not start. Close any other program that is using it, such as a video call.",
    "missing": "No camera is plugged in. Plug one in, or connect a phone as a webcam.",
    "unsupported": "This browser cannot use a camera. Open this page in Chrome, Edge, Firefox or Safari.",
    "damaged": "The page sent a picture that is damaged, or larger than 1920 x 1080. Reload the page.",
}
_UNPLUGGED = "The camera '{}' is not plugged in. Plug it in, or choose another."
_USB_NUMBERS = re.compile(r" \([0-9a-f]{4}:[0-9a-f]{4}\)$")


class _Listed(Struct, frozen=True):
    id: str
    label: str


class _Reply(Struct, frozen=True):
    """A page's answer to one request for a frame."""

    cameras: tuple[_Listed, ...] = ()
    id: str = ""
    """Of the camera that took the picture."""
    jpeg: bytes = b""
    problem: str = ""

    @property
    def devices(self) -> list[Device]:
        """Chromium adds a camera's USB numbers to the name that the system gives it."""
        names = (
            (" ".join(_USB_NUMBERS.sub("", each.label).split()), each) for each in self.cameras[:MOST_CAMERAS]
        )
        return [Device(name[:LONGEST_NAME], each.id) for name, each in names if name and name.isprintable()]


class BrowserCamera(Feed):
    """Only `wanted_id` and `deliver` are for the server's thread."""

    def __init__(self, name: str | None) -> None:
        """`name` is the camera to use. With none, it is the browser's choice, and then stays that one."""
        super().__init__(None, _PROBLEMS["starting"])
        self.names: tuple[str, ...] = ()
        self.wanted_id: str | None = None if name is None else ""
        """The identity of the device to open: empty while that is not known, and None for any."""
        self.wanted_name = name
        self._names, self._sameness = CameraNames(), Sameness()
        self._replies: Queue[tuple[_Reply, float]] = Queue()
        self._began = self._seen_at = time.perf_counter()

    def deliver(self, text: object, asked_at: float) -> bool:
        """Returns whether that reply has a picture."""
        try:
            reply = parsed(text, _Reply)
        except MessageError:
            reply = _Reply(problem="damaged")
        while self._replies.qsize():  # the show has had no time for it
            self._take(0)
        self._replies.put((reply, asked_at))
        return bool(reply.jpeg)

    def _take(self, patience_s: float) -> tuple[_Reply, float] | None:
        try:
            return self._replies.get(timeout=patience_s)
        except Empty:
            return None

    def next_item(self, has_viewer: bool) -> Frame | Gap:
        if (reply := self._take(2 * GAP_S)) and (frame := self._frame_in(*reply)):
            return frame
        now = time.perf_counter()
        self._at = now - self._began
        # A reload is over before anyone need be told.
        if now - self._seen_at > SILENT_S:
            self.problem = self.problem or STOPPED
        return Gap(self._at, self.problem or None)

    def _frame_in(self, reply: _Reply, asked_at: float) -> Frame | None:
        devices = dict(zip(self._names.of(reply.devices), reply.devices, strict=True))
        self.names = tuple(devices)
        name = next((name for name, device in devices.items() if device.identity == reply.id), None)
        self.wanted_name = self.wanted_name or name
        chosen = {each.casefold(): each for each in devices}.get((self.wanted_name or "").casefold())
        if self.wanted_name:
            self.wanted_id = devices[chosen].identity if chosen else ""
        if self.wanted_name and not chosen and reply.problem in ("", "missing"):
            self.problem = _UNPLUGGED.format(self.wanted_name)
        elif reply.problem == "starting" or (chosen and reply.problem == "missing"):
            if self.problem:  # a camera that was working is only being opened again
                self.problem = _PROBLEMS["starting"]
        elif reply.problem:
            self.problem = _PROBLEMS.get(reply.problem, _PROBLEMS["damaged"])
        elif name and name == chosen:
            return self._decoded(reply, name, asked_at)
        return None

    def _decoded(self, reply: _Reply, name: str, asked_at: float) -> Frame | None:
        try:
            picture = decode_picture(io.BytesIO(reply.jpeg), MOST_PIXELS).frame_bgr
        except PictureError:
            self.problem = _PROBLEMS["damaged"]
            return None
        self.camera_name, self.twins, self.problem = name, twins_of(name, self.names), ""
        self._seen_at, self._at = time.perf_counter(), max(asked_at - self._began, self._at)
        return self._sameness.frame(self._at, picture, reply.jpeg)
