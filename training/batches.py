"""Reads prepared examples, thins their schemas at random, and pads them into batches."""

import base64
import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray

from network import ANCHORS, FAR, LABELS, NAME_POSITION, RELATIONS, VOCABULARY

Ints = NDArray[np.int64]
Arrays = dict[str, NDArray[np.generic]]
FEATURE = {name: at for at, name in enumerate(VOCABULARY["features"])}
STRONG = [FEATURE[name] for name in ("table-exact", "column-exact", "value-sure")]
WEAK = [FEATURE[f"{kind}-{match}"] for kind in ("table", "column") for match in ("partial", "synonym")]
MASK, MASKED = 103, 0.08
MOST_VALUES = 22


@dataclass
class Example:
    key: int
    words: int
    pieces: list[list[int]]
    owners: Ints
    features: NDArray[np.uint8]
    relations: NDArray[np.uint8]
    decisions: Ints
    chosen: Ints
    legal: NDArray[np.bool_]


def read_examples(lines: Iterable[str]) -> list[Example]:
    examples = []
    for line in lines:
        record = json.loads(line)
        size = len(record["pieces"])
        decisions, chosen, options = zip(*record["steps"], strict=True)
        legal = np.zeros((len(options), LABELS + size), dtype=np.bool_)
        for step, allowed in enumerate(options):
            legal[step, allowed] = True
        features, relations = (
            np.frombuffer(base64.b64decode(record[name]), dtype=np.uint8).reshape(size, -1)
            for name in ("features", "relations")
        )
        examples.append(
            Example(
                zlib.crc32(line.encode()),
                record["words"],
                record["pieces"],
                np.array(record["owners"]),
                features,
                relations,
                np.array(decisions),
                np.array(chosen),
                legal,
            )
        )
    return examples


def kept_nodes(example: Example, budget: int, random: np.random.Generator) -> Ints:
    """The words, the last query, what the label needs, and `budget` pieces of the most misleading names.

    Reading names is most of the cost of a step, and most names teach nothing.
    """

    def having(*features: int) -> NDArray[np.bool_]:
        return np.asarray(np.isin(example.features, features).any(1))

    owners = example.owners
    is_stored = having(FEATURE["stored"])
    needed = example.chosen[example.chosen >= LABELS] - LABELS
    keep = having(FEATURE["word"], FEATURE["earlier"], FEATURE["used-before"])
    keep[needed] = True
    for _ in range(2):
        keep[owners[keep]] = True
    appeal = (
        random.random(len(keep))
        + 1.2 * having(*STRONG)
        + 0.5 * having(*WEAK)
        + 0.45 * keep[owners]
        + 0.3 * having(FEATURE["table"], FEATURE["naming"])
    )
    # A column's values are read all together or not at all: those that are needed, and some others.
    valued = np.where(keep, 0.3, 0.15) * budget / 20 > random.random(len(keep))
    valued[owners[is_stored & keep]] = True
    spent = 0
    for node in np.argsort(-appeal):
        if spent >= budget:
            break
        for added in () if is_stored[node] else (owners[node], node):
            spent += 0 if keep[added] else len(example.pieces[added])
            keep[added] = True
    keep |= is_stored & keep[owners] & valued[owners]
    wanted = np.isin(owners, owners[needed[is_stored[needed]]])
    for owner in random.permutation(np.unique(owners[is_stored & keep & ~wanted])):
        if (is_stored & keep).sum() > MOST_VALUES:
            keep[is_stored & (owners == owner)] = False
    return np.flatnonzero(keep)


def anchors_of(chosen: Ints, relations: NDArray[np.uint8], words: int) -> Ints:
    """As src/engine/planners/network/search.ts makes them, step by step."""
    anchors = np.full((len(chosen), ANCHORS, len(relations)), RELATIONS)
    anchors[:, 3] = 0
    is_first = True
    for step, node in enumerate(chosen - LABELS):
        if node < 0:
            continue
        anchors[step + 1 :, 3, node] = 1
        anchors[step + 1 :, 2 if node < words else 1] = relations[node]
        if node >= words and is_first:
            anchors[step + 1 :, 0] = relations[node]
            is_first = False
    return anchors


def arrays_of(example: Example, kept: Ints, masking: np.random.Generator | None) -> Arrays:
    choices = np.concatenate([np.arange(LABELS), kept + LABELS])
    chosen = np.searchsorted(choices, example.chosen)
    relations = example.relations[np.ix_(kept, kept)]
    pieces = [example.pieces[node] for node in kept]
    if masking:
        # With some linked words and names hidden, the network learns to follow links, not to memorise names.
        is_hidden = np.isin(example.features[kept], STRONG).any(1) & (masking.random(len(kept)) < MASKED)
        pieces = [[MASK] if hidden else own for own, hidden in zip(pieces, is_hidden, strict=True)]
    asked = sum(map(len, pieces[: example.words]))
    positions = [min(at + 1, NAME_POSITION - 1) for at in range(asked)]
    positions += [NAME_POSITION + at for name in pieces[example.words :] for at in range(len(name))]
    return {
        "pieces": np.concatenate(pieces),
        "positions": np.array(positions),
        "owners": np.repeat(np.arange(len(kept)), [len(own) for own in pieces]),
        "features": example.features[kept].astype(np.int64),
        "relations": relations,
        "padding": np.zeros(len(kept), dtype=np.float32),
        "relevant": np.isin(np.arange(len(kept)) + LABELS, chosen).astype(np.float32),
        "previous": np.concatenate([[0], chosen[:-1]]),
        "decisions": example.decisions,
        "anchors": anchors_of(chosen, relations, example.words),
        "legal": example.legal[:, choices],
        "chosen": chosen,
    }


def padded(items: list[Arrays]) -> dict[str, torch.Tensor]:
    fills = {"owners": -1, "padding": FAR, "chosen": -1}
    batch = {}
    for name, first in items[0].items():
        shape = np.max([item[name].shape for item in items], axis=0)
        stacked = np.full((len(items), *shape), fills.get(name, 0), dtype=first.dtype)
        for row, item in zip(stacked, items, strict=True):
            row[tuple(map(slice, item[name].shape))] = item[name]
        batch[name] = torch.from_numpy(stacked)
    return batch


def batches_of(
    examples: list[Example], size: int, random: np.random.Generator, thin: bool
) -> list[list[tuple[Example, Ints]]]:
    """Batches of about equal lengths, in random order. A few examples keep a schema of full size."""
    budgets = random.choice([10, 18, 28, 45, 100], len(examples), p=[0.24, 0.3, 0.26, 0.14, 0.06])
    pairs = [
        (example, kept_nodes(example, budget if thin else 45, random))
        for example, budget in zip(examples, budgets, strict=True)
    ]
    pairs.sort(key=lambda pair: sum(len(pair[0].pieces[node]) for node in pair[1]) + 4 * random.random())
    batches = [pairs[at : at + size] for at in range(0, len(pairs), size)]
    return [batches[at] for at in random.permutation(len(batches))]
