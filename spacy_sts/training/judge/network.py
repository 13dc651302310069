"""DeBERTa-v3 in torch, written for short pairs (He, Gao and Chen 2021).

It computes what the `transformers` model computes, with two savings: only the relative positions
that a batch can use are projected, and the last layer updates the first token alone.
"""

import math
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional


class Layer(nn.Module):
    """Disentangled attention and a feed-forward block, which share a pretrained layer's weights."""

    def __init__(self, pretrained: Any) -> None:
        super().__init__()
        attention, output = pretrained.attention.self, pretrained.attention.output
        self.head_width = attention.attention_head_size
        self.query, self.key = attention.query_proj, attention.key_proj
        self.value, self.mix = attention.value_proj, output.dense
        self.expand, self.contract = pretrained.intermediate.dense, pretrained.output.dense
        self.attention_norm, self.output_norm = output.LayerNorm, pretrained.output.LayerNorm

    @property
    def scale(self) -> float:
        """What the sum of the three kinds of attention score is multiplied by."""
        return 1 / math.sqrt(3 * self.head_width)

    def heads(self, states: Tensor) -> Tensor:
        """(..., rows, width) to (..., heads, rows, head width)."""
        return states.unflatten(-1, (-1, self.head_width)).transpose(-2, -3)

    def forward(self, states: Tensor, positions: Tensor, padding: Tensor, kept: int) -> Tensor:
        """Return the new states of the first `kept` tokens.

        score[i, j] = q[i] k[j] + q[i] K(i - j) + k[j] Q(i - j)

        states: (pairs, tokens, width).
        positions: (2 tokens - 1, width), for the distances from 1 - tokens to tokens - 1.
        padding: (pairs, tokens), true where there is no token.
        """
        count, tokens = padding.shape
        query = self.heads(self.query(states[:, :kept]))
        key, value = self.heads(self.key(states)), self.heads(self.value(states))
        places = torch.arange(tokens)
        distances = (places[:kept, None] - places + tokens - 1).expand(count, key.shape[1], -1, -1)
        to_position = torch.einsum("bhid,hpd->bhip", query, self.heads(self.key(positions)))
        from_position = torch.einsum("bhjd,hpd->bhjp", key, self.heads(self.query(positions)))
        scores = query @ key.mT + to_position.gather(-1, distances)
        scores = scores + from_position.gather(-1, distances.mT).mT
        weights = (scores * self.scale).masked_fill(padding[:, None, None], -1e9).softmax(-1)
        attended = (weights @ value).transpose(1, 2).flatten(2)
        states = self.attention_norm(states[:, :kept] + self.mix(attended))
        return self.output_norm(states + self.contract(functional.gelu(self.expand(states))))


class Network(nn.Module):
    """A pretrained `DebertaV2ForSequenceClassification`, which also reads a mark on each token.

    The marks' vectors start at zero, and are added to the input of the lowest layer that learns.
    """

    def __init__(self, pretrained: Any, max_tokens: int) -> None:
        super().__init__()
        embeddings, encoder = pretrained.deberta.embeddings, pretrained.deberta.encoder
        self.max_tokens, self.marked_layer = max_tokens, 0
        self.layers = nn.ModuleList(map(Layer, encoder.layer))
        self.pooler, self.output = pretrained.pooler.dense, pretrained.classifier
        self.marks = nn.Parameter(torch.zeros(4, self.pooler.in_features))
        with torch.no_grad():
            self.pieces = embeddings.LayerNorm(embeddings.word_embeddings.weight)
            buckets = encoder.get_rel_pos(torch.empty(1, max_tokens, 1))[0]
            by_distance = torch.cat([buckets[0].flip(0), buckets[1:, 0]])
            self.positions = encoder.get_rel_embedding()[by_distance + encoder.position_buckets]

    def freeze(self, layers: int) -> None:
        """Keep this many of the lowest layers as they are."""
        self.marked_layer = layers
        self.layers[:layers].requires_grad_(False)

    def restore(self, state: dict[str, Tensor]) -> None:
        """Load the state of a network like this one, which may have been pruned."""
        for depth, layer in enumerate(self.layers):
            units, width = state[f"layers.{depth}.expand.weight"].shape
            layer.expand, layer.contract = nn.Linear(width, units), nn.Linear(units, width)
        self.load_state_dict(state)

    def forward(self, ids: Tensor, marks: Tensor) -> Tensor:
        """Return (pairs, outputs) logits. ids, marks: (pairs, tokens), with id 0 as padding."""
        tokens = ids.shape[1]
        positions = self.positions[self.max_tokens - tokens : self.max_tokens + tokens - 1]
        states, padding = self.pieces[ids], ids == 0
        for depth, layer in enumerate(self.layers):
            if depth == self.marked_layer:
                states = states + functional.embedding(marks, self.marks)
            states = layer(states, positions, padding, 1 if layer is self.layers[-1] else tokens)
        return self.output(functional.gelu(self.pooler(states[:, 0])))
