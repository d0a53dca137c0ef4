"""Text with all that has a meaning in TOML, or that an editor may change."""

ODD = [
    *"\"'“”„‘’\\\0\a\b\t\n\f\r\x1b\x7f\x85 \xa0\u202f\u2028\u2029\ufeff\u3000#=.~[]éß♠🂡",
    *("e\u0301", "\r\n", '"""', "'''", r"\n", r"\u0041", " = True", '\nact = "C:\\new"\n', "x = “y”"),
]


def odd_text(chance):
    return "".join(chance.choices([*ODD, "a", "B"], k=chance.randint(1, 6)))
