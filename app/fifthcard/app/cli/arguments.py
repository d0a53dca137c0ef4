"""The command line's grammar. It imports nothing heavy, so that `--help` and `decode` start at once."""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Collection
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, get_args

from msgspec import Meta

from fifthcard.app.config.options import ACT_OPTIONS, OPTION_TYPES, RULE_OPTIONS, read_coin
from fifthcard.app.config.setup import SETTLE_S
from fifthcard.app.config.values import OneOf, ParsedBy, read_value
from fifthcard.protocol.cards import sentence
from fifthcard.protocol.convention import PRESETS
from fifthcard.protocol.teaching.lessons import ROLES
from fifthcard.protocol.teaching.tasks import SKILLS

# The flags that are also settings. An empty placeholder stands for the option's choices.
_OPTION_HELP = {
    "method": ("", "how the row sends the card (default cheney); matching is typed only"),
    "deck": ("N", "cards in the deck, for kleber, berlekamp and matching"),
    "number-from": ("N", "the number on the lowest card (default 0)"),
    "hand-size": ("N", "cards in a hand (default 5): 3 to 5 for cheney; 2 to 8, or as typed, for kleber"),
    "cards": ("", "ordinary cards, or those printed by `fifthcard deck`"),
    "convention": ("NAME", ", ".join(PRESETS)),
    "order": ("", "how two cards compare"),
    "suits": ("CDHS", "the suits, lowest first"),
    "ace": ("", "how the ace compares"),
    "anchor": ("", "where the card that gives the suit lies"),
    "table": ("LMH,LHM,...", "the six orders that send 1 to 6"),
    "count": ("", "which way to count round the clock"),
    "start": (
        "",
        "the side of the picture on which the row begins; auto goes by how it is laid and cued, or else asks "
        "(default: as saved or auto for a camera, left for a file)",
    ),
    "language": ("", "of what the audience sees and hears (default en)"),
    "act": ("FILE", "your own words, colours and voice; `fifthcard act` writes one to begin from"),
    "play": ("", "the computer's part (default magician); a coach is an assistant who teaches the magician"),
    "settle": ("S", f"seconds for which the cards must lie still (default {SETTLE_S})"),
    "region": ("L,T,R,B", "the part of the picture to look at, as shares from 0 to 1"),
    "hints": ("", "when stuck for 3 s, say what would help"),
    "one-by-one": ("", "the cards are shown to the camera in turn, and not laid in a row"),
}
# These settings have a flag for each value.
_OPTION_SWITCHES = {
    "cue": [
        ("--cue-card", "card", "name the card at the fifth's back (the default for a camera, or one by one)"),
        ("--cue", True, "name it only at Space, Enter or a clicker"),
        ("--no-cue", False, "name it as soon as four cards are read (the default for a video of a row)"),
    ],
    "build-up": [
        ("--build-up", True, "give the colour and the suit before the card"),
        ("--build-up-on-cue", "cue", "the same, a step for each Space, Enter or click"),
        ("--no-build-up", False, "name the card at once (the default)"),
    ],
}
_WATCHING = "start", "settle", "region", "cue"
_SHEETS = {
    "crib": "pocket sheets for both roles",
    "puzzles": "a puzzle sheet and its answers",
    "pack": "a teacher's plan, sheets and answers",
    "poster": "a poster for the stall",
    "deck": "a deck of numbered cards",
}


def flags_of(arguments: Namespace) -> dict[str, Any]:
    """The options that were given on the command line."""
    return {name: value for name in OPTION_TYPES if (value := getattr(arguments, name, None)) is not None}


def _read(kind: Any, text: str) -> Any:
    try:
        return read_value(text, kind)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def _between(low: int, high: int) -> Any:
    return Annotated[int, Meta(ge=low, le=high, description=f"a whole number from {low} to {high}")]


