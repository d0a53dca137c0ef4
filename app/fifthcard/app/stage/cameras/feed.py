"""The frames that the stage is given, which go on as gaps once there are no more."""

import time

from fifthcard.protocol.errors import FifthcardError
from fifthcard.vision.sources.frames import Frame, Gap
from fifthcard.vision.sources.live import GAP_S
from fifthcard.vision.sources.opening import Source


class Feed:
    def __init__(self, source: Source | None, problem: str = "", name: str = "a video file") -> None:
        """`problem` says why there is no source."""
        self.camera = source.camera if source else None
        self.is_live = source is None or source.camera is not None
        """False for a video file."""
        self.twins = source.twins if source else ()
        self.playing = (self.camera or name) if source else ""
        """What to call it. Empty once it has ended."""
        self.problem = problem
        self._frames = source.frames if source else None
        self._at = 0.0

    def next_item(self, has_viewer: bool) -> Frame | Gap:
        """Until it `has_viewer`, a video stays at its beginning."""
        if self._frames is not None and (has_viewer or self.camera):
            try:
                item = next(self._frames)
                self._at = item.at
                return item
            except StopIteration:
                self._end(f"That was the end of {self.playing}.")
            except FifthcardError as error:
                self._end(str(error))
        time.sleep(GAP_S)
        self._at += 0 if self.playing else GAP_S
        return Gap(self._at, self.problem or None)

    def _end(self, problem: str) -> None:
        self._frames, self.playing, self.problem = None, "", problem

    def close(self) -> None:
        if self._frames is not None:
            self._frames.close()
