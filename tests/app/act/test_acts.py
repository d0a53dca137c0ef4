"""Acts: the shipped ones, a performer's own, and what the commands make of them."""

import ast
import random
import re
import subprocess
import sys
from array import array
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from fifthcard.app.act.act import BLANK, ActError
from fifthcard.app.act.loading import LANGUAGES, SHIPPED, checked, shipped_act
from fifthcard.app.act.sounds import as_wav
from fifthcard.app.store.acts import keep_clip, load_act, rename, reword
from fifthcard.app.store.files import StoreError
from fifthcard.app.store.toml_file import LARGEST_FILE
from fifthcard.protocol import DECK, Berlekamp, Cheney, Convention, Kleber, decode, parse_card
from helpers import ROOT, SAMPLES, fifthcard, json_lines
from odd_text import odd_text

# As version 1 is written. Every later release must open this text.
VERSION_1 = """version = 1
language = "fr"

[colours]
curtain = "#123456"

[show]
title = "Le Grand Zoé" # c'est moi
invitation = "{Hand} cartes, vite !"

[cards]
QS = "Pallas"
"""
TONE = as_wav(array("h", [9000, -9000] * 4000).tobytes(), 16000)


@pytest.fixture
def act_file(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(VERSION_1, encoding="utf-8")
    return path


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_shipped_act_is_whole_and_would_pass_as_a_performers(language):
    act, english = shipped_act(language), shipped_act()
    assert load_act(SHIPPED / f"{language}.toml").lines == act.lines
    assert act.lines.keys() == english.lines.keys()
    for line, words in english.lines.items():
        assert sorted(BLANK.findall(act.lines[line])) == sorted(BLANK.findall(words)), line
    assert len({act.name_of(card) for card in DECK}) == 52


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_step_of_every_method_can_be_worded(language):
    chance, used = random.Random(0), set()

    class Noting(dict):
        def __getitem__(self, line):
            used.add(line)
            return super().__getitem__(line)

    shipped = shipped_act(language)
    act = type(shipped)(language, Noting(shipped.lines), shipped.clips)
    odd = Convention(order="suit-first", ace="high", anchor="sum-mod-4", count="backward")
    methods = Cheney(), Cheney(odd), Cheney(hand_size=3), Cheney(hand_size=4), Kleber(), Berlekamp()
    for method, numbered in [*((method, False) for method in methods), (Kleber(), True)]:
        for _ in range(40):
            trick = method.advise(chance.sample(list(method.cards(numbered)), method.row_length + 1))
            steps = [act.step(step) for step in method.explanation(trick)]
            assert act.name_of(trick.hidden).lower() in steps[-1]["text"].lower()
            coaching = [act.step(step)["text"].lower() for step in method.coaching(trick)]
            assert coaching and (numbered or act.name_of(trick.hidden).lower() not in " ".join(coaching))
            assert (
                act.name_of(trick.row[0])
                in [*map(act.step, method.explain_mistake(trick, trick.row[0]))][-1]["text"]
            )
    assert {line for line in act.lines if line.startswith(("cheney.", "kleber.", "ordinals."))} <= used


@pytest.mark.parametrize(
    ("line", "blanks"),
    [
        ("sum", "numbering hand total index size hidden"),
        ("place", "value index place size order remainder message row"),
        ("order-with-coin", "ordinal half coin place sixes rest order"),
        ("remainder", "numbering total remainder size"),
        ("count", "size order remainder place skipped value answer"),
    ],
)
def test_every_blank_that_version_1_was_released_with_is_still_filled(act_file, line, blanks):
    words = " ".join("{" + blank + "}" for blank in blanks.split())
    act_file.write_text(f'[kleber]\n{line} = "Mine: {words}"')
    steps = Berlekamp().explanation(decode("4S 2D 7H QH", Berlekamp()))
    (mine,) = [text for step in steps if (text := load_act(act_file).word(step.text)).startswith("Mine")]
    assert len(mine.split()) > len(blanks.split())


def test_an_act_that_rewords_a_line_no_longer_said_still_opens_and_keeps_it(act_file):
    retired = '\n[mishaps]\nagain = "Encore !"\n'
    act_file.write_text(VERSION_1 + retired, encoding="utf-8")
    reword(load_act(act_file), "show.title", "Zoé")
    assert load_act(act_file).say("show.title") == "Zoé"
    assert retired in act_file.read_text(encoding="utf-8")


def test_the_numbers_of_a_hand_do_not_run_together():
    first, _, _, fourth, *_ = (
        shipped_act().word(step.text) for step in Kleber().explanation(decode([37, 7, 94, 61], Kleber()))
    )
    assert ("7, 37, 38, 61, 94" in first, fourth.endswith("37, 7, 94, 61.")) == (True, True)


@pytest.mark.parametrize(
    "content",
    [
        VERSION_1.encode(),
        VERSION_1.replace("\n", "\r\n").encode("utf-8-sig"),
        VERSION_1.encode("utf-16"),
        VERSION_1.replace('"Le Grand Zoé"', "“Le Grand Zoe\u0301”").replace('"Pallas"', '"Pallas”').encode(),
        VERSION_1.replace("[show]", "[Show]").replace("title", "Title").replace("QS", "qs").encode(),
    ],
)
def test_an_act_changes_only_its_own_lines_however_it_was_saved(act_file, content):
    act_file.write_bytes(content)
    act = load_act(act_file)
    assert (act.say("show.title"), act.say("colours.curtain")) == ("Le Grand Zoé", "#123456")
    assert act.say("show.invitation", hand="cinq") == "Cinq cartes, vite !"
    assert [act.name_of(parse_card(card)) for card in ("QS", "AH")] == ["Pallas", "l’as de cœur"]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("[show]\ntitle = Mine\n", 2, "quotes"),
        ("[show]\n\ntitel = 'x'\n", 3, "no line 'titel'"),
        ("\n[shew]\ntitle = 'x'\n", 3, "no heading"),
        ("title = 'x'\n", 1, "needs a heading"),
        ("[peek]\ntitle = 'x'\n[show]\ntitle = 3\n", 4, "quotes"),
        ("[show]\ninvitation = 'Pick {hand.__class__}'\n", 2, "takes {hand}"),
        ("[show]\ninvitation = 'Pick {hand'\n", 2, "no partner"),
        ("[colours]\ntext = 'red; background: url(x)'\n", 2, "not a colour"),
        ('[show]\ntitle = "\\u001b[2J"\n', 2, "control character"),
        (f"[show]\ntitle = '{'x' * 401}'\n", 2, "400 letters"),
        ("[cards]\nname = 'my {suit}'\n", 2, "needs {rank}"),
        ("[ranks]\nQ = ''\n", 2, "cannot be empty"),
        ("# mine\nversion = 2\n", 2, "newer"),
        ("language = 'French'\n", 1, "a code"),
    ],
)
def test_a_broken_act_is_refused_by_line(act_file, text, line, cause):
    act_file.write_text(text)
    with pytest.raises(StoreError, match=f"mine.toml, line {line}: .*{re.escape(cause)}"):
        load_act(act_file)


