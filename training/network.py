"""The built-in planner's network: MiniLM told of links and keys, and a decoder that scores options."""

import json
import math
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

ROOT = Path(__file__).resolve().parent.parent
VOCABULARY = json.loads((ROOT / "src/engine/planners/network/vocabulary.json").read_text())
LABELS = len(VOCABULARY["labels"])
FEATURES = len(VOCABULARY["features"])
RELATIONS = 2 * len(VOCABULARY["relations"])

# Where names start among the positions; src/engine/planners/network/encoding.ts has the same number.
NAME_POSITION = 100
# The decoder sees how each node relates to the first and the last schema node chosen and to the last word,
# and whether the node was chosen before. Relation RELATIONS stands for "nothing chosen yet".
ANCHORS = 4
ENCODER_WIDTH, ENCODER_HEADS, ENCODER_LAYERS = 384, 12, 6
WIDTH, HEADS = 256, 8
FAR = -1e4

# Attention starts out within each name and within the question, as in pretraining, and along the links.
STARTING_BIAS = {
    "word-table": -2.0,
    "word-column": -2.0,
    "columns": -4.0,
    "column-table": -4.0,
    "tables": -3.0,
    "two-steps": -3.0,
    "below-parent": -3.5,
    "below-grandparent": -4.0,
    "below-ancestor": -4.0,
    "same-table": -3.0,
    "child-of": -1.5,
    "names-column-of": -1.5,
    "in-range-of": -1.5,
    "value-in-table": -1.0,
    "word-stored": -2.5,
    "stored-siblings": -3.0,
    "stored-other": -5.0,
    "stored-in": -2.0,
    "word-earlier": -2.0,
    "earlier-other": -4.0,
    "earlier-parts": -3.0,
    "uses": -1.5,
}


def attend(query: Tensor, key: Tensor, value: Tensor, bias: Tensor, heads: int) -> Tensor:
    query, key, value = (
        part.reshape(part.shape[0], part.shape[1], heads, -1).transpose(1, 2) for part in (query, key, value)
    )
    scores = query @ key.transpose(2, 3) + bias
    return (scores.softmax(-1) @ value).transpose(1, 2).flatten(2)


class EncoderLayer(nn.Module):
    """A BERT layer whose attention takes a bias for each head and each two tokens."""

    def __init__(self) -> None:
        super().__init__()
        self.project = nn.Linear(ENCODER_WIDTH, 3 * ENCODER_WIDTH)
        self.merge = nn.Linear(ENCODER_WIDTH, ENCODER_WIDTH)
        self.first_norm = nn.LayerNorm(ENCODER_WIDTH, eps=1e-12)
        self.widen = nn.Linear(ENCODER_WIDTH, 4 * ENCODER_WIDTH)
        self.shrink = nn.Linear(4 * ENCODER_WIDTH, ENCODER_WIDTH)
        self.second_norm = nn.LayerNorm(ENCODER_WIDTH, eps=1e-12)

    def forward(self, tokens: Tensor, bias: Tensor) -> Tensor:
        query, key, value = self.project(tokens).chunk(3, -1)
        scale = 1 / math.sqrt(ENCODER_WIDTH / ENCODER_HEADS)
        tokens = self.first_norm(tokens + self.merge(attend(query * scale, key, value, bias, ENCODER_HEADS)))
        result: Tensor = self.second_norm(tokens + self.shrink(functional.gelu(self.widen(tokens))))
        return result


