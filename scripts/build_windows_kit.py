"""Builds, on any system, a zip that runs the stage on 64-bit Windows with no installing and no internet."""

import argparse
import asyncio
import re
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import distributions
from pathlib import Path

import rattler

import fifthcard.app.cli.stage  # noqa: F401 - so that `sys.modules` lists what the stage imports

ROOT = Path(__file__).parent.parent
PYTHON = "3.12"
LARGEST_ZIP = 100_000_000
UNNEEDED_PACKAGES = "pip", "setuptools", "wheel", "packaging", "tk", "libsqlite"
UNNEEDED = {
    ".": "**/*.pdb **/*.lib **/*.pyi **/__pycache__ conda-meta include libs Scripts Tools share vcamp140.dll",
    "DLLs": "_tkinter.pyd _sqlite3.pyd _test*.pyd",
    "Lib": "test idlelib tkinter turtledemo ensurepip lib2to3 pydoc_data sqlite3 venv",
    "Library": "include lib share ssl bin/*.exe",
    "Library/bin": "ucrtbase.dll vc*.dll msvcp*.dll concrt*.dll api-ms-*.dll",  # also beside python.exe
    "Lib/site-packages": "bin numpy/**/tests cv2/data/*.xml *.dist-info/direct_url.json *.dist-info/uv_*",
    "Lib/site-packages/numpy": "f2py",
    "Lib/site-packages/PIL": "_imagingft.* _imagingtk.*",  # Pillow only decodes
    "Lib/site-packages/reportlab": "fonts graphics",  # the sheets use the fonts that every PDF reader has
    "Lib/site-packages/google": "*",  # protobuf, which only onnxruntime's tools use
    "Lib/site-packages/onnxruntime": "tools transformers quantization capi/onnxruntime.dll",
}
"""By folder. The last of them is onnxruntime for C programs: Python's module has a copy built in."""
RUN = """@set "main=import sys; from fifthcard.app.cli import main; sys.exit(main())"
@"%~dp0python\\python.exe" -I -X utf8 -c "%main%" %*
"""
START = """@echo off
title fifthcard: close this window to end the show
if not exist "%~dp0python\\python.exe" (
  echo Unzip the kit first: right-click it, choose Extract All, and open this file in the new folder.
  pause
  exit /b 2
)
echo Starting. From a USB stick this can take a minute.
call "%~dp0fifthcard.cmd" stage %*
if errorlevel 1 pause
"""
READ_ME = """fifthcard, for 64-bit Windows 10 or 11

1. Right-click the zip and choose Extract All. Anywhere will do, a USB stick too.
2. Double-click "Start the stage". If Windows warns you, choose More info, then Run anyway.
3. Your browser opens. Allow it to use the camera, and follow the steps.

If Smart App Control blocks it, right-click the zip, choose Properties, tick Unblock, and extract it again.
If it is still blocked, use another laptop: the kit is not signed.

Close the black window to end the show. Nothing is installed, and no internet is used.
Settings are kept in %LOCALAPPDATA%\\fifthcard. In a terminal, fifthcard.cmd runs every other command.
The licences of all that is in this kit are in the folder "licences".
"""
FFMPEG_OFFER = """This kit holds FFmpeg (libavformat {version}), unchanged from OpenCV's build of it:
python\\Lib\\site-packages\\cv2\\{name}

FFmpeg is licensed under the GNU LGPL, version 2.1 or later, which is in the folder opencv-python-headless.
You may replace that file with your own build. fifthcard uses it only for video files and streams.

FFmpeg's source is at https://ffmpeg.org/releases/. The scripts that build the file, and fetch its exact
sources, are in the ffmpeg branches of https://github.com/opencv/opencv_3rdparty. OpenCV {opencv} names the
commit in 3rdparty/ffmpeg/ffmpeg.cmake.

For three years from the day that you received this kit, whoever gave it to you will give you that complete
source on request, for no more than the cost of copying it.
"""


def _install_python(prefix: Path, licences: Path, cache: Path) -> list[str]:
    """conda-forge's build runs from any folder, and carries its own Visual C++ runtime."""

    async def install() -> list[rattler.RepoDataRecord]:
        records = await rattler.solve(
            ["conda-forge"], [f"python={PYTHON}"], platforms=["win-64", "noarch"], virtual_packages=[]
        )
        records = [each for each in records if each.name.normalized not in UNNEEDED_PACKAGES]
        await rattler.install(
            records,
            prefix,
            cache_dir=cache,
            platform=rattler.Platform("win-64"),
            execute_link_scripts=False,
            show_progress=False,
        )
        return records

    lines = []
    for record in asyncio.run(install()):
        name = record.name.normalized
        texts = cache / f"{name}-{record.version}-{record.build}" / "info" / "licenses"
        if texts.is_dir():
            shutil.copytree(texts, licences / name)
        lines.append(f"{name} {record.version}: {record.license}")
    return lines


