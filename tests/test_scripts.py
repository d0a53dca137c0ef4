"""No check runs the scripts and benchmarks, and mypy sees only their import statements. These do the rest."""

import ast
import re

import pytest

import speed
from helpers import ROOT

SCRIPTS = [path for folder in ("scripts", "benchmarks") for path in sorted((ROOT / folder).glob("*.*"))]
IMPORT = re.compile(r"\b(?:from fifthcard[\w.]* import \w+(?:, \w+)*|import fifthcard[\w.]*)")


def texts_of(path):
    source = path.read_text("utf-8")
    if path.suffix != ".py":
        return [source]
    return [str(node.value) for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant)]


def test_what_a_script_tells_another_python_to_import_exists():
    statements = {found for path in SCRIPTS for text in texts_of(path) for found in IMPORT.findall(text)}
    assert "from fifthcard.app.cli import main" in statements
    for statement in statements:
        exec(statement, {})


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.name)
def test_no_script_names_a_module_in_a_string(path):
    assert not re.search(r"importlib\.util|import_module|__import__|runpy", path.read_text("utf-8"))
    assert not [text for text in texts_of(path) if re.match(r"(fifthcard|training)\.(?!cmd\b)\w", text)]


def test_the_stages_that_the_benchmark_times_exist():
    assert [name for name, module in speed.STAGES.items() if not hasattr(module, name)] == []