class _Command(ArgumentParser):
    def switch(self, flag: str, words: str) -> None:
        self.add_argument(flag, action="store_true", help=words)

    def value(self, name: str, placeholder: str, words: str, kind: Any = str, **how: Any) -> None:
        """`kind` is `str`, `Path`, or a type for `read_value`."""
        reader = kind if kind in (str, Path) else partial(_read, kind)
        self.add_argument(name, metavar=placeholder, help=words, type=reader, **how)

    def choice(self, flag: str, choices: Collection[str], words: str, default: str | None = None) -> None:
        self.value(flag, "|".join(choices), words, OneOf(choices), default=default)

    def options(self, *names: str, heading: str = "") -> None:
        add = self.add_argument_group(heading).add_argument if heading else self.add_argument
        for name in names:
            if name in _OPTION_SWITCHES:
                for flag, value, words in _OPTION_SWITCHES[name]:
                    add(flag, dest=name, action="store_const", const=value, help=words)
                continue
            kind, (placeholder, words) = OPTION_TYPES[name], _OPTION_HELP[name]
            if kind is bool:
                add(f"--{name}", dest=name, action=BooleanOptionalAction, help=words)
            else:
                placeholder = placeholder or "|".join(
                    kind.choices if isinstance(kind, OneOf) else get_args(kind)
                )
                add(f"--{name}", dest=name, metavar=placeholder, help=words, type=partial(_read, kind))


