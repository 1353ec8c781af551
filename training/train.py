"""Trains on from the shipped weights. Seeded; it resumes from the last finished round."""

import argparse
import time
import zlib
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from batches import Example, Ints, arrays_of, batches_of, padded, read_examples
from network import FAR, ROOT, WIDTH, Planner
from shipped import load_shipped

BATCH = 24
RATES = {"pretrained": 1.8e-4, "new": 1e-3, "relation_bias": 1.2e-2}
SMOOTHING = 0.02
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
# Where the processor has no instructions for it, bfloat16 is far slower than float32.
IS_HALVED = torch.cuda.is_bf16_supported() if DEVICE == "cuda" else torch.cpu._is_avx512_bf16_supported()
# The part of each source that one round takes.
SHARES = {"spider": 1.0, "corpus": 0.2}
# An example is taken again with this chance, plus its last loss: time goes to what is not learnt yet.
REVISION = 0.15


def assess(
    planner: Planner, pairs: list[tuple[Example, Ints]], masking: np.random.Generator | None = None
) -> tuple[Tensor, int, list[float]]:
    """The loss of a batch, in how many examples every decision is right, and how far each was missed."""
    arrays = padded([arrays_of(*pair, masking) for pair in pairs])
    batch = {name: values.to(DEVICE) for name, values in arrays.items()}
    with torch.autocast(DEVICE, torch.bfloat16, enabled=IS_HALVED):
        inputs = (batch[name] for name in ("pieces", "positions", "owners", "features", "relations"))
        memory, relevance = planner.encoder(*inputs)
        steps = (batch[name] for name in ("padding", "previous", "decisions", "anchors"))
        scores, _ = planner.decoder(memory, *steps, torch.zeros(4, len(pairs), WIDTH))
    chosen, legal = batch["chosen"], batch["legal"]
    logs = scores.masked_fill(~legal, FAR).log_softmax(-1)
    missed = functional.nll_loss(logs.transpose(1, 2), chosen, ignore_index=-1, reduction="none").sum(1)
    spread = -((logs * legal).sum(-1) / legal.sum(-1).clamp(min=1)).sum()
    is_node = (batch["padding"] == 0).float()
    # A change of subject, or a lack, says nothing of which names matter.
    is_node = is_node * ((chosen >= 0).sum(1, keepdim=True) > 3)
    irrelevant = functional.binary_cross_entropy_with_logits(
        relevance.float(), batch["relevant"], is_node, reduction="sum"
    )
    right = ((logs.argmax(-1) == chosen) | (chosen < 0)).all(1).sum()
    return (missed.sum() + SMOOTHING * spread + 0.25 * irrelevant) / len(pairs), int(right), missed.tolist()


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
    misses: dict[int, float],
    number: int,
    args: argparse.Namespace,
) -> tuple[int, float]:
    planner.train()
    torch.manual_seed(args.seed + number)
    random = np.random.default_rng([args.seed, number])
    examples = [each for each in examples if random.random() < misses.get(each.key, 1) + REVISION]
    batches = batches_of(examples, BATCH, random, thin=True)
    right = 0
    for at, batch in enumerate(batches):
        for group in optimizer.param_groups:
            group["lr"] = group["peak"] * rate_at(number + at / len(batches), args.rounds, args.cooling)
        loss, hits, missed = assess(planner, batch, random)
        misses.update((example.key, miss) for (example, _), miss in zip(batch, missed, strict=True))
        optimizer.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(planner.parameters(), 5.0, foreach=True)
        optimizer.step()
        right += hits
    return len(examples), right / len(examples)


def examples_for(number: int, folder: Path, seed: int) -> list[Example]:
    """Each round takes the next slice of each file, so that files can be added to a run under way."""
    examples = []
    for path in sorted([*folder.glob("spider.jsonl"), *folder.glob("corpus-*.jsonl")]):
        lines = path.read_text().splitlines()
        places = np.random.default_rng([seed, zlib.crc32(path.name.encode())]).random(len(lines))
        share = SHARES[path.stem.split("-")[0]]
        examples += read_examples(lines[at] for at in np.flatnonzero((places - number * share) % 1 < share))
    return examples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds what prepare.ts wrote")
    parser.add_argument("--rounds", type=int, default=25, help="five go once through the corpus")
    parser.add_argument("--cooling", type=int, default=12, help="the last rounds, over which the rate falls")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=2)
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    torch.manual_seed(args.seed)

    planner = Planner()
    load_shipped(planner, ROOT / "public/planner")
    torch.set_default_device(DEVICE)
    optimizer = make_optimizer(planner.to(DEVICE))
    checkpoint, first = args.folder / "checkpoint.pt", 0
    misses: dict[int, float] = {}
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=DEVICE)
        planner.load_state_dict(saved["planner"])
        optimizer.load_state_dict(saved["optimizer"])
        first, misses = saved["rounds"], saved["misses"]

    held_out = read_examples((args.folder / "held-out.jsonl").read_text().splitlines()[::2])
    for number in range(first, args.rounds):
        began = time.time()
        examples = examples_for(number, args.folder, args.seed)
        taken, fitted = train_round(planner, optimizer, examples, misses, number, args)
        unfinished = checkpoint.with_suffix(".part")
        torch.save(
            {
                "planner": planner.state_dict(),
                "optimizer": optimizer.state_dict(),
                "rounds": number + 1,
                "misses": misses,
            },
            unfinished,
        )
        unfinished.replace(checkpoint)
        print(
            f"round {number + 1}: {taken} of {len(examples)} examples, fitted {fitted:.1%},",
            f"held-out Spider {validate(planner, held_out):.1%}, {time.time() - began:.0f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
