"""The camera over the table: which one it is, and the direction and region that are saved for it."""

from fifthcard.app.config.setup import Setup
from fifthcard.app.show.commands import Adjust
from fifthcard.app.show.engine import Engine
from fifthcard.app.stage.cameras.browser import BrowserCamera
from fifthcard.app.stage.cameras.feed import Feed
from fifthcard.app.stage.choices import Choices
from fifthcard.vision.sources.cameras import find_camera, list_cameras
from fifthcard.vision.sources.opening import open_source

STREAM_SCHEMES = ("http://", "https://", "rtsp://")


class TableCamera:
    def __init__(self, feed: Feed, choices: Choices, last: str | None) -> None:
        self.feed, self._choices, self._followed = feed, choices, (feed, feed.camera_name)
        # Which camera a page has is not known until its first frame. It is likeliest to be the last one.
        self.name = last if self.in_browser else feed.camera_name
        """Of the camera whose direction and region the show has."""
        self.webcams: tuple[str, ...] = ()
        """Those that the program could open itself, when it last looked."""

    @property
    def in_browser(self) -> BrowserCamera | None:
        return feed if isinstance(feed := self.feed, BrowserCamera) else None

    def load_setup(self) -> Setup:
        return self._choices.load_setup(self.name, self.feed.twins, self.feed.is_live)

    @property
    def has_changed(self) -> bool:
        return self._followed != (self.feed, self.feed.camera_name)

    def apply_settings(self, engine: Engine) -> None:
        """Of the camera that is now sending. If that is the one expected, the show keeps what it knows."""
        expected = self.name
        self.name = self.feed.camera_name or expected
        self._followed = self.feed, self.feed.camera_name
        setup, show = self.load_setup(), engine.state
        engine.obey(Adjust(cue=setup.cue))
        is_as_saved = (show.direction.given or "auto", show.setup.region) == (setup.start, setup.region)
        if self.name == expected and is_as_saved:
            engine.interrupt()
        else:
            engine.change_camera(setup.start, setup.region)

    def list_webcams(self) -> None:
        self.webcams = tuple(camera.name for camera in list_cameras())

    def choose(self, wanted: str) -> None:
        # Never a file: a page may choose a camera, not look through the disk.
        wanted = wanted if wanted.lower().startswith(STREAM_SCHEMES) else find_camera(wanted).name
        if wanted != self.feed.camera_name or self.in_browser:
            self._take(Feed(open_source(wanted)))
        self._choices.choose({"camera": wanted})

    def choose_in_browser(self, name: str | None) -> None:
        """None leaves the choice to the browser."""
        if self.in_browser is None:
            self._take(BrowserCamera(name))
        elif name:
            self.in_browser.wanted_name = name
        self._choices.choose({"camera": None, "browser-camera": name})

    def _take(self, feed: Feed) -> None:
        self.feed.close()
        self.feed = feed
