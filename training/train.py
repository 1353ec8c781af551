"""Trains the planner on prepared examples. Seeded; it resumes from the last finished round."""

import argparse
import time
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from batches import Example, Ints, arrays_of, batches_of, padded, read_examples
from network import FAR, PRETRAINED, WIDTH, Planner

BATCH = 24
RATES = {"pretrained": 2e-4, "new": 1e-3, "relation_bias": 1.5e-2}
SMOOTHING = 0.03


def assess(
    planner: Planner, pairs: list[tuple[Example, Ints]], masking: np.random.Generator | None = None
) -> tuple[Tensor, int]:
    """The loss of a batch, and in how many examples every decision is right."""
    batch = padded([arrays_of(*pair, masking) for pair in pairs])
    with torch.autocast("cpu", torch.bfloat16):
        inputs = (batch[name] for name in ("pieces", "positions", "owners", "features", "relations"))
        memory, relevance = planner.encoder(*inputs)
        steps = (batch[name] for name in ("padding", "previous", "decisions", "anchors"))
        scores, _ = planner.decoder(memory, *steps, torch.zeros(4, len(pairs), WIDTH))
    chosen, legal = batch["chosen"], batch["legal"]
    logs = scores.masked_fill(~legal, FAR).log_softmax(-1)
    missed = functional.nll_loss(logs.transpose(1, 2), chosen, ignore_index=-1, reduction="sum")
    spread = -((logs * legal).sum(-1) / legal.sum(-1).clamp(min=1)).sum()
    is_node = (batch["padding"] == 0).float()
    irrelevant = functional.binary_cross_entropy_with_logits(
        relevance.float(), batch["relevant"], is_node, reduction="sum"
    )
    right = ((logs.argmax(-1) == chosen) | (chosen < 0)).all(1).sum()
    return (missed + SMOOTHING * spread + 0.25 * irrelevant) / len(pairs), int(right)


def make_optimizer(planner: Planner) -> torch.optim.Optimizer:
    groups: dict[str, list[Tensor]] = {name: [] for name in RATES}
    for name, weight in planner.named_parameters():
        is_new = name.startswith("decoder") or ".new_" in name
        if weight.requires_grad:
            groups["relation_bias" if "relation_bias" in name else "new" if is_new else "pretrained"].append(
                weight
            )
    decays = {"pretrained": 0.02, "new": 0.05, "relation_bias": 0.0}
    settings = [
        {"params": weights, "peak": RATES[name], "weight_decay": decays[name]}
        for name, weights in groups.items()
    ]
    return torch.optim.AdamW(settings, betas=(0.9, 0.98), fused=True)


def rate_at(done: float, rounds: int, cooling: int) -> float:
    """Warm up, hold, then fall to nothing. While it holds, a run can be lengthened and resumed."""
    return min(done / 0.5 + 0.01, 1.0, (rounds - done) / cooling + 0.01)


def validate(planner: Planner, examples: list[Example]) -> float:
    planner.eval()
    with torch.no_grad():
        batches = batches_of(examples, BATCH, np.random.default_rng(0), thin=False)
        return sum(assess(planner, batch)[1] for batch in batches) / len(examples)


def train_round(
    planner: Planner,
    optimizer: torch.optim.Optimizer,
    examples: list[Example],
    number: int,
    args: argparse.Namespace,
) -> float:
    planner.train()
    torch.manual_seed(args.seed + number)
    random = np.random.default_rng([args.seed, number])
    batches = batches_of(examples, BATCH, random, thin=True)
    right = 0
    for at, batch in enumerate(batches):
        for group in optimizer.param_groups:
            group["lr"] = group["peak"] * rate_at(number + at / len(batches), args.rounds, args.cooling)
        loss, hits = assess(planner, batch, random)
        optimizer.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(planner.parameters(), 5.0, foreach=True)
        optimizer.step()
        right += hits
    return right / len(examples)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds spider.jsonl, generated.jsonl and held-out.jsonl")
    parser.add_argument(
        "--rounds", type=int, default=11, help="each is all of Spider and some generated examples"
    )
    parser.add_argument("--cooling", type=int, default=6, help="the last rounds, over which the rate falls")
    parser.add_argument("--generated", type=int, default=4500, help="generated examples in each round")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    torch.manual_seed(args.seed)

    planner = Planner()
    planner.encoder.load_pretrained(load_file(hf_hub_download(PRETRAINED, "model.safetensors")))
    optimizer = make_optimizer(planner)
    checkpoint, first = args.folder / "checkpoint.pt", 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        planner.load_state_dict(saved["planner"])
        optimizer.load_state_dict(saved["optimizer"])
        first = saved["rounds"]

    spider, generated, held_out = (
        read_examples(args.folder / f"{name}.jsonl") for name in ("spider", "generated", "held-out")
    )
    order = np.random.default_rng(args.seed).permutation(len(generated))
    for number in range(first, args.rounds):
        began = time.time()
        drawn = order.take(range(number * args.generated, (number + 1) * args.generated), mode="wrap")
        fitted = train_round(planner, optimizer, spider + [generated[at] for at in drawn], number, args)
        unfinished = checkpoint.with_suffix(".part")
        torch.save(
            {"planner": planner.state_dict(), "optimizer": optimizer.state_dict(), "rounds": number + 1},
            unfinished,
        )
        unfinished.replace(checkpoint)
        exact = validate(planner, held_out)
        print(
            f"round {number + 1}: fitted {fitted:.1%}, held out {exact:.1%}, {time.time() - began:.0f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
