"""Puts what a show does into sentences: the act's for the audience, and English for whoever runs it."""
