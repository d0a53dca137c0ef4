"""Has Whisper listen to the shipped clips, and lists those that it does not hear word for word.

`uv run --group voice python scripts/check_voice.py [LANGUAGE...]`
"""

import argparse
import re
from difflib import SequenceMatcher
from functools import cache
from typing import Any

import miniaudio
import numpy as np
from tqdm import tqdm

from fifthcard.app.act.loading import LANGUAGES, shipped_act
from fifthcard.app.speech.lines import script

import fifthcard.models  # isort: skip  # noqa: F401 - turns onnxruntime's telemetry off before it is imported
from kokoro_onnx.tokenizer import Tokenizer  # isort: skip
from transformers import logging, pipeline  # isort: skip

LISTENER = "openai/whisper-base"
ACCENTS = {"en": "en-gb", "fr": "fr-fr", "es": "es"}
WHISPER_RATE = 16_000
SILENCE = WHISPER_RATE // 4

logging.set_verbosity_error()
_listener, _phonemiser = cache(pipeline), cache(Tokenizer)


@cache
def sounds_of(words: str, language: str) -> str:
    """Words are compared by their sounds, so that "10 de pic" is "dix de pique"."""
    phonemes = _phonemiser().phonemize(" ".join(re.findall(r"[\w'’-]+", words.lower())), ACCENTS[language])
    return re.sub(r"[\sˈˌː-]", "", phonemes)


def likeness(heard: str, words: str, language: str) -> float:
    return SequenceMatcher(None, sounds_of(heard, language), sounds_of(words, language)).ratio()


def hear(mp3: bytes, language: str, listener: str = LISTENER) -> str:
    samples = np.array(miniaudio.decode(mp3, nchannels=1, sample_rate=WHISPER_RATE).samples) / 32768
    asked = {"language": language, "task": "transcribe", "num_beams": 1, "max_new_tokens": 40}
    result: Any = _listener("automatic-speech-recognition", listener)(
        np.pad(samples, SILENCE).astype(np.float32), generate_kwargs=asked
    )
    return str(result["text"]).strip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", metavar="LANGUAGE", help="default: all")
    parser.add_argument("--listener", default=LISTENER, help="default %(default)s")
    parser.add_argument("--only", nargs="+", default=[""], metavar="PREFIX", help="of the clips' names")
    arguments = parser.parse_args()
    for language in arguments.languages or LANGUAGES:
        act = shipped_act(language)
        lines, exact, mistaken = script(act), 0, 0
        chosen = {name: words for name, words in lines.items() if name.startswith(tuple(arguments.only))}
        for name, words in tqdm(chosen.items(), language, leave=False):
            heard = hear(act.clips[name].read_bytes(), language, arguments.listener)
            likenesses = {other: likeness(heard, each, language) for other, each in lines.items()}
            nearest = max(likenesses, key=likenesses.__getitem__)
            exact, mistaken = exact + (likenesses[name] == 1), mistaken + (nearest != name)
            if likenesses[name] < 1:
                tqdm.write(f"{language} {name}: {words!r} was heard as {heard!r}, nearest to {nearest}")
        print(f"{language}: {exact} of {len(chosen)} word for word; {mistaken} nearer to another clip.")


if __name__ == "__main__":
    main()