def test_a_missing_clip_is_the_languages_and_then_the_english_and_a_broken_one_is_named(act_file):
    keep_clip(load_act(act_file), "QS", TONE)
    clips = load_act(act_file).clips
    assert [clips[name].parent.name for name in ("QS", "2C", "number-7")] == ["mine", "fr", "en"]
    keep_clip(load_act(act_file), "QS", None)
    assert load_act(act_file).clips["QS"].parent.name == "fr"
    (act_file.parent / "mine" / "lead-in.MP3").write_text("words")
    with pytest.raises(ActError, match=r"lead-in\.MP3 cannot be played"):
        load_act(act_file)


@pytest.mark.parametrize(
    "text",
    [
        VERSION_1,
        'show.title = "Z" # c\'est moi\nlanguage = "fr"',
        'show = {title = "Z"} # c\'est moi\nlanguage = "fr"',
    ],
)
def test_rewording_keeps_the_rest_of_the_file(act_file, text):
    act_file.write_text(text, encoding="utf-8")
    before = load_act(act_file)
    changes = {"show.promise": 'Je "sais" \\ tout', "suits.S": "épée"}
    for line, words in changes.items():
        reword(before, line, words)
    assert load_act(act_file).lines == {**before.lines, **changes}
    for line in changes:
        reword(before, line, None)
    assert (load_act(act_file).lines, "# c'est moi" in act_file.read_text("utf-8")) == (before.lines, True)


def test_the_only_line_that_is_written_with_dots_can_go_back_to_the_shipped_one(act_file):
    act_file.write_text('show.title = "Mine"\n')
    assert load_act(reword(load_act(act_file), "show.title", None)).lines == shipped_act().lines


def test_any_words_that_are_taken_load_back_the_same(act_file):
    chance, act, taken = random.Random(0), load_act(act_file), 0
    for _ in range(100):
        with suppress(ActError):
            reword(act, "show.title", words := odd_text(chance))
            assert load_act(act_file).lines == {**act.lines, "show.title": checked("show.title", words)}
            taken += 1
    assert taken > 50


def test_valid_toml_means_what_it_says(act_file):
    act_file.write_text('[show]\ntitle = """\nMagic = TRUE\nZoé = “Zed”\n"""\n', encoding="utf-8")
    assert load_act(act_file).say("show.title") == "Magic = TRUE Zoé = “Zed”"


def test_a_line_is_reworded_under_whichever_spelling_of_its_heading_has_it(act_file):
    act_file.write_text('[Show]\ntitle = "Old"\n[show]\npromise = "Mine"\n')
    assert load_act(reword(load_act(act_file), "show.title", "New")).say("show.title") == "New"


