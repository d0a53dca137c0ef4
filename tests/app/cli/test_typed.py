import io
import json
import subprocess
import sys

import pytest

from fifthcard.app.cli import main
from fifthcard.app.store.settings import load_settings
from fifthcard.protocol import Cheney, Convention, decode, encode
from fifthcard.protocol.cards import listed
from helpers import fifthcard


@pytest.fixture
def run(capsys):
    def run(line):
        status = main(line.split())
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("decode 9s 6c 4h ten of diamonds", "The queen of spades"),
        ("encode 2C,10S,2H,JC,8D", "Lay JC 8D 10S 2H, and hide the two of clubs"),
        ("decode 2S 7D 7H KC --convention chased", "The five of spades"),
        ("decode 2S 7D 7H KC --convention chased --suits cdhs", "The three of spades"),
        ("decode 9S AD 4H 10C --table hml,hlm,mhl,mlh,lhm,lmh", "The two of spades"),
        ("decode 37 7 94 61 --method kleber", "Number 38"),
        ("encode 2 5 7 --method kleber --deck 8 --number-from 1", "Lay 5 2, and hide number 7"),
        (
            "encode 7C AD QH 3S 9S --method berlekamp --order suit-first --coin T",
            "Lay QH AD 3S 7C, and hide the nine of spades",
        ),
    ],
)
def test_answers(run, line, said):
    assert run(line) == (0, said + "\n", "")


def test_json(run):
    assert json.loads(run("decode 9S 6C 4H 10D --json")[1]) == {
        "row": ["9S", "6C", "4H", "10D"],
        "hidden": "QS",
        "coin": None,
        "refusal": None,
        "message": "The queen of spades",
    }
    status, line, _ = run("decode 9S 9S 4H 10D --json")
    assert (status, json.loads(line)["refusal"], json.loads(line)["hidden"]) == (1, "repeated-card", None)


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("decode 9S 6C 4H", 1, "4 cards, not 3"),
        ("encode 9S 6C 4H 2D 2D", 1, "twice"),
        ("decode 9S 6C 4H 11D", 2, "'11d' is not a card"),
        ("decode 1 2 3 4", 2, "kleber"),
        ("encode 1 2 3 4 5 --method kleber --deck 125", 2, "at most 124"),
        ("encode 1 2 3 4 5 --method berlekamp", 2, "--coin"),
        ("decode 9S 6C 4H 10D --deck 60", 2, "5 cards from 52"),
    ],
)
def test_failures_go_to_stderr_with_their_status(run, line, status, cause):
    found, out, err = run(line)
    assert (found, out) == (status, "")
    assert cause in err


@pytest.mark.parametrize(
    "flag", ["--suits CDHX", "--settle nan", "--settle -1", "--region 0,0,2,2", "--start middle"]
)
def test_a_bad_flag_is_named(flag):
    done = fifthcard("demo", *flag.split())
    assert done.returncode == 2
    assert f"argument {flag.split()[0]}" in done.stderr


def test_explain_and_diagnose(run):
    assert "Count 3 steps forward from 9: 10, J, Q." in run("decode 9S 6C 4H 10D --explain")[1]
    status, out, _ = run("decode JC 8D 10H 4S --hidden AC")
    assert (status, out.splitlines()[-1]) == (
        1,
        "This row sends 4; you need 3. Perhaps you counted the jack itself as step one. Swap the last "
        "two cards.",
    )


def test_typed_commands_load_no_vision_library():
    script = (
        "import sys; from fifthcard.app.cli import main; main('decode 9S 6C 4H TD'.split()); main('encode "
        "2C 3C 4C 5C 6C'.split())"
    )
    heavy = "; print({'cv2', 'onnxruntime', 'numpy'} & set(sys.modules))"
    assert (
        subprocess.check_output([sys.executable, "-c", script + heavy], text=True).splitlines()[-1] == "set()"
    )


@pytest.fixture
def player(monkeypatch, capsys):
    """Answers each prompt from the cards last shown, and keeps the transcript."""
    transcript = io.StringIO()

    def play(answer, *arguments):
        def respond(_):
            transcript.write(capsys.readouterr().out)
            return answer(transcript.getvalue().splitlines()[-1].partition(": ")[2])

        monkeypatch.setattr("builtins.input", respond)
        return main(list(arguments)), transcript.getvalue() + capsys.readouterr().out

    return play


@pytest.mark.parametrize(
    ("role", "answer"),
    [("magician", lambda row: str(decode(row).hidden)), ("assistant", lambda hand: listed(encode(hand).row))],
)
def test_practice_in_either_role(player, role, answer):
    status, transcript = player(answer, "practise", "--role", role, "--rounds", "4")
    assert status == 0
    assert "4 right of 4 hands. Streak 4 (best 4)." in transcript


def test_practice_explains_a_mistake_and_survives_a_typo():
    done = fifthcard("practise", "JC", "8D", "10H", "4S", "AC", typed="what\nJC 8D 10H 4S\n")
    assert "'what' is not a card" in done.stderr
    assert "counted the jack itself as step one." in done.stdout
    assert "0 right of 1 hand." in done.stdout


def test_practice_gives_hints_the_rules_and_the_hand_again_and_remembers():
    done = fifthcard("practise", "JC 8D 10H 4S AC", typed="hint\nrules\nJC 8D 10H 4S\nagain\nJC 8D 4S 10H\n")
    for words in ("are both clubs", "The anchor goes first", "Right. The ace of clubs."):
        assert words in " ".join(done.stdout.split())
    assert "0 right of 1 hand." in fifthcard("practise").stdout
    assert "No answers yet." in fifthcard("practise", "--new-learner").stdout
    assert "Lay these to send" in fifthcard("practise", "--skill", "send").stdout


def test_a_seed_repeats_a_drill():
    first, again, other = (fifthcard("practise", "--seed", seed).stdout for seed in (7, 7, 8))
    assert first == again != other


def test_the_convention_that_fits_is_saved_and_then_used(player, run, settings_file):
    settings_file.write_text('# mine\norder = "suit-first"\n')
    mine = Cheney(Convention(suits="CHSD", ace="high"))
    assert player(lambda hand: listed(encode(hand, mine).row), "convention", "--seed", "1")[0] == 0
    found = {"convention": "standard", "suits": "CHSD", "ace": "high"}
    assert load_settings().general == found | {"own-convention": found}
    assert run("decode 9S AD 4H 10C")[1] == "The ace of spades\n"
    assert run("decode 9S AD 4H 10C --convention standard")[1] == "The ten of spades\n"


def test_when_no_convention_fits_nothing_is_saved(player, settings_file):
    status, transcript = player(lambda hand: " ".join(hand.split()[:4]), "convention", "--seed", "1")
    assert (status, settings_file.exists()) == (1, False)
    assert "No convention" in transcript
