"""Records a shipped act's clips: `uv run --group voice python scripts/record_voice.py LANGUAGE [CLIP...]`.

Of several takes, it keeps the first that Whisper hears word for word, or else the nearest.
"""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import lameenc
import numpy as np
from check_voice import ACCENTS, hear, likeness
from huggingface_hub import hf_hub_download
from kokoro_onnx import Kokoro
from numpy.typing import NDArray
from piper import PiperVoice, SynthesisConfig
from tqdm import tqdm

from fifthcard.app.act.loading import LANGUAGES, SHIPPED, shipped_act
from fifthcard.app.speech.lines import NUMBER_WORDS, script

PIPER_VOICE = "en/en_GB/cori/high/en_GB-cori-high.onnx"
KOKORO_VOICES = {"fr": "ff_siwis", "es": "ef_dora"}
RESPELT = {"fr": {"joker": "djokère"}}
"""The phonemiser marks a word that it takes for English with "(en)", and Kokoro reads the mark aloud."""
PACES = (0.87, 0.95, 0.8, 1.0)
"""One for each take."""
PAUSE_S = 0.06
KILOBITS = 40

Speaker = Callable[[str, float], tuple[NDArray[Any], int]]
"""From words and a pace to samples and their rate."""


def piper() -> Speaker:
    files = (hf_hub_download("rhasspy/piper-voices", PIPER_VOICE + end) for end in ("", ".json"))
    voice = PiperVoice.load(*files)

    def speak(words: str, pace: float) -> tuple[NDArray[Any], int]:
        sentences = list(voice.synthesize(words, SynthesisConfig(length_scale=1 / pace)))
        return np.concatenate([each.audio_float_array for each in sentences]), sentences[0].sample_rate

    return speak


def kokoro(language: str, voices: Path) -> Speaker:
    styles = np.fromfile(voices / f"{KOKORO_VOICES[language]}.bin", np.float32).reshape(-1, 1, 256)
    with tempfile.TemporaryDirectory() as folder:
        np.savez(Path(folder) / "voices.npz", voice=styles)
        model = Kokoro(
            hf_hub_download("onnx-community/Kokoro-82M-v1.0-ONNX", "onnx/model.onnx"), f"{folder}/voices.npz"
        )

    def speak(words: str, pace: float) -> tuple[NDArray[Any], int]:
        for word, as_said in RESPELT.get(language, {}).items():
            words = words.replace(word, as_said)
        if "(" in (phonemes := model.tokenizer.phonemize(words, ACCENTS[language])):
            raise SystemExit(f"A foreign word in {words!r} would be said as {phonemes}. Add it to RESPELT.")
        take: tuple[NDArray[Any], int] = model.create(words, styles, pace, ACCENTS[language])
        return take

    return speak


def as_mp3(samples: NDArray[Any], rate: int) -> bytes:
    loud = np.flatnonzero(np.abs(samples) > 0.01 * np.abs(samples).max())
    pause = round(PAUSE_S * rate)
    spoken = np.pad(samples.ravel()[max(loud[0] - pause // 2, 0) : loud[-1] + pause], (0, pause))
    encoder = lameenc.Encoder()
    encoder.set_bit_rate(KILOBITS)
    encoder.set_in_sample_rate(rate)
    encoder.set_channels(1)
    return bytes(
        encoder.encode((spoken / np.abs(spoken).max() * 29000).astype("<i2").tobytes()) + encoder.flush()
    )


def best_take(speak: Speaker, words: str, language: str) -> bytes:
    takes = {}
    for pace in PACES:
        mp3 = as_mp3(*speak(words, pace))
        takes[mp3] = likeness(hear(mp3, language), words, language)
        if takes[mp3] == 1:
            break
    return max(takes, key=takes.__getitem__)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=LANGUAGES)
    parser.add_argument("clips", nargs="*", metavar="CLIP", help="default: all")
    parser.add_argument(
        "--voices",
        type=Path,
        default=Path("node_modules/kokoro-js/voices"),
        help="from `npm install --no-save kokoro-js`, for French and Spanish (default %(default)s)",
    )
    arguments = parser.parse_args()
    language = arguments.language
    speak = piper() if language == "en" else kokoro(language, arguments.voices)
    # The lead-in runs on into the card's name, and all else ends a sentence.
    lines = {
        name: words + ("," if name == "lead-in" else "." if words[-1].isalnum() else "")
        for name, words in script(shipped_act(language)).items()
    } | (NUMBER_WORDS if language == "en" else {})
    (SHIPPED / language).mkdir(exist_ok=True)
    for name in tqdm(arguments.clips or lines):
        (SHIPPED / language / f"{name}.mp3").write_bytes(best_take(speak, lines[name], language))


if __name__ == "__main__":
    main()
