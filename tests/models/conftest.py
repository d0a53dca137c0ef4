from importlib.util import find_spec

# These need torch, which the tests' usual environment lacks. `.ci/run` runs them in one that has it.
collect_ignore = [] if find_spec("torch") else ["test_training.py"]
