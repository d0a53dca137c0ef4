"""The pages that only the teacher's pack has: the plan of a lesson, and questions on why the trick works."""

from fifthcard.app.printing.page import Order, new_page
from fifthcard.app.printing.paper import Paper

PREPARE = (
    "Learn the assistant's part. Run fifthcard stage, choose Practise, and then Lesson. It takes about half "
    "an hour.",
    "Set up the camera and try one round, or teach a colleague the magician's part.",
    "Print pages 2, 3 and 4 for each pair, on separate sheets, since page 3 gives away the answer to page "
    "2. Print page 5 once for every four pupils, and cut it up. Keep pages 6 to 8.",
    "Bring a deck of cards for every three pupils, and take the jokers out.",
)
PLAN = {
    "Minutes 0 to 5: Perform it": (
        "A pupil picks five cards. You hide one and lay four, and the computer or a second adult names it. "
        "Do it twice. Ask what the magician could see, and rule out secret signals: only the cards and "
        "their order are left."
    ),
    "Minutes 5 to 17: Crack the code": (
        "Give out page 2, to pairs. Ask for the suit first. Give the hints on page 6 one at a time, and "
        "only to those who are stuck. Few will find the whole rule, and that is as it should be."
    ),
    "Minutes 17 to 23: Put the rule together": (
        "Collect what they found. Draw the clock of ranks on the board, and list the six orders of three "
        "cards. Read one row together, and then lay one hand together."
    ),
    "Minutes 23 to 35: Can you do it?": (
        "Give out page 3. After two puzzles of each kind, pupils work in threes with real cards: one "
        "picks, one lays and one names. Then they change parts."
    ),
    "Minutes 35 to 43: Why does it work?": (
        "Give out page 4, and do the first three questions. Introduce the pigeonhole principle once they "
        "have said it in their own words."
    ),
    "Minutes 43 to 45: Take it home": (
        "Give out the pocket sheets from page 5. Leave them with a question: how large could the deck be?"
    ),
}
QUESTIONS = {
    "List all the ways to share 5 cards among 4 suits, such as 3 + 2. What do they all have?": (
        "There are 6: 2 + 1 + 1 + 1; 2 + 2 + 1; 3 + 1 + 1; 3 + 2; 4 + 1; 5. Each has a suit with at least 2 "
        "cards. This is the pigeonhole principle: with more pigeons than holes, some hole gets two."
    ),
    "Two ranks are on a clock of 13. Why is one way round always shorter? What is the most steps that it can "
    "take?": "The two ways add up to 13, which is odd, so they cannot be equal. The shorter is at most 6.",
    "In how many orders can you lay three cards? Why is that just enough?": (
        "3 × 2 × 1 = 6, which is one order for each number of steps."
    ),
    "What would go wrong on a clock of 12? And on a clock of 15?": (
        "On 12, 6 pairs are 6 apart both ways, so the rule does not say which to hide (either would do). On "
        "15, 15 pairs are 7 apart even the short way, and no order says 7."
    ),
    "Four cards have 24 orders, but the hidden card could be any of 48. What else does the assistant "
    "choose?": "Which of the 5 cards to hide. That makes 5 × 24 = 120 possible rows from each hand.",
    "How many hands of five cards does a deck of 52 have? How many rows of four?": (
        "2,598,960 hands and 6,497,400 rows. So there are 2.5 rows for each hand, with room to spare."
    ),
    "Each hand needs a row of its own. How large can the deck be before the rows run out?": (
        "With n cards there are 120 / (n - 4) rows for each hand, so n is at most 124. That deck really can "
        "be played, by Kleber's method."
    ),
    "Invent the trick for hands of four cards, with three suits. How many ranks can each suit have?": (
        "Two cards are left to lay, and they have 2 orders. So the clock has 5 ranks, and the deck 15 cards."
    ),
}
"""Each with its answer."""
SLIPS = (
    "Counting the starting card as step one. Step one is the next rank.",
    "Always hiding the same card of the pair, the higher or the lower. Hide the one that is reached the "
    "short way.",
    "Stopping at the end of the ranks. On the clock, the king and the ace are neighbours.",
    "Reading the row from the wrong end, when two pupils face each other. Agree on the first card.",
    "Forgetting that the suits decide between two cards of equal rank.",
)


def draw_plan(paper: Paper, order: Order) -> None:
    column = new_page(paper, f"{order.title}: a lesson of 45 minutes")
    column.points = 12
    column.paragraph(
        "For pupils of about 11 and up. They find a secret code from examples, learn to use it, and explain "
        "why it never fails. On the way they meet the pigeonhole principle, counting round a clock, and "
        "orders."
    )
    column.numbered("What to prepare", PREPARE)
    for heading, words in PLAN.items():
        column.y += 2
        column.heading(heading)
        column.paragraph(words)


def draw_questions(paper: Paper, _: Order) -> None:
    column = new_page(paper, "Why does it work?", is_for_pupils=True)
    column.points = 10.5
    for number, question in enumerate(QUESTIONS, 1):
        if number == len(QUESTIONS) // 2 + 1:
            column.heading("If you are quick")
        column.paragraph(question, f"{number}.")
        column.lines_to_write_on()


def draw_answers(paper: Paper, _: Order) -> None:
    column = new_page(paper, "Why does it work? The answers")
    column.points = 10.5
    for number, answer in enumerate(QUESTIONS.values(), 1):
        column.paragraph(answer, f"{number}.")
    column.y += 3
    column.numbered("The usual slips", SLIPS)
    column.y += 3
    column.paragraph(
        "The Practise page of fifthcard stage has these questions to explore on a screen, under "
        '"Why it works".'
    )
