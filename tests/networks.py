"""The shipped models, with some of their networks deceived."""

from dataclasses import replace

from fifthcard.models.networks import load_models


def models_with(**runs):
    models = load_models()
    return replace(models, **{name: replace(getattr(models, name), run=run) for name, run in runs.items()})
