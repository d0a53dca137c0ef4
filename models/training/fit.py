"""Trains one network, from its last checkpoint if there is one."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from tqdm import tqdm

from fifthcard.models.networks import SHIPPED
from training.examples import Example
from training.muon import Muon
from training.pretrained import MobileNet
from training.recipes import RECIPES, Recipe
from training.render.chance import Chance
from training.runs import Run
from training.warm_start import load_exported

STEPS_PER_CHECKPOINT = 500
WARM_UP_STEPS = 100
COOLING_SHARE = 0.5
REFINING_PACE = 0.25
"""A share of the usual learning rates."""
MEASURED_BATCHES = 8
POOLED_BATCHES = 30
"""One scene gives many alike examples; drawing from a pool spreads them over batches."""


def batches(run: Run, recipe: Recipe, chance: Chance) -> Iterator[tuple[Tensor, Tensor]]:
    pool: list[Example] = []
    for scene in recipe.scenes(run, chance):
        pool += recipe.examples(scene, chance)
        while len(pool) >= run.scaled(POOLED_BATCHES) * recipe.batch_size:
            batch = [pool.pop(chance.randrange(len(pool))) for _ in range(recipe.batch_size)]
            pictures, truths = zip(*batch, strict=True)
            yield torch.from_numpy(np.stack(pictures)), torch.from_numpy(np.stack(truths))


def backbones(network: nn.Module) -> list[MobileNet]:
    return [part for part in network.children() if isinstance(part, MobileNet)]


def _optimisers(network: nn.Module) -> list[torch.optim.Optimizer]:
    if backbones(network):
        # Muon's steps are so large that they would wipe out what was pretrained.
        return [torch.optim.AdamW(network.parameters(), lr=0.002, weight_decay=0.02, fused=True)]
    hidden = [
        layer.weight
        for layer in network.modules()
        if isinstance(layer, nn.Conv2d | nn.Linear) and layer.bias is None
    ]
    rest = [weight for weight in network.parameters() if all(weight is not other for other in hidden)]
    return [
        Muon(hidden, lr=0.008, weight_decay=0.025),
        torch.optim.AdamW(rest, lr=0.003, weight_decay=0.01, fused=True),
    ]


def _precision() -> torch.autocast:
    """Bfloat16 nearly halves the time where the processor has it, and is very slow where it has not."""
    return torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported())


def _averaged(network: nn.Module) -> AveragedModel:
    return AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.97), use_buffers=True)  # type: ignore[no-untyped-call]


def trained_network(run: Run, name: str) -> nn.Module:
    average = _averaged(RECIPES[name].network())
    average.load_state_dict(torch.load(run.checkpoint(name))["parts"][1])
    if run.refine:
        start = torch.load(run.starting_point(name))
        for key, weight in average.module.state_dict().items():
            if weight.is_floating_point():
                weight.lerp_(start[key], 1 - run.refine)
    return average.module.eval()


def _start_from_shipped(
    run: Run, name: str, network: nn.Module, supply: Iterator[tuple[Tensor, Tensor]]
) -> None:
    pictures = torch.cat([each for each, _ in islice(supply, run.scaled(MEASURED_BATCHES))])
    load_exported(network, SHIPPED / f"{name}.onnx", pictures)
    torch.save(network.state_dict(), run.starting_point(name))


def fit(run: Run, name: str) -> None:
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(run.seed)
    recipe, checkpoint = RECIPES[name], run.checkpoint(name)
    steps = run.shortened(recipe.steps)
    network = recipe.network().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    average, optimisers = _averaged(network), _optimisers(network)
    parts = [network, average, *optimisers]
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        done = saved["step"]
        for part, state in zip(parts, saved["parts"], strict=True):
            part.load_state_dict(state)
    if done >= steps:
        return

    supply = batches(run, recipe, Chance(f"{run.seed} {name} {done}"))
    if run.refine and not done:
        _start_from_shipped(run, name, network, supply)
    elif not done:
        for backbone in backbones(network):
            backbone.load_pretrained()
    totals: dict[str, float] = defaultdict(float)
    progress = tqdm(
        range(done + 1, steps + 1),
        name,
        total=steps,
        initial=done,
        position=list(RECIPES).index(name),
        mininterval=5,
    )
    for step in progress:
        pictures, truth = next(supply)
        with _precision():
            outputs = network(pictures)
        losses = recipe.losses(outputs.float(), truth)
        torch.stack(list(losses.values())).sum().backward()  # type: ignore[no-untyped-call]
        pace = min(step / WARM_UP_STEPS, 1, (1 - step / steps) / COOLING_SHARE + 0.01)
        pace *= REFINING_PACE if run.refine else 1
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * pace
            optimiser.step()
            optimiser.zero_grad()
        if step % 10 == 0 or step == steps:
            average.update_parameters(network)
        for label, loss in losses.items():
            totals[label] += loss.item() / STEPS_PER_CHECKPOINT
        if step % STEPS_PER_CHECKPOINT == 0 or step == steps:
            progress.set_postfix(totals)
            totals.clear()
            torch.save(
                {"step": step, "parts": [part.state_dict() for part in parts]},
                checkpoint.with_suffix(".part"),
            )
            checkpoint.with_suffix(".part").replace(checkpoint)
