"""The five things that must have been seen before a card is named. `prove.py` lists them."""
