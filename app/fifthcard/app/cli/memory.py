"""`memory`."""

import sys
from argparse import Namespace
from collections import Counter

from fifthcard.app.check.deal import in_words, name_in
from fifthcard.app.cli import NAMED, REFUSED, UNUSABLE
from fifthcard.app.store.deck import StoredMemory, deck_path
from fifthcard.protocol.cards import counted, sentence


def run(arguments: Namespace) -> int:
    typed = arguments.forget or []
    is_all = "all" in map(str.lower, typed)
    unwanted = {name_in(each) for each in typed if each.lower() != "all"}
    memory = StoredMemory()
    if memory.notice:  # it has been logged
        return UNUSABLE
    if unknown := unwanted - {each.name for each in memory.known}:
        print(f"Not remembered: {' '.join(sorted(unknown))}. Nothing was forgotten.", file=sys.stderr)
        return REFUSED
    memory.forget(lambda each: is_all or each.name in unwanted)
    if memory.notice:
        return UNUSABLE
    for words, pictures in Counter(map(in_words, memory.known)).items():
        print(f"{sentence(words)}: {counted(pictures, 'picture')}")
    where = f"They are kept in {deck_path()}." if memory.known else "No card is remembered."
    print(where, file=sys.stderr)
    return NAMED
