"""Writes a checkpoint as the two 8-bit ONNX graphs that the app loads."""

import argparse
import json
import tempfile
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from network import ANCHORS, ROOT, VOCABULARY, WIDTH, Decoder, Planner


class Step(nn.Module):
    """One decision for every hypothesis of a beam, all on the same question."""

    def __init__(self, decoder: Decoder) -> None:
        super().__init__()
        self.decoder = decoder

    def forward(
        self, memory: Tensor, previous: Tensor, decisions: Tensor, anchors: Tensor, state: Tensor
    ) -> tuple[Tensor, Tensor]:
        padding = torch.zeros_like(memory[:, :, 0])
        scores, state = self.decoder(memory, padding, previous, decisions, anchors, state.transpose(0, 1))
        return scores, state.transpose(0, 1)


def write_graph(
    module: nn.Module, inputs: dict[str, tuple[Tensor, list[int]]], outputs: list[str], path: Path
) -> None:
    """`inputs` gives an example of each, and its axes that vary."""
    with tempfile.TemporaryDirectory() as folder:
        whole = Path(folder, "whole.onnx")
        torch.onnx.export(
            module.eval(),
            tuple(example for example, _ in inputs.values()),
            whole,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={
                name: {axis: f"{name}{axis}" for axis in axes} for name, (_, axes) in inputs.items()
            },
            opset_version=17,
            dynamo=False,
        )
        # Small tables, such as the features', stay exact: only the word pieces are worth 8 bits.
        exact = [
            node.name
            for node in onnx.load(whole).graph.node
            if node.op_type == "Gather" and "pieces" not in node.input[0]
        ]
        quantize_dynamic(
            whole,
            path,
            op_types_to_quantize=["MatMul", "Gather", "LSTM"],
            per_channel=True,
            weight_type=QuantType.QInt8,
            nodes_to_exclude=exact,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--out", type=Path, default=ROOT / "public/planner")
    args = parser.parse_args()
    planner = Planner()
    planner.load_state_dict(torch.load(args.checkpoint, map_location="cpu")["planner"])

    def whole_numbers(*shape: int) -> Tensor:
        return torch.zeros(shape, dtype=torch.int32)

    tokens = {name: (whole_numbers(1, 9), [1]) for name in ("pieces", "positions", "owners")}
    nodes = {"features": (whole_numbers(1, 7, 14), [1, 2]), "relations": (whole_numbers(1, 7, 7), [1, 2])}
    write_graph(planner.encoder, tokens | nodes, ["memory", "relevance"], args.out / "encoder.onnx")
    steps = {
        "memory": (torch.zeros(1, 7, 6 * WIDTH), [1]),
        "previous": (whole_numbers(3, 1), [0]),
        "decisions": (whole_numbers(3, 1), [0]),
        "anchors": (whole_numbers(3, 1, ANCHORS, 7), [0, 3]),
        "state": (torch.zeros(3, 4, WIDTH), [0]),
    }
    write_graph(Step(planner.decoder), steps, ["scores", "next"], args.out / "decoder.onnx")

    # A test compares this with the vocabulary in the source, whose order the weights depend on.
    (args.out / "manifest.json").write_text(json.dumps({"format": 2, "vocabulary": VOCABULARY}) + "\n")


if __name__ == "__main__":
    main()
