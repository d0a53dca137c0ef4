"""The frames that the stage is given, which go on as gaps once there are no more."""

import time

from fifthcard.protocol.errors import FifthcardError
from fifthcard.vision.sources.frames import Frame, Gap
from fifthcard.vision.sources.live import GAP_S
from fifthcard.vision.sources.opening import Source


class Feed:
    def __init__(self, source: Source | None, problem: str = "", name: str = "a video file") -> None:
        """`problem` says why there is no source."""
        self.camera_name = source.camera if source else None
        self.is_live = source is None or source.camera is not None
        """False for a video file."""
        self.twins = source.twins if source else ()
        self.problem, self._name = problem, name
        self._frames = source.frames if source else None
        self._at = 0.0

    @property
    def playing(self) -> str:
        """What to call it. Empty while it has a problem."""
        return "" if self.problem else self.camera_name or self._name

    def next_item(self, has_viewer: bool) -> Frame | Gap:
        """Until it `has_viewer`, a video stays at its beginning."""
        if self._frames and not self.problem and (has_viewer or self.is_live):
            try:
                item = next(self._frames)
                self._at = item.at
                return item
            except StopIteration:
                self.problem = f"That was the end of {self.playing}."
            except FifthcardError as error:
                self.problem = str(error)
        time.sleep(GAP_S)
        self._at += GAP_S if self.problem else 0
        return Gap(self._at, self.problem or None)

    def close(self) -> None:
        if self._frames:
            self._frames.close()
