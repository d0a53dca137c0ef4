"""A teacher's pack: the plan of a lesson on the five-card trick, its sheets, and their answers."""

from fifthcard.app.config.setup import Setup
from fifthcard.app.printing.crack import draw_crack_answers, draw_crack_sheet
from fifthcard.app.printing.crib import draw_pocket_sheets
from fifthcard.app.printing.page import Order, new_page
from fifthcard.app.printing.paper import Paper
from fifthcard.app.printing.puzzles import draw_puzzle_answers, draw_puzzle_sheet
from fifthcard.protocol import DECK, Cheney
from fifthcard.protocol.teaching import counting
from fifthcard.protocol.teaching.counting import HAND, ORDERS_OF_FOUR, ORDERS_OF_THREE, RANKS, SUITS, Dial

PLAN = (
    (
        5,
        "Perform it",
        "A pupil picks five cards. You hide one and lay four, and the computer or a second adult names it. "
        "Do it twice. Ask what the magician could see, and rule out secret signals: only the cards and "
        "their order are left.",
    ),
    (
        12,
        "Crack the code",
        "Give out page 2, to pairs. Ask for the suit first. Give the hints on page 6 one at a time, and "
        "only to those who are stuck. Few will find the whole rule, and that is as it should be.",
    ),
    (
        6,
        "Put the rule together",
        "Collect what they found. Draw the clock of ranks on the board, and list the six orders of three "
        "cards. Read one row together, and then lay one hand together.",
    ),
    (
        12,
        "Can you do it?",
        "Give out page 3. After two puzzles of each kind, pupils work in threes with real cards: one "
        "picks, one lays and one names. Then they change parts.",
    ),
    (
        8,
        "Why does it work?",
        "Give out page 4, and do the first three questions. Introduce the pigeonhole principle once they "
        "have "
        "said it in their own words.",
    ),
    (
        2,
        "Take it home",
        "Give out the pocket sheets from page 5. Leave them with a question: how large could the deck be?",
    ),
)
PREPARE = (
    "Learn the assistant's part. Run fifthcard stage, choose Practise, and then Lesson. It takes "
    "about half an hour.",
    "Set up the camera and try one round, or teach a colleague the magician's part.",
    "Print pages 2, 3 and 4 for each pair, on separate sheets, since page 3 gives away the answer to page "
    "2. Print page 5 once for every four pupils, and cut it up. Keep pages 6 to 8.",
    "Bring a deck of cards for every three pupils, and take the jokers out.",
)
SLIPS = (
    "Counting the starting card as step one. Step one is the next rank.",
    "Always hiding the same card of the pair, the higher or the lower. Hide the one that is reached the "
    "short way.",
    "Stopping at the end of the ranks. On the clock, the king and the ace are neighbours.",
    "Reading the row from the wrong end, when two pupils face each other. Agree on the first card.",
    "Forgetting that the suits decide between two cards of equal rank.",
)


