import random

import cv2
import numpy as np
import pypdfium2
import pytest

from fifthcard.app import api
from fifthcard.app.act.loading import shipped_act
from fifthcard.app.config.setup import Setup
from fifthcard.app.printing.catalogue import SHEETS
from fifthcard.app.printing.deck import deck_pdf
from fifthcard.app.printing.page import Order
from fifthcard.app.printing.paper import Paper
from fifthcard.app.printing.rules import puzzles
from fifthcard.protocol import Berlekamp, Cheney, Convention, Kleber, encode
from fifthcard.vision.numbered import CARD_MM
from helpers import fifthcard
from phone import sample
from training.render import camera
from training.render.chance import Chance
from training.render.studio import Prop, Studio, row_places

PIXELS_PER_MM = 5


def cut_out(pdf, paper):
    corners = np.array(Paper(paper, "").cut_into(3, *CARD_MM))
    boxes = (np.hstack([corners, corners + CARD_MM]) * PIXELS_PER_MM).round().astype(int)
    pages = (
        page.render(scale=PIXELS_PER_MM * 25.4 / 72).to_numpy()[..., :3].copy()
        for page in pypdfium2.PdfDocument(pdf)
    )
    return [page[top:bottom, left:right] for page in pages for left, top, right, bottom in boxes]


def table_of(cards, row, seed):
    chance = Chance(seed)
    studio = Studio(
        sample("bare-table"),
        chance,
        (1280, 720),
        chance.uniform(0, 45),
        chance.uniform(-15, 15),
        chance.uniform(0.9, 1.2),
    )
    studio.props = [
        Prop(cards[number], place, chance.gauss(chance.choice((0, 180)), 4))
        for number, place in zip(row, row_places(len(row)), strict=True)
    ]
    return camera.add_noise(
        cv2.convertScaleAbs(cv2.GaussianBlur(studio.picture(), (0, 0), 0.7), alpha=chance.uniform(0.4, 1)),
        3,
        chance,
    )


@pytest.fixture(scope="module")
def cards():
    return cut_out(deck_pdf(range(124), "a4"), "a4")


def test_every_printed_card_is_read_on_a_table_mirrored_or_not(cards):
    numbers = random.Random(6).sample(range(124), 124)
    for first in range(0, 124, 4):
        row = tuple(numbers[first : first + 4])
        frame = table_of(cards, row, first)
        for mirrored, picture in enumerate((frame, cv2.flip(frame, 1))):
            verdict = api.read(picture, cards="numbered")
            assert ([each.card for each in verdict.cards], verdict.mirrored) == (list(row), mirrored)