def test_an_act_never_grows_too_large_to_open(act_file):
    act_file.write_bytes(b"#" * (LARGEST_FILE - 5))
    with pytest.raises(StoreError, match="left as it was"):
        reword(load_act(act_file), "show.title", "Mine")
    assert load_act(act_file).lines == shipped_act().lines


def test_two_programs_rewording_at_once_lose_nothing(act_file):
    script = """
import sys, pathlib
from fifthcard.app.store.acts import load_act, reword
act = load_act(pathlib.Path(sys.argv[1]))
for card in sys.argv[2:]:
    reword(act, f"cards.{card}", f"My {card}")
"""
    cards = list(map(str, DECK))
    stages = [subprocess.Popen([sys.executable, "-c", script, act_file, *cards[half::2]]) for half in (0, 1)]
    assert [stage.wait() for stage in stages] == [0, 0]
    assert list(map(load_act(act_file).name_of, DECK)) == [f"My {card}" for card in cards]


def test_acts_that_are_begun_at_once_get_a_file_each():
    titles = [f"Title {number}" for number in range(8)]
    with ThreadPoolExecutor(8) as stages:
        paths = list(stages.map(lambda title: reword(shipped_act(), "show.title", title), titles))
    assert [load_act(path).say("show.title") for path in paths] == titles


def test_a_clip_is_not_kept_for_an_act_that_another_stage_has_renamed():
    act = load_act(reword(shipped_act(), "show.title", "Mine"))
    renamed = rename(act, "Other")
    with pytest.raises(StoreError, match="cannot be read"):
        keep_clip(act, "QS", TONE)
    assert list(renamed.parent.glob("[!.]*")) == [renamed]


def test_changing_a_shipped_act_never_touches_an_earlier_act_of_ones_own():
    paths = [reword(shipped_act(), "show.title", title) for title in ("First", "Second")]
    assert [load_act(path).say("show.title") for path in paths] == ["First", "Second"]


def test_a_named_card_is_in_the_acts_words_in_every_command(act_file, settings_file):
    def messages(*arguments):
        return [
            line["message"]
            for line in json_lines(fifthcard(*arguments, "--json").stdout)
            if line.get("hidden")
        ]

    assert messages("decode", "9S 6C 4H 10D", "--language", "es") == ["La reina de picas"]
    assert messages("demo", "--mute", "--language", "fr") == ["La dame de pique"]
    settings_file.write_text('act = "../mine.toml"')
    assert messages("read", SAMPLES / "row.jpg") == ["Pallas"]
    assert messages("decode", "9S 6C 4H 10D", "--language", "en") == ["The queen of spades"]


def test_a_copy_is_made_but_never_over_a_file(tmp_path):
    path = tmp_path / "copy.toml"
    assert fifthcard("act", path, "--language", "es").returncode == 0
    assert fifthcard("act", path).returncode == 2
    assert load_act(path).lines == shipped_act("es").lines


def test_as_the_assistant_read_says_how_to_lay_the_cards():
    done = fifthcard("read", SAMPLES / "five-cards.jpg", SAMPLES / "row.jpg", "--play", "assistant", "--json")
    hand, four = json_lines(done.stdout)
    assert (hand["row"], hand["hidden"], hand["refusal"]) == (["9S", "6C", "4H", "10D"], "QS", None)
    assert hand["message"] == "Lay 9S 6C 4H 10D, and hide the queen of spades"
    assert (four["row"], four["hidden"], four["refusal"], done.returncode) == ([], None, "too-few-cards", 1)


def test_the_demo_gives_its_own_cue():
    events = [line["event"] for line in json_lines(fifthcard("demo", "--cue", "--mute", "--json").stdout)]
    assert events == ["ready", "announce", "reveal", "clear"]


def test_nothing_that_can_reach_a_page_names_a_flag():
    sources = [path for part in ("app", "vision", "protocol") for path in (ROOT / part).rglob("*.py")]
    for path in sources:
        if not {"cli", "terminal"} & set(path.relative_to(ROOT).parts):
            nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
            docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
            texts = [
                str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in docstrings
            ]
            assert not re.search(r"--[a-z]", " ".join(texts)), path
    assert len(sources) > 100


def test_a_clip_of_another_kind_is_pointed_out_and_one_too_large_is_called_so(act_file, caplog):
    keep_clip(load_act(act_file), "QS", TONE)
    for name in ("QS.m4a", "lead-in.m4a", "notes.txt"):
        (act_file.parent / "mine" / name).write_text("sound")
    notice = load_act(act_file).notice
    assert ("in place of lead-in.m4a, in" in notice, caplog.messages) == (True, [notice])
    (act_file.parent / "mine" / "2C.wav").write_bytes(TONE + bytes(6_000_000))
    with pytest.raises(ActError, match=r"2C\.wav is over 6 MB"):
        load_act(act_file)
