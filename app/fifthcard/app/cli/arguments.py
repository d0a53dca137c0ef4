"""The command line's grammar. It imports nothing heavy, so that `--help` and `decode` start at once."""

import argparse
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fifthcard.app.act.loading import LANGUAGES
from fifthcard.app.config.options import ACT_OPTIONS, METHOD_NAMES, OPTION_TYPES, RULE_OPTIONS, read_option
from fifthcard.app.config.setup import CARD_KINDS, PARTS, SETTLE_S, START_CHOICES
from fifthcard.protocol.convention import CHOICES, PRESETS
from fifthcard.protocol.teaching.lessons import ROLES
from fifthcard.protocol.teaching.tasks import SKILLS

DEFAULT_PORT = 8552
_SOURCE_HELP = (
    "a camera's number or part of its name, a stream's URL, or a video file (default: the saved or first "
    "camera)"
)
_HELP = {
    "method": ("|".join(METHOD_NAMES), "how the row sends the card (default cheney); matching is typed only"),
    "deck": ("N", "cards in the deck, for kleber, berlekamp and matching"),
    "number-from": ("N", "the number on the lowest card (default 0)"),
    "hand-size": (
        "N",
        "cards in a hand: 3 to 5 for cheney, 2 to 8 for kleber (default 5; for kleber, as typed)",
    ),
    "cards": ("|".join(CARD_KINDS), "ordinary cards, or those printed by `fifthcard deck`"),
    "convention": ("NAME", ", ".join(PRESETS)),
    "order": ("|".join(CHOICES["order"]), "how two cards compare"),
    "suits": ("CDHS", "the suits, lowest first"),
    "ace": ("|".join(CHOICES["ace"]), "how the ace compares"),
    "anchor": ("|".join(CHOICES["anchor"]), "where the card that gives the suit lies"),
    "table": ("LMH,LHM,...", "the six orders that send 1 to 6"),
    "count": ("|".join(CHOICES["count"]), "which way to count round the clock"),
    "start": (
        "|".join(START_CHOICES),
        "the side of the picture on which the row begins; auto goes by how it is laid and cued, or else asks "
        "(default: as saved or auto for a camera, left for a file)",
    ),
    "language": ("|".join(LANGUAGES), "of what the audience sees and hears (default en)"),
    "act": ("FILE", "your own words, colours and voice; `fifthcard act` writes one to begin from"),
    "play": (
        "|".join(PARTS),
        "the computer's part (default magician); a coach is an assistant who teaches the magician",
    ),
    "settle": ("S", f"seconds for which the cards must lie still (default {SETTLE_S})"),
    "region": ("L,T,R,B", "the part of the picture to look at, as shares from 0 to 1"),
}


