"""The show in a browser: a page for the audience, one for the operator, and one for practice."""
