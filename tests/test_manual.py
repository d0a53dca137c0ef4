"""The manual's commands can be pasted, and its links lead somewhere. Its Python examples are doctests."""

import re

import pytest

from helpers import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(page):
    return page.read_text(encoding="utf-8")


@each_page
def test_a_block_of_commands_has_nothing_that_its_shells_would_misread(page):
    """zsh takes a comment for arguments and brackets for a pattern. PowerShell 5.1 has no &&."""
    misread = {"sh": r"#|\[", "powershell": r"&&|\\\n"}
    for shell, block in re.findall(r"```(sh|powershell)\n(.*?)```", text_of(page), re.DOTALL):
        assert not re.search(misread[shell], block), block


@each_page
def test_every_link_has_its_page_and_heading(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        headings = re.findall(r"(?m)^#+ (.*)", text_of(target)) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], file


@each_page
def test_every_source_file_that_is_named_is_there(page):
    named = set(re.findall(r"`([\w/]+\.py)`", text_of(page)))
    elsewhere = {"score.py", "stall/play.py", "fifthcard/__init__.py"}
    folders = ("app", "benchmarks", "models", "protocol", "scripts", "tests", "vision")
    files = [
        path.as_posix().replace("/fifthcard/", "/")
        for each in folders
        for path in (ROOT / each).rglob("*.py")
    ]
    assert [name for name in named - elsewhere if not any(file.endswith(f"/{name}") for file in files)] == []
