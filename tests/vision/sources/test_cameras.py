"""Cameras, with the drivers replaced by stand-ins."""

import threading
import time
from contextlib import closing
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from fifthcard.app import api
from fifthcard.app.cli import main
from fifthcard.app.show import DEMO_CLIP
from fifthcard.vision.sources import cameras, live, opening
from fifthcard.vision.sources.frames import Frame, SourceError
from fifthcard.vision.sources.names import CameraNames, stream_name
from hall import Hall
from helpers import ONE_ROUND, PATIENCE_S
from phone import sample


@pytest.fixture
def drivers(monkeypatch):
    drivers = SimpleNamespace(
        plugged={0: "Built-in Camera", 2: "Logitech C920"},
        opens=lambda backend: True,
        log=[],
        failing_reads=0,
        frame=sample("row"),
        listed_by=set(),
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
            time.sleep(0.02)
            drivers.failing_reads -= 1
            return (False, None) if drivers.failing_reads >= 0 else (True, drivers.frame)

        def grab(self):
            return self.read()[0]

        def release(self):
            pass

    def enumerate_cameras(_):
        drivers.listed_by.add(threading.current_thread())
        return [SimpleNamespace(index=i, name=name, path=f"usb-{i}") for i, name in drivers.plugged.items()]

    monkeypatch.setattr(cameras, "enumerate_cameras", enumerate_cameras)
    monkeypatch.setattr(cameras, "_names", CameraNames())
    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    monkeypatch.setattr(opening, "PERMISSION_WAIT_S", 3)
    return drivers


@pytest.mark.parametrize(("wanted", "number"), [(None, 0), ("2", 2), ("logi", 2), ("BUILT", 0)])
def test_by_number_or_part_of_the_name(drivers, wanted, number):
    assert cameras.find_camera(wanted).number == number


@pytest.mark.parametrize("wanted", ["Caméra FaceTime HD", "Came\u0301ra\xa0FaceTime\xa0HD"])
def test_a_name_fits_however_its_spaces_and_accents_were_typed(drivers, wanted):
    drivers.plugged[4] = "Caméra FaceTime\xa0HD"
    assert (cameras.find_camera(wanted).number, cameras.Webcam(wanted).is_plugged_in()) == (4, True)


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


RATE, COMPRESSED = (cv2.CAP_PROP_FPS, 30), (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))


@pytest.mark.parametrize(
    ("platform", "backend", "last"),
    [
        ("linux", cv2.CAP_V4L2, [COMPRESSED, RATE]),
        ("darwin", cv2.CAP_AVFOUNDATION, [RATE]),
        ("win32", cv2.CAP_DSHOW, [RATE, COMPRESSED]),
    ],
)
def test_each_system_gets_its_backend_and_720p(drivers, monkeypatch, platform, backend, last):
    monkeypatch.setattr("sys.platform", platform)
    drivers.opens = lambda tried: tried == backend
    cameras.Webcam("Logitech C920").open()
    size = [(cv2.CAP_PROP_FRAME_WIDTH, 1280), (cv2.CAP_PROP_FRAME_HEIGHT, 720)]
    assert drivers.log == [(2, backend), *size, *last]


def test_it_waits_for_the_macos_prompt_and_for_first_frames(drivers, monkeypatch):
    monkeypatch.setattr("sys.platform", "darwin")
    drivers.opens, drivers.failing_reads = lambda _: len(drivers.log) > 0, 5
    frames = opening.open_source(None).frames
    assert isinstance(next(frames), Frame)
    frames.close()


def until(frames, wanted):
    deadline = time.monotonic() + PATIENCE_S
    while not wanted(item := next(frames)):
        assert time.monotonic() < deadline
    return item


def is_a_fault(item):
    return getattr(item, "fault", None) is not None


def is_a_frame(item):
    return isinstance(item, Frame)


