"""Records the voice's clips with Piper: `uv run --group voice python scripts/record_voice.py [CLIP...]`.

Piper says a line differently each time, so listen, and name any clip that needs another take.
"""

import argparse
import importlib

import lameenc
import numpy as np
from huggingface_hub import hf_hub_download
from tqdm import tqdm

import fifthcard.models  # noqa: F401 - turns onnxruntime's telemetry off before Piper imports it
from fifthcard.app.speech.lines import CLIPS, LINES

VOICE = "en/en_GB/cori/high/en_GB-cori-high.onnx"
SLOWER = 1.15
PAUSE_S = 0.06


def as_mp3(samples: np.ndarray, rate: int) -> bytes:
    loud = np.flatnonzero(np.abs(samples) > 0.01 * np.abs(samples).max())
    pause = round(PAUSE_S * rate)
    spoken = np.pad(samples[max(loud[0] - pause // 2, 0) : loud[-1] + pause], (0, pause))
    encoder = lameenc.Encoder()
    encoder.set_bit_rate(48)
    encoder.set_in_sample_rate(rate)
    encoder.set_channels(1)
    return bytes(
        encoder.encode((spoken / np.abs(spoken).max() * 29000).astype("<i2").tobytes()) + encoder.flush()
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clips", nargs="*", metavar="CLIP", help="default: all")
    piper = importlib.import_module("piper")
    voice = piper.PiperVoice.load(
        *(hf_hub_download("rhasspy/piper-voices", VOICE + end) for end in ("", ".json"))
    )
    for name in tqdm(parser.parse_args().clips or LINES):
        sentences = list(voice.synthesize(LINES[name], piper.SynthesisConfig(length_scale=SLOWER)))
        samples = np.concatenate([sentence.audio_float_array for sentence in sentences])
        (CLIPS / f"{name}.mp3").write_bytes(as_mp3(samples, sentences[0].sample_rate))


if __name__ == "__main__":
    main()