def build_parser() -> ArgumentParser:
    about = "Plays the magician in Fitch Cheney's five-card trick."
    parser = ArgumentParser(prog="fifthcard", description=about, epilog="Start with: fifthcard demo")
    parser.add_argument("--version", action="version", version=f"fifthcard {version('fifthcard')}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", parser_class=_Command)

    def command(name: str, words: str, module: str = "", rules: bool = True) -> _Command:
        # Abbreviations would become a promise that every new flag breaks.
        added = commands.add_parser(name, help=words, description=f"{sentence(words)}.", allow_abbrev=False)
        added.set_defaults(module=module or name)
        if rules:
            added.options(*RULE_OPTIONS, heading="the rules of the trick")
        return added

    demo = command("demo", "watch a short rendered clip; needs no camera", "watch")

    read = command("read", "name the hidden card of each photo")
    read.value("photos", "PHOTO", "a picture, or a folder of them", nargs="+")
    read.value("--annotate", "DIR", "draw what was seen, and save it here", Path)
    read.switch("--speak", "name each card aloud")
    read.switch("--recursive", "also read the folders within a folder")
    read.options("start", "region", "play", *ACT_OPTIONS)

    score = command("score", "mark labelled photos and videos as right, refused or wrong")
    score.epilog = (
        'A line of labels.jsonl is {"file": "a.jpg", "cards": ["9S", "6C", "4H", "10D"]}, or {"file": '
        '"a.mp4", "rounds": [{"cards": ["9S", "6C", "4H", "10D"], "hidden": "QS"}]}. It wins over any flag.'
    )
    score.value("folder", "FOLDER", "holds labels.jsonl, as --save writes it", Path)
    score.value("--sheet", "FILE", "draw the failures in this JPEG or PNG", Path)

    replay = command("replay", "write a page on which to step through a recording or a video")
    replay.epilog = "Flags overrule how it was recorded or labelled. With --json it only prints the events."
    replay.value("video", "VIDEO", "a round that was kept, or any video", Path)
    replay.value("page", "PAGE", "default: its name, with .html", Path, nargs="?")

    watch = command("watch", "perform live, in the terminal and aloud")
    stage = command("stage", "perform live, in the browser")
    check = command("check", "test the camera, light and sound before a show")
    source = "a camera's number or part of its name, a stream's URL, or a video file"
    for live in (watch, stage, check):
        live.value("source", "SOURCE", f"{source} (default: the saved or first camera)", nargs="?")
    for show in (demo, watch, stage):
        show.options(*_WATCHING, *ACT_OPTIONS, "build-up", "hints")
        show.switch("--mute", "do not speak")
        show.switch("--realtime", "play a video file at its own speed")
        show.value("--save", "DIR", "keep a recording of every round, and its key frames, with labels", Path)
    for played in (score, replay):
        played.options(*_WATCHING)
    for show in (watch, stage, score, replay):
        show.options("play", "one-by-one")
    stage.value("--port", "N", "0 for any (default %(default)s)", _between(0, 65535), default=8552)
    stage.switch("--no-browser", "only print the address")
    check.options("region", *ACT_OPTIONS)
    check.switch("--deal", "then deal through the deck, and name any card that it cannot read")
    check.switch("--mute", "leave the sound out")
    check.value("--wait", "S", "how long to wait for the cards (default 60)", _between(1, 3600), default=60)

    memory = command("memory", "list the cards that are remembered", rules=False)
    memory.value("--forget", "CARD", "first forget these: such as KS, joker, back, or all", nargs="+")
    cameras = command("cameras", "list the cameras", rules=False)

    decode = command("decode", "be the magician: name the card that a typed row sends", "typed")
    encode = command("encode", "be the assistant: hide one card of a typed hand, and lay the row", "typed")
    for typed in (decode, encode):
        typed.value("typed", "CARD", 'such as 10D, td, D10 or "ten of diamonds"', nargs="+")
        typed.switch("--explain", "walk through it in plain words")
        typed.value("--coin", "H|T", "the tossed coin, for berlekamp", ParsedBy(read_coin))
        typed.value("--hide", "K", "how many cards are hidden, for matching", _between(1, 7))
        typed.options(*ACT_OPTIONS)
    decode.value("--hidden", "CARD", "the card that was really hidden: if the row does not send it, say why")

    practise = command("practise", "drill either role, or one skill", "drills")
    practise.value("hand", "CARD", "your own first hand (default: be dealt one)", nargs="*")
    practise.choice("--role", ROLES, "default assistant", "assistant")
    practise.choice("--skill", SKILLS, "drill only this")
    practise.value("--learner", "NAME", "whose progress to keep (default: the first learner's)")
    practise.switch("--new-learner", "first forget that learner's streaks and times")
    practise.value("--rounds", "N", "default 10", _between(1, 100_000), default=10)
    practise.add_argument("--seed", type=int, help="repeat a drill")
    real_cards = "as the assistant, lay real cards under the camera"
    practise.value("--camera", "SOURCE", real_cards, dest="source", nargs="?", const="")
    practise.options("start")
    convention = command("convention", "find out which convention you use, and save it", rules=False)
    convention.add_argument("--seed", type=int, help="repeat the deals")

    act = command("act", "copy a shipped act, to make it your own", rules=False)
    act.value("file", "FILE", "default %(default)s", Path, nargs="?", default="my-act.toml")
    act.options("language")

    sheets = {}
    for name, words in _SHEETS.items():
        sheet = sheets[name] = command(name, f"write {words}, as a PDF", "printing", rules=name != "deck")
        sheet.set_defaults(sheet=name)
        sheet.value("file", "FILE", f"default fifthcard-{name}.pdf", Path, nargs="?")
        sheet.choice("--paper", ("a4", "letter"), "default a4", "a4")
    for name in ("puzzles", "pack"):
        sheets[name].add_argument("--seed", type=int, default=0, help="for another set of puzzles")
    crack = "solved rounds and no rules, from which to find the code"
    sheets["puzzles"].add_argument("--crack", dest="sheet", action="store_const", const="crack", help=crack)
    sheets["poster"].options(*ACT_OPTIONS)
    sheets["deck"].options("deck", "number-from")

    for printer in (demo, read, score, replay, watch, check, cameras, decode, encode):
        printer.switch("--json", "one JSON object a line")
    for writer in (read, score, replay, *sheets.values()):
        writer.switch("--force", "replace a file that fifthcard did not write")
    return parser