def _install_fifthcard(packages: Path, licences: Path, scratch: Path) -> list[str]:
    uv = [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run([*uv, "build", "--wheel", "--out-dir", scratch / "wheel", ROOT], check=True)
    for_windows = [
        "--python-platform",
        "x86_64-pc-windows-msvc",
        "--python-version",
        PYTHON,
        "--only-binary",
        ":all:",
    ]
    subprocess.run(
        [*uv, "pip", "install", *for_windows, "--target", packages, *(scratch / "wheel").glob("*.whl")],
        check=True,
    )
    lines = []
    for package in distributions(path=[str(packages)]):
        texts = [
            file
            for file in package.files or ()
            if any(word in file.name.lower() for word in ("licen", "copying", "notice"))
        ]
        if not texts:
            sys.exit(f"{package.name} comes with no licence, so it cannot go in the kit.")
        for file in texts:
            (target := licences / package.name / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(packages / file, target)
        lines.append(f"{package.name} {package.version}")
    return lines


def _ffmpeg_offer(packages: Path) -> str:
    (library,) = packages.glob("cv2/opencv_videoio_ffmpeg*.dll")
    (opencv,) = distributions(name="opencv-python-headless", path=[str(packages)])
    version = max(re.findall(rb"Lavf(\d+\.\d+\.\d+)", library.read_bytes())).decode()
    return FFMPEG_OFFER.format(version=version, name=library.name, opencv=opencv.version.rpartition(".")[0])


def _compile(prefix: Path, scratch: Path) -> None:
    """Bytecode takes the place of what the stage imports. Only the kit's version of Python can make it."""

    async def install() -> None:
        records = await rattler.solve(["conda-forge"], [f"python={PYTHON}"])
        await rattler.install(records, scratch / "python", cache_dir=scratch / "cache", show_progress=False)

    asyncio.run(install())
    roots = prefix / "Lib", prefix / "Lib" / "site-packages"
    stems = [root / name.replace(".", "/") for root in roots for name in sys.modules]
    files = [each for stem in stems for each in (Path(f"{stem}.py"), stem / "__init__.py") if each.is_file()]
    python = scratch / "python" / ("python.exe" if sys.platform == "win32" else "bin/python")
    subprocess.run(
        [python, "-m", "compileall", "-q", "-b", "-s", prefix, "-i", "-"],
        input="\n".join(map(str, files)).encode(),
        check=True,
    )
    for file in set(files):
        file.unlink()


def _prune(prefix: Path) -> None:
    patterns = [(prefix / folder, each) for folder, names in UNNEEDED.items() for each in names.split()]
    for path in [path for folder, pattern in patterns for path in folder.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def build(out: Path) -> Path:
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        kit = scratch / "fifthcard"
        prefix, licences = kit / "python", kit / "licences"
        contents = _install_python(prefix, licences, scratch / "cache")
        contents += _install_fifthcard(prefix / "Lib" / "site-packages", licences, scratch)
        _prune(prefix)
        _compile(prefix, scratch)
        shutil.copyfile(ROOT / "docs" / "models.md", licences / "Credits for the training data.md")
        texts = {
            "fifthcard.cmd": RUN,
            "Start the stage.cmd": START,
            "Read me.txt": READ_ME,
            "licences/FFmpeg source.txt": _ffmpeg_offer(prefix / "Lib" / "site-packages"),
            "licences/Contents.txt": "".join(f"{line}\n" for line in sorted(contents, key=str.lower)),
        }
        for name, text in texts.items():
            (kit / name).write_text(text, encoding="ascii", newline="\r\n")
        return Path(shutil.make_archive(str(out.resolve() / "fifthcard-windows"), "zip", scratch, kit.name))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="the folder for the zip")
    kit = build(parser.parse_args().out)
    print(f"{kit}: {kit.stat().st_size / 1e6:.1f} MB")
    if kit.stat().st_size >= LARGEST_ZIP:
        sys.exit("That is over the limit of 100 MB. See what has grown, and add to UNNEEDED.")


if __name__ == "__main__":
    main()