def test_a_live_round_with_numbered_cards_reveals_card_zero(cards):
    trick = encode([0, 5, 10, 15, 20], Kleber())
    show = api.Show(method=Kleber(), cards="numbered", start="left", cue=False)
    frames = [table_of(cards, row, 1) for row in (trick.row, (*trick.row, 0))]
    events = [
        event.to_json() for number in range(30) for event in show.feed(frames[number // 15], number / 10)
    ]
    assert [(event["event"], event.get("hidden", event.get("card"))) for event in events] == [
        ("announce", 0),
        ("reveal", 0),
    ]


def test_letter_paper_numbered_from_one(tmp_path):
    assert fifthcard("deck", "--paper", "Letter", "--number-from", "1", cwd=tmp_path).returncode == 0
    document = pypdfium2.PdfDocument(pdf := (tmp_path / "fifthcard-deck.pdf").read_bytes())
    assert (len(document), document[0].get_size()) == (14, (612, 792))
    printed = cut_out(pdf, "letter")
    assert np.median(printed[124]) == 255
    verdict = api.read(table_of(printed, (36, 6, 123, 60), 2), cards="numbered", method=Kleber(number_from=1))
    assert [seen.card for seen in verdict.cards] == [37, 7, 124, 61]


@pytest.mark.parametrize(
    ("flags", "phrases"),
    [
        (
            "",
            [
                "clubs, diamonds, hearts, spades",
                "123, 132, 213, 231, 312, 321",
                "The magician",
                "sends the two of clubs",
            ],
        ),
        (
            "--convention chased --count backward --ace high",
            ["clubs, hearts, spades, diamonds", "ace high", "anticlockwise", "sends the jack of clubs"],
        ),
        ("--method berlekamp", ["left half for heads"]),
        ("--hand-size 3", ["three-card trick", "ace to three of clubs and diamonds"]),
    ],
)
def test_the_crib_follows_the_convention(tmp_path, flags, phrases):
    fifthcard("crib", tmp_path / "crib.pdf", *flags.split())
    (page,) = pypdfium2.PdfDocument((tmp_path / "crib.pdf").read_bytes())
    text = " ".join(page.get_textpage().get_text_range().split())
    assert [phrase for phrase in phrases if text.count(phrase) < 4] == []


@pytest.mark.parametrize("name", SHEETS)
@pytest.mark.parametrize(
    ("setup", "language"),
    [
        (Setup(method=Cheney(hand_size=3)), "en"),
        (Setup(method=Cheney(Convention.named("disguised"))), "fr"),
        (Setup(method=Berlekamp(deck=54)), "es"),
        (Setup(method=Kleber(hand_size=8), cards="numbered"), "en"),
    ],
)
def test_a_sheet_keeps_to_its_paper(name, setup, language):
    for page in pypdfium2.PdfDocument(SHEETS[name](Order(setup, shipped_act(language), "letter"))):
        inked = page.render(scale=0.5).to_numpy().min(axis=2) < 200
        assert inked.mean() > 0.01
        assert inked[4:-4, 4:-4].sum() == inked.sum()


def test_each_puzzle_has_one_answer_and_it_is_on_the_second_page():
    tricks = puzzles(Setup(), seed=0)
    assert [Cheney().legal_tricks([*trick.row, trick.hidden]) for trick in tricks] == [
        [each] for each in tricks
    ]
    questions, answers = (
        " ".join(page.get_textpage().get_text_range().split())
        for page in pypdfium2.PdfDocument(SHEETS["puzzles"](Order(Setup(), shipped_act(), "a4")))
    )
    assert [(each.hidden.name in questions, each.hidden.name in answers) for each in tricks] == [
        (False, True)
    ] * 8


def test_the_poster_of_a_small_trick_gives_its_deck():
    small, usual = (
        pypdfium2.PdfDocument(
            SHEETS["poster"](Order(Setup(method=Cheney(hand_size=size)), shipped_act(), "a4"))
        )[0].get_textpage()
        for size in (3, 5)
    )
    assert ["only these cards" in page.get_text_range() for page in (small, usual)] == [True, False]


def pages_of(pdf):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(pdf)]


@pytest.mark.parametrize("seed", range(25))
def test_each_role_always_has_a_tie_and_a_count_past_the_king(seed):
    tricks = puzzles(Setup(), seed)
    assert len(set(tricks)) == 8
    for role in (tricks[:4], tricks[4:]):
        assert {"tie", "turn"} <= set().union(*map(Cheney().hard_features, role))


def test_neither_the_sheet_to_crack_nor_the_poster_gives_the_rule_away(tmp_path):
    assert fifthcard("puzzles", "--crack", "--seed", "4", cwd=tmp_path).returncode == 0
    sheet, answers = pages_of((tmp_path / "fifthcard-crack.pdf").read_bytes())
    (poster,) = pages_of(SHEETS["poster"](Order(Setup(), shipped_act(), "a4")))
    for word in ("anchor", "clock", "order", "same suit"):
        assert (word in sheet, word in poster, word in answers) == (False, False, True), word
    assert ("Name" in sheet, "Set 4" in sheet, "Set 4" in answers) == (True, True, True)


def test_the_pack_has_its_pages_where_its_plan_says(tmp_path):
    assert fifthcard("pack", cwd=tmp_path).returncode == 0
    pages = pages_of((tmp_path / "fifthcard-pack.pdf").read_bytes())
    marks = (
        "45 minutes",
        "How did the magician",
        "can you do it?",
        "If you are quick",
        "This row sends",
        "Hints for",
        "The answers",
        "usual slips",
    )
    assert [mark in page for mark, page in zip(marks, pages, strict=True)] == [True] * 8
    assert ["Name" in page for page in pages[:5]] == [False, True, True, True, False]
    assert all(count in pages[-1] for count in ("2,598,960", "6,497,400", "at most 124", "the deck 15 cards"))


def test_only_a_pdf_is_ever_written_over(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert fifthcard("deck", tmp_path / "notes.txt").returncode == 2
    assert (tmp_path / "notes.txt").read_text() == "mine"
