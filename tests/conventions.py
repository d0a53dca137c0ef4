from fifthcard.protocol import Convention
from fifthcard.protocol.convention import CHOICES, WORDS


def random_convention(chance):
    choices = {option: chance.choice(values) for option, values in CHOICES.items()}
    return Convention(suits="".join(chance.sample("CDHS", 4)), table=chance.sample(WORDS, 6), **choices)
