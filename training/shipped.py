"""Reads the shipped 8-bit graphs back into a planner, so that training can go on from them."""

import json
from pathlib import Path

import numpy as np
import onnx
import torch
from numpy.typing import NDArray

from network import ANCHORS, VOCABULARY, Planner

Floats = NDArray[np.float32]
State = dict[str, Floats]


def read_graph(path: Path, prefix: str) -> State:
    graph = onnx.load(path).graph
    held = {each.name: onnx.numpy_helper.to_array(each) for each in graph.initializer}

    def real(name: str) -> Floats:
        zero, scale = (held[name.replace("_quantized", part)] for part in ("_zero_point", "_scale"))
        return np.asarray((held[name].astype(np.float32) - zero) * scale, dtype=np.float32)

    def gates(rows: Floats) -> Floats:
        """ONNX and torch list an LSTM's gates in different orders."""
        return np.concatenate([np.split(rows, 4)[at] for at in (0, 2, 3, 1)])

    state = {prefix + name: value for name, value in held.items()}
    for node in graph.node:
        module = prefix + ".".join(node.name.split("/")[1:-1])
        if node.op_type == "MatMulInteger":
            state[f"{module}.weight"] = real(node.input[1]).T
        elif node.op_type == "DynamicQuantizeLSTM":
            biases = np.split(held[node.input[3]][0], 2)
            for side, weight, bias in zip(("ih", "hh"), node.input[1:3], biases, strict=True):
                state[f"{module}.weight_{side}_l0"] = gates(real(weight)[0].T)
                state[f"{module}.bias_{side}_l0"] = gates(bias)
    if "pieces.weight_quantized" in held:
        state[f"{prefix}pieces.weight"] = real("pieces.weight_quantized")
    return state


def row_names(vocabulary: dict[str, list[str]]) -> dict[str, tuple[int, list[str]]]:
    """For each weight that the vocabulary indexes: the axis, and the name of each place along it."""
    relations = [f"{name} {way}" for way in ("forth", "back") for name in vocabulary["relations"]]
    # The last anchor says whether a node was chosen, in the places of the first two relations.
    anchors = [f"{anchor} {name}" for anchor in range(ANCHORS) for name in [*relations, "nothing"]]
    labels, features = vocabulary["labels"], vocabulary["features"]
    return {
        "encoder.new_features.weight": (0, features),
        "encoder.new_late_features.weight": (0, features),
        "encoder.relation_bias": (1, relations),
        "decoder.labels.weight": (0, labels),
        "decoder.decisions.weight": (0, vocabulary["decisions"]),
        "decoder.score_labels.weight": (0, labels),
        "decoder.score_labels.bias": (0, labels),
        "decoder.score_anchors.weight": (0, anchors),
        "decoder.score_anchors.bias": (0, anchors),
        "decoder.relation_bias": (0, anchors),
    }


def load_shipped(planner: Planner, folder: Path) -> None:
    """Labels, features and relations are matched by name. New ones start afresh."""
    shipped = read_graph(folder / "encoder.onnx", "encoder.") | read_graph(folder / "decoder.onnx", "")
    then = row_names(json.loads((folder / "manifest.json").read_text())["vocabulary"])
    now = row_names(VOCABULARY)
    state = planner.state_dict()
    for name, weight in state.items():
        old = torch.tensor(np.array(shipped[name]))
        if name not in now:
            weight.copy_(old)
            continue
        axis, rows = now[name]
        for at, row in enumerate(rows):
            if row in then[name][1]:
                weight.select(axis, at).copy_(old.select(axis, then[name][1].index(row)))
