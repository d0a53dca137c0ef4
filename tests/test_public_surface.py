"""What programs may rely on. Add to these lists; never take from them."""

import inspect
import subprocess
import sys

import pytest

from fifthcard import protocol
from fifthcard.app import api
from fifthcard.models.networks import SHIPPED, ModelError, load_models


def test_exported_names():
    cards = {"DECK", "AnyCard", "Card", "Joker", "parse_card", "parse_cards"}
    rules = {"Berlekamp", "Cheney", "Convention", "Kleber", "Method", "Trick", "decode", "encode"}
    assert set(protocol.__all__) >= cards | rules | {"CardError", "Refusal", "RefusedError", "RulesError"}
    assert set(api.__all__) >= {
        "Event",
        "Missing",
        "SeenCard",
        "State",
        "Show",
        "SourceError",
        "Verdict",
        "read",
        "speak",
        "watch",
    }


@pytest.mark.parametrize(
    ("function", "parameters"),
    [
        (protocol.decode, "row method"),
        (protocol.encode, "hand method coin"),
        (protocol.Cheney, "convention hand_size"),
        (protocol.Kleber, "convention deck number_from hand_size"),
        (protocol.Convention, "order suits ace anchor table count"),
        (api.read, "picture method start cards region"),
        (api.watch, "source method start cards settle region cue one_by_one play language act"),
        (api.Show, "method start cards settle region cue one_by_one play language act"),
        (api.speak, "named language act"),
        (api.Show.feed, "self frame at"),
        (api.Show.choose_first, "self card"),
        (api.Show.take_back, "self"),
        (api.Show.enter, "self row"),
    ],
)
def test_parameters(function, parameters):
    assert " ".join(inspect.signature(function).parameters).startswith(parameters)


def test_telemetry_is_off_before_onnxruntime_loads():
    script = """
import os, sys
os.environ.pop("ORT_DISABLE_TELEMETRY")
def hook(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"))
sys.addaudithook(hook)
import fifthcard.app.api
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["1"]


def test_the_models_are_small_and_a_damaged_install_is_explained(tmp_path):
    assert 0 < sum(path.stat().st_size for path in SHIPPED.glob("*.onnx")) <= 5_000_000
    with pytest.raises(ModelError, match="Install fifthcard again"):
        load_models(tmp_path)