def _questions() -> list[tuple[str, str]]:
    """Each with its answer. The last four are for quick pupils."""
    deck, shapes, largest = len(DECK), counting.hands_by_shape(), counting.largest_deck()
    listed_shapes = "; ".join(" + ".join(map(str, shape)) for shape in shapes)
    small, large, messages = Dial(RANKS - 1), Dial(RANKS + 2), HAND * ORDERS_OF_FOUR
    return [
        (
            f"List all the ways to share {HAND} cards among {SUITS} suits, such as 3 + 2. What do they all "
            "have?",
            f"There are {len(shapes)}: {listed_shapes}. Each has a suit with at least 2 cards. This is the "
            "pigeonhole principle: with more pigeons than holes, some hole gets two.",
        ),
        (
            f"Two ranks are on a clock of {RANKS}. Why is one way round always shorter? What is the most "
            "steps that it can take?",
            f"The two ways add up to {RANKS}, which is odd, so they cannot be equal. The shorter is at most "
            f"{Dial(RANKS).furthest}.",
        ),
        (
            "In how many orders can you lay three cards? Why is that just enough?",
            f"3 × 2 × 1 = {ORDERS_OF_THREE}, which is one order for each number of steps.",
        ),
        (
            f"What would go wrong on a clock of {small.ranks}? And on a clock of {large.ranks}?",
            f"On {small.ranks}, {small.tied_pairs} pairs are {small.furthest} apart both ways, so the rule "
            f"does not say which to hide (either would do). On {large.ranks}, {large.pairs_out_of_reach} "
            f"pairs are {large.furthest} apart even the short way, and no order says {large.furthest}.",
        ),
        (
            f"Four cards have {ORDERS_OF_FOUR} orders, but the hidden card could be any of "
            f"{deck - HAND + 1}. What else does the assistant choose?",
            f"Which of the {HAND} cards to hide. That makes {HAND} × {ORDERS_OF_FOUR} = {messages} possible "
            "rows from each hand.",
        ),
        (
            f"How many hands of five cards does a deck of {deck} have? How many rows of four?",
            f"{counting.hands_from(deck):,} hands and {counting.rows_from(deck):,} rows. So there are "
            f"{counting.rows_from(deck) / counting.hands_from(deck):g} rows for each hand, with room to "
            "spare.",
        ),
        (
            "Each hand needs a row of its own. How large can the deck be before the rows run out?",
            f"With n cards there are {messages} / (n - 4) rows for each hand, so n is at most {largest}. "
            "That deck really can be played, by Kleber's method.",
        ),
        (
            "Invent the trick for hands of four cards, with three suits. How many ranks can each suit have?",
            f"Two cards are left to lay, and they have {(four := Cheney(hand_size=4)).most_steps} orders. "
            f"So the clock has {four.ranks} ranks, and the deck {len(four.deck_in_use)} cards.",
        ),
    ]


def _draw_plan(paper: Paper) -> None:
    column = new_page(
        paper, f"The five-card trick: a lesson of {sum(minutes for minutes, *_ in PLAN)} minutes"
    )
    column.points = 12
    column.paragraph(
        "For pupils of about 11 and up. They find a secret code from examples, learn to use it, and "
        "explain why it "
        "never fails. On the way they meet the pigeonhole principle, counting round a clock, and orders."
    )
    column.numbered("What to prepare", PREPARE)
    start = 0
    for minutes, title, words in PLAN:
        column.y += 2
        column.heading(f"Minutes {start} to {(start := start + minutes)}: {title}")
        column.paragraph(words)
    paper.end_page()


def _draw_why_sheet(paper: Paper) -> None:
    column, questions = new_page(paper, "Why does it work?", is_for_pupils=True), _questions()
    column.points = 10.5
    for number, (question, _) in enumerate(questions, 1):
        if number == len(questions) // 2 + 1:
            column.heading("If you are quick")
        column.paragraph(question, f"{number}.")
        column.lines_to_write_on(2)
    paper.end_page()


def _draw_why_answers(paper: Paper) -> None:
    column = new_page(paper, "Why does it work? The answers")
    column.points = 10.5
    for number, (_, answer) in enumerate(_questions(), 1):
        column.paragraph(answer, f"{number}.")
    column.y += 3
    column.numbered("The usual slips", SLIPS)
    column.y += 3
    column.paragraph(
        "The Practise page of fifthcard stage has these questions to explore on a screen, under "
        '"Why it works".'
    )
    paper.end_page()


def pack_pdf(order: Order) -> bytes:
    """It is for Cheney's trick with five cards, by the convention in force."""
    method, seed = Cheney(order.setup.method.convention), order.seed
    paper, setup = Paper(order.paper, "The five-card trick: a teacher's pack"), Setup(method=method)
    _draw_plan(paper)
    draw_crack_sheet(paper, method, seed)
    draw_puzzle_sheet(paper, setup, seed)
    _draw_why_sheet(paper)
    draw_pocket_sheets(paper, setup)
    draw_crack_answers(paper, method, seed)
    draw_puzzle_answers(paper, setup, seed)
    _draw_why_answers(paper)
    return paper.pdf()