@pytest.mark.parametrize("symptom", ["failing reads", "repeating its last frame"])
def test_a_replugged_camera_is_reopened_by_name_from_the_callers_thread(drivers, monkeypatch, symptom):
    monkeypatch.setattr(live, "SILENT_S", 0.2)
    monkeypatch.setattr("fifthcard.vision.sources.frames.UNCHANGING_S", 0.2)
    with closing(opening.open_source("logi").frames) as frames:
        until(frames, lambda item: is_a_frame(item) and item.at > 0)
        drivers.plugged, drivers.failing_reads = {0: "Built-in Camera"}, 10**6 * (symptom == "failing reads")
        until(frames, is_a_fault)
        drivers.log, drivers.plugged[5], drivers.failing_reads = [], "Logitech C920", 0
        until(frames, is_a_frame)
    assert (drivers.log[0][0], drivers.listed_by) == (5, {threading.current_thread()})


def test_a_saved_camera_is_waited_for(drivers):
    with closing(opening.open_source("Canon", wait=True).frames) as frames:
        assert "'Canon' was not found" in next(frames).fault
        drivers.plugged[7] = "Canon"
        until(frames, is_a_frame)


def test_a_busy_directshow_camera_is_not_an_empty_table(drivers, monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    monkeypatch.setattr(live, "WARM_UP_S", 0.2)
    drivers.frame = np.zeros((720, 1280, 3), np.uint8)
    with pytest.raises(SourceError, match="Close any program"):
        opening.open_source("logi")


@pytest.mark.parametrize("shape", [(48, 64), (48, 64, 1), (48, 64, 2), (48, 64, 4)])
def test_a_frame_of_any_depth_becomes_three_channels(drivers, shape):
    drivers.frame = np.full(shape, 128, np.uint8)
    with closing(opening.open_source("logi").frames) as frames:
        for _ in range(2):
            assert until(frames, is_a_frame).picture_bgr.shape == (48, 64, 3)


def test_a_twin_never_takes_the_name_of_one_that_is_unplugged(drivers):
    drivers.plugged = {0: "C920", 2: "C920"}
    with closing((source := opening.open_source("0")).frames):
        assert (source.camera, source.twins) == ("C920", ("C920 (2)",))
    del drivers.plugged[0]
    assert cameras.list_cameras() == [cameras.Camera(2, "C920 (2)")]
    assert cameras.Webcam("C920").open() is None


@pytest.mark.parametrize(
    "address",
    [
        "me:hunter2@host:81/video",
        "me:hunter2#hunter2@host:81/video",
        "me:hunter2/hunter2@host:81/video",
        "me:12/hunter2@host:81/video",
        "me:hunter2?a=hunter2@host:81/video",
        "me:hunter2@hunter2@host:81/video",
        "host:81/video?user=me&pwd=hunter2",
        "host:81/video?hunter2",
        "host:81/video?p=a@hunter2",
        "me:hunter2@host:81/video?p=a@hunter2",
        "host:81/video/user=me&password=hunter2",
    ],
)
def test_a_streams_name_has_no_password(address):
    name = stream_name(f"rtsp://{address}")
    assert name.startswith("rtsp://host:81/video")
    assert "hunter2" not in name
    assert stream_name(name) == name


def test_streams_that_differ_only_in_their_parameters_have_different_names():
    assert stream_name("http://host/v?channel=1") != stream_name("http://host/v?channel=2")


def test_without_ffmpeg_the_demo_plays_and_the_rest_says_why_not(monkeypatch, phone, tmp_path):
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda backend: backend == cv2.CAP_OPENCV_MJPEG)
    (clip := tmp_path / "demo.avi").write_bytes(DEMO_CLIP.read_bytes())  # away from any accents in its path
    assert [event.message for event in api.watch(clip) if event.hidden] == ["The queen of spades"]
    with pytest.raises(SourceError, match="only Motion JPEG"):
        opening.open_source(ONE_ROUND)
    with pytest.raises(SourceError, match="without FFmpeg"):
        opening.open_source(phone.url)


def test_the_stage_lists_the_cameras_on_its_main_thread_and_opens_none(drivers):
    hall = Hall().start(camera=None).ask("list-cameras", seconds=0.1)
    assert hall.operator["webcams"] == tuple(drivers.plugged.values())
    assert (drivers.listed_by, drivers.log) == ({threading.current_thread()}, [])
