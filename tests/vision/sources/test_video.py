"""Videos with damaged frames. Each frame's grey gives its number, so that its time can be checked."""

import json
import shutil
import subprocess

import cv2
import numpy as np
import pytest

from fifthcard.vision.sources import video
from fifthcard.vision.sources.frames import SourceError

pytestmark = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")
FRAMES, RATE, GREY_STEP = 40, 10, 6
MJPEG = "a.avi", "-c:v mjpeg -q:v 2"
H264 = "a.mp4", "-c:v libx264 -g 10 -sc_threshold 0 -b_strategy 0 -qp 5 -pix_fmt yuv420p -movflags faststart"


def damaged(folder, name, codec, lost):
    greys = np.repeat(np.arange(FRAMES, dtype=np.uint8) * GREY_STEP, 64 * 64).tobytes()
    encode = f"ffmpeg -v error -f rawvideo -pix_fmt gray -s 64x64 -r {RATE} -i - {codec}"
    subprocess.run([*encode.split(), path := folder / name], input=greys, check=True)
    listing = subprocess.check_output(["ffprobe", "-v", "error", "-show_packets", "-of", "json", path])
    packets, content = json.loads(listing)["packets"], bytearray(path.read_bytes())
    for number in lost:
        start, size = int(packets[number]["pos"]), int(packets[number]["size"])
        content[start : start + size] = bytes(size)
    path.write_bytes(content)
    return path


def numbers_and_times(path):
    frames = video.open_video(path)
    return [(round(frame.picture_bgr.mean() / GREY_STEP), round(frame.at * RATE)) for frame in frames]


@pytest.mark.parametrize("lost", [[0], [13], range(10, 25)])
@pytest.mark.parametrize(("backend", "first_at"), [(cv2.CAP_FFMPEG, 0), (cv2.CAP_OPENCV_MJPEG, 1)])
def test_motion_jpeg_loses_only_its_damaged_frames(tmp_path, monkeypatch, backend, first_at, lost):
    monkeypatch.setattr(video, "BACKENDS", [backend])
    kept = [(number, first_at + number) for number in range(FRAMES) if number not in lost]
    assert numbers_and_times(damaged(tmp_path, *MJPEG, lost)) == kept


def test_a_frame_of_an_absurd_size_is_skipped_without_ffmpeg(tmp_path, monkeypatch):
    monkeypatch.setattr(video, "BACKENDS", [cv2.CAP_OPENCV_MJPEG])
    content = bytearray((path := damaged(tmp_path, *MJPEG, [])).read_bytes())
    first_size = content.index(b"movi00dc") + 8
    content[first_size : first_size + 4] = b"\x7f" * 4
    path.write_bytes(content)
    assert [number for number, _ in numbers_and_times(path)] == list(range(1, FRAMES))


@pytest.mark.parametrize("lost", [[0], [13], [20], range(10, 25)])
def test_h264_is_whole_and_on_time_from_the_next_key_frame(tmp_path, lost):
    seen = numbers_and_times(damaged(tmp_path, *H264, lost))
    assert seen[-10:] == [(number, number) for number in range(30, FRAMES)]


@pytest.mark.parametrize("kind", [MJPEG, H264])
def test_a_damaged_video_that_is_also_cut_off_is_reported_after_its_last_frame(tmp_path, kind):
    path, times = damaged(tmp_path, *kind, [3]), []
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 85 // 100])
    with pytest.raises(SourceError, match="cut off"):
        times.extend(frame.at for frame in video.open_video(path))
    assert times[-1] > 1
