"""The camera over the table: which one it is, and the direction and region that are saved for it."""

from fifthcard.app.config.options import Options
from fifthcard.app.config.setup import Setup
from fifthcard.app.show.engine import Engine
from fifthcard.app.stage.cameras.feed import Feed
from fifthcard.app.stage.cameras.page_camera import PageCamera
from fifthcard.app.stage.choices import Choices
from fifthcard.vision.sources.cameras import find_camera
from fifthcard.vision.sources.opening import open_source

STREAM_SCHEMES = ("http://", "https://", "rtsp://")


class Camera:
    def __init__(self, feed: Feed | PageCamera, choices: Choices, last: str | None) -> None:
        self.feed, self._choices = feed, choices
        # Which camera a page has is not known until its first frame. It is likeliest to be the last one.
        self.name = last if isinstance(feed, PageCamera) else feed.camera
        """Of the camera whose direction and region the show has."""
        self.setup = self._saved_for(self.name)
        self._followed = feed, feed.camera

    def _saved_for(self, name: str | None) -> Setup:
        return self._choices.of_camera(name, self.feed.twins, self.feed.is_live)

    @property
    def has_changed(self) -> bool:
        return self._followed != (self.feed, self.feed.camera)

    def introduce_to(self, engine: Engine) -> None:
        self._followed = self.feed, (name := self.feed.camera)
        setup = self._saved_for(name)
        if name is None or (name, setup.start, setup.region) == (
            self.name,
            self.setup.start,
            self.setup.region,
        ):
            engine.interrupt()
        else:
            engine.change_camera(setup.start, setup.region)
            self.name, self.setup = name, setup

    def save(self, changes: Options) -> None:
        self._choices.choose(changes, self.feed.camera, self.feed.twins)

    def choose(self, wanted: str) -> None:
        # Never a file: a page may choose a camera, not look through the disk.
        wanted = wanted if wanted.lower().startswith(STREAM_SCHEMES) else find_camera(wanted).name
        if wanted != self.feed.camera or isinstance(self.feed, PageCamera):
            self._take(Feed(open_source(wanted)))
        self.save({"camera": wanted})

    def choose_in_page(self, name: str | None) -> None:
        if not isinstance(self.feed, PageCamera):
            self._take(PageCamera(name))
        elif name:
            self.feed.choose(name)
        self.save({"camera": None, "browser-camera": name})

    def _take(self, feed: Feed | PageCamera) -> None:
        self.feed.close()
        self.feed = feed
