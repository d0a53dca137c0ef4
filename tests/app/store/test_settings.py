import pytest

from fifthcard.app.config.options import overridden, setup_from
from fifthcard.app.store.files import StoreError
from fifthcard.app.store.settings import load_settings, save_settings
from helpers import SAMPLES, fifthcard

# As version 1 writes it. Every later release must open this text.
VERSION_1 = """version = 1
camera = "Logitech C920"
settle = 1.5
cue = true
convention = "chased"

[cameras."Logitech C920"]
start = "right"
region = [0.1, 0.2, 0.9, 1.0]
"""
BY_HAND = '''Version = 1
CAMERA = "Logitech C920" # ours
Settle = "1,5"
Cue = True
convention = "CHaSeD"
[Cameras."LOGITECH c920"]
Start = "Right"
region = ".1 0.2 00.9 1."'''


@pytest.mark.parametrize(
    "content",
    [
        VERSION_1.encode(),
        VERSION_1.replace("\n", "\r\n").encode("utf-8-sig"),
        VERSION_1.encode("utf-16"),
        VERSION_1.replace(" ", "\N{NO-BREAK SPACE}").encode(),
        BY_HAND.encode(),
        BY_HAND.replace("LOGITECH ", "LOGITECH\N{NO-BREAK SPACE}").encode(),
    ],
)
def test_a_file_opens_however_it_was_saved(settings_file, content):
    settings_file.write_bytes(content)
    setup = setup_from(load_settings().for_camera("Logitech C920"))
    assert (setup.settle, setup.cue, setup.method.convention.suits, setup.start, setup.region) == (
        1.5,
        True,
        "CHSD",
        "right",
        (0.1, 0.2, 0.9, 1),
    )


def test_what_describes_a_camera_applies_to_it_alone_and_flags_win(settings_file):
    settings_file.write_text(VERSION_1)
    assert setup_from(load_settings().for_camera("Another")).start is None
    assert (
        setup_from(
            overridden(load_settings().for_camera("Logitech C920"), {"start": "top", "cue": False})
        ).start
        == "top"
    )
    assert "2S 7D 7H KC -> The five of spades" in fifthcard("read", SAMPLES / "row-chased.jpg").stdout


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("cue = true\nconvention = chased\n", 2, "quotes"),
        ("\n\nsetle = 2\n", 3, "no setting 'setle'"),
        ("cue = true\nsettle = -1\n", 2, "0 to 60"),
        ('[cameras.a]\nstart = "left"\n[cameras.b]\nstart = "up"\n', 4, "not one of auto, left"),
        ('start = "right"\n', 1, "describes one camera"),
        ("# hello\nversion = 2\n", 2, "newer"),
        ("cue = true\n\ncue = false\n", 3, "cue"),
        (
            '[cameras."a b"]\nstart = "top"\n\n[cameras."a b"]\nstart = "left"\n\n[cameras.c]\n',
            4,
            "a b.*once",
        ),
        ('[cameras.a]\nstart = "top"\nstart = "left"\n[cameras.b]\nstart = "top"\n', 3, "start"),
        ('camera = "a\u2028b"\ncue = yes\n', 2, "quotes"),
        ("camera = 'C920\ncue = true\n", 1, "quotes"),
        ('camera = "C920\ncue = true\n', 1, "quotes"),
        ("[cameras.a]\n[cameras.a]\nregion = [\n0, 0,\n1, 1]\n", 2, "once"),
        ("cue = true\nsettle = [\n1,\n2]\n[cameras.a]\nregion = [\n0, 0,\n1, 1]\n", 2, "0 to 60"),
        ('cameras.a.start = "top"\n[cameras.b]\n[cameras.a]\nstart = "top"\n', 4, "start.*once"),
        ('cue = true\ncamera = """C920\nhints = true\n\n', 2, "quotes"),
        ("cameras = 3\n", 1, "heading"),
        ("cue = true\nCue = false\n", 2, "twice"),
        ("novelty = 1\nversion = 2\n", 2, "newer"),
        ("settle = nan\n", 1, "0 to 60"),
        ("hints = 'perhaps'\n", 1, "true or false"),
        ("deck = '1.000'\n", 1, "whole number"),
        ("deck = 52.5\n", 1, "whole number"),
        pytest.param("act = " + "[" * 5000, 1, "nested", id="nested"),
    ],
)
def test_a_broken_file_is_named_by_line_and_left_untouched(settings_file, text, line, cause):
    settings_file.write_text(text, encoding="utf-8")
    for attempt in (load_settings, lambda: save_settings({"cue": False})):
        with pytest.raises(StoreError, match=f"settings.toml, line {line}: .*{cause}"):
            attempt()
    assert settings_file.read_text("utf-8") == text


def test_saving_keeps_the_users_comments_and_spelling(settings_file):
    settings_file.write_text(BY_HAND)
    save_settings({"cue": False, "hints": True, "start": "top"}, "Logitech C920")
    save_settings({"start": "bottom"}, 'Phone "2"')
    settings = load_settings()
    assert "# ours" in settings_file.read_text()
    assert settings.for_camera("Logitech C920") == {
        "camera": "Logitech C920",
        "settle": 1.5,
        "cue": False,
        "hints": True,
        "convention": "chased",
        "start": "top",
        "region": (0.1, 0.2, 0.9, 1),
    }
    assert settings.for_camera('Phone "2"')["start"] == "bottom"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r'"C:\Users\Zoé\acts\mine.toml"', r"C:\Users\Zoé\acts\mine.toml"),
        (r'"acts\new.toml" # a pasted path', r"acts\new.toml"),
        (r'"\\school\acts\mine.toml"', r"\\school\acts\mine.toml"),
        (r'"acts\\new.toml"', r"acts\new.toml"),
        (r"'acts\new.toml'", r"acts\new.toml"),
        (r"“C:\Users\new.toml”", r"C:\Users\new.toml"),
        ('"C:\\My\xa0acts\\new.toml"', "C:\\My\xa0acts\\new.toml"),
        (r'"the \"new\" one.toml"', 'the "new" one.toml'),
        (r'"Zo\u00e9.toml"', "Zoé.toml"),
    ],
)
def test_a_windows_path_is_taken_as_it_was_pasted(settings_file, typed, meant):
    settings_file.write_text(f"act = {typed}\n", encoding="utf-8")
    for _ in ("as typed", "as saved again"):
        assert load_settings().general["act"] == settings_file.parent / meant
        save_settings({"hints": True})