class Encoder(nn.Module):
    """Reads the question and the schema, and gives the decoder six vectors for each node."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces = nn.Embedding(30522, ENCODER_WIDTH).requires_grad_(False)
        self.positions = nn.Embedding(NAME_POSITION + 16, ENCODER_WIDTH)
        self.norm = nn.LayerNorm(ENCODER_WIDTH, eps=1e-12)
        self.layers = nn.ModuleList(EncoderLayer() for _ in range(ENCODER_LAYERS))
        self.new_features = nn.Embedding(FEATURES, ENCODER_WIDTH, padding_idx=0)
        self.new_late_features = nn.Embedding(FEATURES, WIDTH, padding_idx=0)
        self.new_narrow = nn.Linear(ENCODER_WIDTH, WIDTH)
        self.new_norm = nn.LayerNorm(WIDTH)
        self.new_views = nn.Linear(WIDTH, 5 * WIDTH)
        self.new_relevance = nn.Linear(WIDTH, 1)
        start = torch.tensor([STARTING_BIAS.get(name, 0.0) for name in VOCABULARY["relations"]] * 2)
        noise = 0.5 * torch.randn(ENCODER_LAYERS, RELATIONS, ENCODER_HEADS)
        self.relation_bias = nn.Parameter(start[None, :, None] + noise * (start != 0)[None, :, None])
        self.dropout = nn.Dropout(0.1)
        nn.init.normal_(self.new_features.weight[1:], std=0.004)
        nn.init.normal_(self.new_late_features.weight[1:], std=0.05)

    def forward(
        self, pieces: Tensor, positions: Tensor, owners: Tensor, features: Tensor, relations: Tensor
    ) -> tuple[Tensor, Tensor]:
        """`owners` gives the node of each piece, or -1 for padding."""
        count, nodes = features.shape[0], features.shape[1]
        owned = (owners[:, :, None] == torch.arange(nodes)).float()
        # [CLS] and [SEP] stand beside the first word: pretrained attention rests on them.
        marks = self.pieces(torch.tensor([101, 102])) + self.positions(torch.tensor([0, NAME_POSITION - 1]))
        tokens = self.pieces(pieces) + self.positions(positions) + owned @ self.new_features(features).sum(2)
        tokens = self.dropout(self.norm(torch.cat([marks.expand(count, -1, -1), tokens], 1)))

        places = owners.long().clamp(min=0)
        size = places.shape[1]
        pairs = relations.long().gather(1, places[:, :, None].expand(-1, -1, nodes))
        pairs = functional.pad(pairs.gather(2, places[:, None, :].expand(-1, size, -1)), (2, 0, 2, 0))
        padding = functional.pad((owners < 0).float() * FAR, (2, 0))[:, None, None, :]
        for layer, biases in zip(self.layers, self.relation_bias, strict=True):
            tokens = layer(tokens, functional.embedding(pairs, biases).permute(0, 3, 1, 2) + padding)

        pooled = (owned / owned.sum(1, keepdim=True).clamp(min=1)).transpose(1, 2) @ tokens[:, 2:]
        memory = self.new_norm(
            self.new_narrow(self.dropout(pooled)) + self.new_late_features(features).sum(2)
        )
        return torch.cat([memory, self.new_views(memory)], -1), self.new_relevance(memory)[..., 0]


class Decoder(nn.Module):
    """Scores every label and node for each decision, given the choices before it."""

    def __init__(self) -> None:
        super().__init__()
        self.labels = nn.Embedding(LABELS, WIDTH)
        self.decisions = nn.Embedding(len(VOCABULARY["decisions"]), WIDTH)
        self.first = nn.LSTM(WIDTH, WIDTH, batch_first=True)
        self.second = nn.LSTM(WIDTH, WIDTH, batch_first=True)
        self.queries = nn.ModuleList(nn.Linear(WIDTH, WIDTH) for _ in range(2))
        self.merges = nn.ModuleList(nn.Linear(WIDTH, WIDTH) for _ in range(2))
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in range(5))
        self.widen = nn.Linear(WIDTH, 2 * WIDTH)
        self.shrink = nn.Linear(2 * WIDTH, WIDTH)
        self.score_labels = nn.Linear(WIDTH, LABELS)
        self.point = nn.Linear(WIDTH, WIDTH)
        self.score_anchors = nn.Linear(WIDTH, ANCHORS * (RELATIONS + 1))
        self.relation_bias = nn.Parameter(torch.zeros(ANCHORS * (RELATIONS + 1), 2 * HEADS))
        self.dropout = nn.Dropout(0.15)

    def forward(
        self,
        memory: Tensor,
        padding: Tensor,
        previous: Tensor,
        decisions: Tensor,
        anchors: Tensor,
        state: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """`anchors` is [batch, steps, ANCHORS, nodes], and `state` [4, batch, WIDTH]."""
        nodes, *views, pointed = memory.chunk(6, -1)
        previous = previous.long()
        chosen = (previous[:, :, None] - LABELS == torch.arange(nodes.shape[1])).to(nodes.dtype) @ nodes
        label = self.labels(previous.clamp(max=LABELS - 1)) * (previous < LABELS)[..., None]
        steps = self.dropout(chosen + label + self.decisions(decisions))

        anchors = anchors.long() + (torch.arange(ANCHORS) * (RELATIONS + 1))[:, None]
        biases = functional.embedding(anchors, self.relation_bias).sum(2).permute(0, 3, 1, 2)
        biases = biases + padding[:, None, None, :]
        states = []
        for at, recurrent in enumerate((self.first, self.second)):
            with torch.autocast(steps.device.type, enabled=False):
                carried, kept = recurrent(steps.float(), (state[2 * at][None], state[2 * at + 1][None]))
            states += kept
            steps = self.norms[2 * at](steps + 2 * self.dropout(carried))
            query = self.queries[at](steps) / math.sqrt(WIDTH / HEADS)
            seen = attend(
                query, views[2 * at], views[2 * at + 1], biases[:, at * HEADS : (at + 1) * HEADS], HEADS
            )
            steps = self.norms[2 * at + 1](steps + 2 * self.dropout(self.merges[at](seen)))
        steps = self.norms[4](steps + self.dropout(self.shrink(functional.gelu(self.widen(steps)))))

        related = self.score_anchors(steps).gather(2, anchors.flatten(2)).reshape(anchors.shape).sum(2)
        pointers = self.point(steps) @ pointed.transpose(1, 2) / math.sqrt(WIDTH) * 2 + related / 2
        return torch.cat([self.score_labels(steps), pointers], -1).float(), torch.cat(states)


class Planner(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder = Encoder()
        self.decoder = Decoder()
