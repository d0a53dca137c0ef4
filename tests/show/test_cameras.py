"""Cameras, with the drivers replaced by stand-ins."""

import json
from http.client import HTTPConnection
from types import SimpleNamespace

import cv2
import pytest

from fifthcard.app.cli import main
from fifthcard.app.stage.director import Director
from fifthcard.app.stage.feed import Feed
from fifthcard.app.stage.server import serving
from fifthcard.vision.sources import cameras, opening
from fifthcard.vision.sources.frames import Frame, SourceError
from phone import sample


@pytest.fixture
def drivers(monkeypatch):
    drivers = SimpleNamespace(
        plugged={0: "Built-in Camera", 2: "Logitech C920"},
        opens=lambda backend: True,
        log=[],
        failing_reads=0,
    )

    class Capture:
        def __init__(self, index, backend):
            self.works = drivers.opens(backend)
            drivers.log.append((index, backend))

        def isOpened(self):
            return self.works

        def set(self, *setting):
            drivers.log.append(setting)

        def read(self):
            drivers.failing_reads -= 1
            return (False, None) if drivers.failing_reads >= 0 else (True, sample("row"))

        def grab(self):
            return self.read()[0]

        def release(self):
            pass

    monkeypatch.setattr(
        cameras,
        "enumerate_cameras",
        lambda _: [SimpleNamespace(index=i, name=name) for i, name in drivers.plugged.items()],
    )
    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    monkeypatch.setattr(opening, "PERMISSION_WAIT_S", 3)
    return drivers


@pytest.mark.parametrize(("wanted", "number"), [(None, 0), ("2", 2), ("logi", 2), ("BUILT", 0)])
def test_by_number_or_part_of_the_name(drivers, wanted, number):
    assert cameras.find_camera(wanted).number == number


@pytest.mark.parametrize(("wanted", "cause"), [("c", "Several"), ("9", "no camera"), ("canon", "no camera")])
def test_a_name_that_fits_none_or_several_lists_the_choices(drivers, wanted, cause):
    with pytest.raises(SourceError, match=f"{cause}.*2: Logitech C920"):
        cameras.find_camera(wanted)


def test_listing(drivers, capsys):
    drivers.plugged[4] = "Logitech C920"
    assert main(["cameras"]) == 0
    assert capsys.readouterr().out == "0: Built-in Camera\n2: Logitech C920\n4: Logitech C920 (2)\n"


@pytest.mark.parametrize("command", ["cameras", "watch", "check"])
def test_no_camera_points_to_the_demo(drivers, capsys, command):
    drivers.plugged = {}
    assert main([command]) == 2
    assert "fifthcard demo" in capsys.readouterr().err


def test_a_busy_camera_says_what_to_do(drivers, monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    drivers.opens = lambda _: False
    with pytest.raises(SourceError, match=r"Close any program.*fifthcard demo"):
        opening.open_source("logi")


@pytest.mark.parametrize(
    ("platform", "backend", "compressed"),
    [
        ("linux", cv2.CAP_V4L2, True),
        ("darwin", cv2.CAP_AVFOUNDATION, False),
        ("win32", cv2.CAP_MSMF, False),
        ("win32", cv2.CAP_DSHOW, True),
    ],
)
def test_each_system_gets_its_backend_and_720p(drivers, monkeypatch, platform, backend, compressed):
    monkeypatch.setattr("sys.platform", platform)
    drivers.opens = lambda tried: tried == backend
    cameras.open_camera("Logitech C920")
    wanted = [
        (2, backend),
        (cv2.CAP_PROP_FRAME_WIDTH, 1280),
        (cv2.CAP_PROP_FRAME_HEIGHT, 720),
        (cv2.CAP_PROP_FPS, 30),
    ]
    wanted += [(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))] * compressed
    assert drivers.log[-len(wanted) :] == wanted


def test_it_waits_for_the_macos_prompt_and_for_first_frames(drivers, monkeypatch):
    monkeypatch.setattr("sys.platform", "darwin")
    drivers.opens, drivers.failing_reads = lambda _: len(drivers.log) > 0, 5
    frames = opening.open_source(None).frames
    assert isinstance(next(frames), Frame)
    frames.close()


def test_a_camera_is_reopened_by_name_when_its_number_changes(drivers):
    drivers.plugged = {5: "Logitech C920"}
    cameras.open_camera("Logitech C920")
    assert drivers.log[0][0] == 5


def test_the_stage_offers_each_camera_by_its_picture(drivers):
    with serving(Director(lambda _: {}, Feed(None), muted=True, recorder=None), 0) as (address, _):
        (connection := HTTPConnection(address.split("/")[2])).request("GET", "/cameras")
        offered = {camera["name"]: camera["picture"][:15] for camera in json.load(connection.getresponse())}
    assert offered == dict.fromkeys(drivers.plugged.values(), "data:image/jpeg")