def _reader_of(option: str) -> Callable[[str], Any]:
    def convert(text: str) -> Any:
        try:
            return read_option(option, text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert


def _add_options(parser: "argparse._ActionsContainer", *names: str) -> None:
    for name in names:
        metavar, words = _HELP[name]
        parser.add_argument(f"--{name}", dest=name, metavar=metavar, help=words, type=_reader_of(name))


def _coin(text: str) -> str:
    if text.lower() not in ("h", "t", "heads", "tails"):
        raise argparse.ArgumentTypeError("give H or T")
    return text[0].upper()


def _between(low: int, high: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"give a whole number from {low} to {high}")
        return int(text)

    return convert


def _add_cue_flags(parser: argparse.ArgumentParser) -> None:
    _add_options(parser, "start", "settle", "region")
    for flag, cue, words in (
        (
            "--cue-card",
            "card",
            "name the card once the fifth's back is seen (the default for a camera, or one by one)",
        ),
        ("--cue", True, "name it only at Space, Enter or a clicker"),
        ("--no-cue", False, "name it as soon as four cards are read (the default for a video of a row)"),
    ):
        parser.add_argument(flag, dest="cue", action="store_const", const=cue, help=words)


def _add_show_flags(parser: argparse.ArgumentParser) -> None:
    _add_cue_flags(parser)
    _add_options(parser, *ACT_OPTIONS)
    for flag, build_up, words in (
        ("--build-up", True, "give the colour and the suit before the card"),
        ("--build-up-on-cue", "cue", "the same, a step for each Space, Enter or click"),
        ("--no-build-up", False, "name the card at once (the default)"),
    ):
        parser.add_argument(flag, dest="build-up", action="store_const", const=build_up, help=words)
    parser.add_argument(
        "--hints", action=argparse.BooleanOptionalAction, help="when stuck for 3 s, say what would help"
    )
    parser.add_argument("--mute", action="store_true", help="do not speak")
    parser.add_argument("--realtime", action="store_true", help="play a video file at its own speed")
    parser.add_argument(
        "--save",
        type=Path,
        metavar="DIR",
        help="keep a recording of every round, and its key frames, with labels",
    )


def flags_of(arguments: argparse.Namespace) -> dict[str, Any]:
    """The options that were given on the command line."""
    return {
        name: value for name, value in vars(arguments).items() if name in OPTION_TYPES and value is not None
    }


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="fifthcard",
        description="Plays the magician in Fitch Cheney's five-card trick.",
        epilog="Start with: fifthcard demo",
    )
    parser.add_argument("--version", action="version", version=f"fifthcard {version('fifthcard')}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(
        name: str, module: str, words: str, rules: bool = True, json: bool = True
    ) -> argparse.ArgumentParser:
        # Abbreviations would become a promise that every new flag breaks.
        added = commands.add_parser(
            name, help=words, description=words[0].upper() + words[1:] + ".", allow_abbrev=False
        )
        added.set_defaults(module=module)
        if json:
            added.add_argument("--json", action="store_true", help="one JSON object a line")
        if rules:
            _add_options(added.add_argument_group("the rules of the trick"), *RULE_OPTIONS)
        return added

    _add_show_flags(command("demo", "watch", "watch a short rendered clip; needs no camera"))

    read = command("read", "read", "name the hidden card of each photo")
    read.add_argument("photos", nargs="+", metavar="PHOTO", help="a picture, or a folder of them")
    read.add_argument("--annotate", type=Path, metavar="DIR", help="draw what was seen, and save it here")
    read.add_argument("--speak", action="store_true", help="name each card aloud")
    read.add_argument("--recursive", action="store_true", help="also read the folders within a folder")
    _add_options(read, "start", "region", "play", *ACT_OPTIONS)

    score = command("score", "score", "mark labelled photos and videos as right, refused or wrong")
    score.epilog = (
        'A line of labels.jsonl is {"file": "a.jpg", "cards": ["9S", "6C", "4H", "10D"]}, or {"file": '
        '"a.mp4", "rounds": [{"cards": ["9S", "6C", "4H", "10D"], "hidden": "QS"}]}. It wins over any flag.'
    )
    score.add_argument("folder", type=Path, metavar="FOLDER", help="holds labels.jsonl, as --save writes it")
    score.add_argument("--sheet", type=Path, metavar="FILE", help="draw the failures in this JPEG or PNG")

    replay = command("replay", "replay", "write a page on which to step through a recording or a video")
    replay.epilog = "Flags overrule how it was recorded or labelled. With --json it only prints the events."
    replay.add_argument("video", type=Path, metavar="VIDEO", help="a round that was kept, or any video")
    replay.add_argument("page", nargs="?", type=Path, metavar="PAGE", help="default: its name, with .html")

    watch = command("watch", "watch", "perform live, in the terminal and aloud")
    stage = command("stage", "stage", "perform live, in the browser", json=False)
    check = command("check", "check", "test the camera, light and sound before a show")
    for live in (watch, stage, check):
        live.add_argument("source", nargs="?", metavar="SOURCE", help=_SOURCE_HELP)
    for show in (watch, stage):
        _add_show_flags(show)
    for played in (score, replay):
        _add_cue_flags(played)
    for show in (watch, stage, score, replay):
        _add_options(show, "play")
        show.add_argument(
            "--one-by-one",
            dest="one-by-one",
            action=argparse.BooleanOptionalAction,
            help="the cards are shown to the camera in turn, and not laid in a row",
        )
    stage.add_argument(
        "--port",
        type=_between(0, 65535),
        default=DEFAULT_PORT,
        metavar="N",
        help=f"0 for any (default {DEFAULT_PORT})",
    )
    stage.add_argument("--no-browser", action="store_true", help="only print the address")
    _add_options(check, "region", *ACT_OPTIONS)
    check.add_argument(
        "--deal",
        action="store_true",
        help="then deal through the deck, and name any card that it cannot read",
    )
    check.add_argument("--mute", action="store_true", help="leave the sound out")
    check.add_argument(
        "--wait",
        type=_between(1, 3600),
        default=60,
        metavar="S",
        help="how long to wait for the cards (default 60)",
    )
    command("memory", "memory", "list the cards that are remembered", rules=False, json=False).add_argument(
        "--forget", nargs="+", metavar="CARD", help="first forget these: such as KS, joker, back, or all"
    )
    command("cameras", "cameras", "list the cameras", rules=False)

    decode = command("decode", "typed", "be the magician: name the card that a typed row sends")
    encode = command("encode", "typed", "be the assistant: hide one card of a typed hand, and lay the row")
    for typed in (decode, encode):
        typed.add_argument(
            "typed", nargs="+", metavar="CARD", help='such as 10D, td, D10 or "ten of diamonds"'
        )
        typed.add_argument("--explain", action="store_true", help="walk through it in plain words")
        typed.add_argument("--coin", type=_coin, metavar="H|T", help="the tossed coin, for berlekamp")
        typed.add_argument(
            "--hide", type=_between(1, 7), metavar="K", help="how many cards are hidden, for matching"
        )
        _add_options(typed, *ACT_OPTIONS)
    decode.add_argument(
        "--hidden",
        metavar="CARD",
        help="the card that was really hidden: if the row does not send it, say why",
    )

    practise = command("practise", "drills", "drill either role, or one skill", json=False)
    practise.add_argument(
        "hand", nargs="*", metavar="CARD", help="your own first hand (default: be dealt one)"
    )
    practise.add_argument(
        "--role", choices=ROLES, default="assistant", type=str.lower, help="default assistant"
    )
    practise.add_argument("--skill", choices=SKILLS, type=str.lower, help="drill only this")
    practise.add_argument(
        "--learner", metavar="NAME", help="whose progress to keep (default: the first learner's)"
    )
    practise.add_argument(
        "--new-learner", action="store_true", help="first forget that learner's streaks and times"
    )
    practise.add_argument("--rounds", type=_between(1, 100_000), default=10, metavar="N", help="default 10")
    practise.add_argument("--seed", type=int, help="repeat a drill")
    practise.add_argument(
        "--camera",
        dest="source",
        nargs="?",
        const="",
        metavar="SOURCE",
        help="as the assistant, lay real cards under the camera",
    )
    _add_options(practise, "start")
    command(
        "convention", "convention", "find out which convention you use, and save it", rules=False, json=False
    ).add_argument("--seed", type=int, help="repeat the deals")

    act = command("act", "act", "copy a shipped act, to make it your own", rules=False, json=False)
    act.add_argument(
        "file", nargs="?", type=Path, default=Path("my-act.toml"), metavar="FILE", help="default %(default)s"
    )
    _add_options(act, "language")

    sheets = {
        "crib": command("crib", "printing", "write pocket sheets for both roles, as a PDF", json=False),
        "puzzles": command(
            "puzzles", "printing", "write a puzzle sheet and its answers, as a PDF", json=False
        ),
        "pack": command(
            "pack", "printing", "write a teacher's plan, sheets and answers, as a PDF", json=False
        ),
        "poster": command("poster", "printing", "write a poster for the stall, as a PDF", json=False),
        "deck": command(
            "deck", "printing", "write a deck of numbered cards, as a PDF", rules=False, json=False
        ),
    }
    for name in ("puzzles", "pack"):
        sheets[name].add_argument("--seed", type=int, default=0, help="for another set of puzzles")
    sheets["puzzles"].add_argument(
        "--crack",
        dest="sheet",
        action="store_const",
        const="crack",
        help="solved rounds and no rules, from which to find the code",
    )
    _add_options(sheets["poster"], *ACT_OPTIONS)
    _add_options(sheets["deck"], "deck", "number-from")
    for name, printed in sheets.items():
        printed.add_argument(
            "file",
            nargs="?",
            type=Path,
            metavar="FILE",
            help=f"default fifthcard-{name}.pdf",
        )
        printed.set_defaults(sheet=name)
        printed.add_argument(
            "--paper", choices=("a4", "letter"), default="a4", type=str.lower, help="default a4"
        )
    for writer in (read, score, replay, *sheets.values()):
        writer.add_argument(
            "--force", action="store_true", help="replace a file that fifthcard did not write"
        )
    return parser
