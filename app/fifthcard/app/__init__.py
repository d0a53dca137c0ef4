"""Tables into verdicts, the rounds of a show, and everything a user meets.

Only `fifthcard.app.api` is public.
"""
