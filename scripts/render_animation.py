"""Films the README's animation: `uv run --group test python scripts/render_animation.py`.

It plays a rendered clip on the real stage, and needs Chromium and ffmpeg on the PATH.
"""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
CLIP, ANIMATION = ROOT / "samples" / "one-round.mp4", ROOT / "docs" / "pictures" / "round.gif"
LENGTH_S, RATE = 9.5, 8
SLOWED = 3
"""The clip is played this much slower, so that screenshots can keep up."""
SIDE_BY_SIDE = (
    f"[0]fps={RATE},crop=920:420:20:0,hqdn3d=8:8:6:6,scale=-2:248[table];[1]scale=440:248[page];"
    "[table][page]hstack=shortest=1,split[a][b];[a]palettegen[colours];"
    "[b][colours]paletteuse=dither=none:diff_mode=rectangle"
)


def _screenshots(address: str) -> Iterator[bytes]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1024, "height": 576}, reduced_motion="reduce")
        page.goto(address)
        page.evaluate("document.querySelector('nav').style.display = 'none'")
        began = time.monotonic()
        page.locator("#begin").click()
        for number in range(round(LENGTH_S * RATE)):
            time.sleep(max(began + SLOWED * number / RATE - time.monotonic(), 0))
            yield page.screenshot(type="jpeg", quality=95)


def main() -> None:
    ffmpeg = ["ffmpeg", "-y", "-v", "error"]
    with tempfile.TemporaryDirectory() as folder:
        slow = f"{folder}/slow.mp4"
        subprocess.run([*ffmpeg, "-itsscale", str(SLOWED), "-i", CLIP, "-c", "copy", slow], check=True)
        stage = subprocess.Popen(
            [
                "fifthcard",
                "stage",
                slow,
                "--realtime",
                "--cue-card",
                f"--settle={0.8 * SLOWED}",
                "--port=0",
                "--no-browser",
            ],
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"FIFTHCARD_CONFIG": f"{folder}/settings.toml"},
        )
        try:
            assert stage.stdout is not None
            pages = b"".join(_screenshots(stage.stdout.readline().strip()))
        finally:
            stage.kill()
    inputs = ["-i", str(CLIP), "-f", "image2pipe", "-framerate", str(RATE), "-i", "-"]
    subprocess.run([*ffmpeg, *inputs, "-filter_complex", SIDE_BY_SIDE, ANIMATION], input=pages, check=True)


if __name__ == "__main__":
    main()
