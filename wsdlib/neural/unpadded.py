"""A BERT-like model's layers, run on texts laid end to end.

The model's own `forward` pads every text to the longest, and works out the top layer for
pieces that nobody asked about. Only attention needs to know where a text ends.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np
import torch
from torch.nn.functional import pad, scaled_dot_product_attention

# oneDNN keeps code for each shape that it meets, which over a long text takes gigabytes.
ROWS_IN_STEPS_OF = 32


@torch.inference_mode()
def states(
    model: Any, texts: Sequence[list[int]], wanted: np.ndarray, layers: Sequence[int]
) -> np.ndarray:
    """The vectors of the `wanted` pieces, shape (layers, wanted, dimensions)."""
    groups = [list(group) for _, group in groupby(texts, key=len)]
    ids = [torch.tensor(group, device=model.device) for group in groups]
    hidden = torch.cat([model.embeddings(input_ids=each).flatten(0, 1) for each in ids])
    rows = torch.tensor(wanted, device=model.device)
    found = [hidden[rows]]
    for depth, layer in enumerate(model.encoder.layer, 1):
        is_top = depth == len(model.encoder.layer)
        mixed = _attend(layer.attention.self, hidden, [each.shape for each in ids])
        if is_top:
            mixed, hidden = mixed[rows], hidden[rows]
        hidden = _add_and_norm(layer.attention.output, mixed, hidden)
        wide = _linear(layer.intermediate.dense, hidden)
        wide = layer.intermediate.intermediate_act_fn(wide)
        hidden = _add_and_norm(layer.output, wide, hidden)
        found.append(hidden if is_top else hidden[rows])
    return torch.stack([found[layer] for layer in layers]).cpu().numpy()


def _linear(layer: torch.nn.Linear, rows: torch.Tensor) -> torch.Tensor:
    """By oneDNN where torch has it: on AMD's processors the default takes twice as long."""
    if not (rows.is_cpu and torch.backends.mkldnn.is_available()):
        return layer(rows)
    padded = pad(rows, (0, 0, 0, -len(rows) % ROWS_IN_STEPS_OF))
    return layer(padded.to_mkldnn()).to_dense()[: len(rows)]


def _add_and_norm(block: Any, rows: torch.Tensor, before: torch.Tensor) -> torch.Tensor:
    return block.LayerNorm(_linear(block.dense, rows).add_(before))


def _attend(attention: Any, hidden: torch.Tensor, shapes: list[Any]) -> torch.Tensor:
    """Within each text. `shapes` gives the number and length of texts, group by group."""
    sizes = [count * length for count, length in shapes]
    maps = attention.query, attention.key, attention.value
    mixed = []
    mapped = (_linear(each, hidden).split(sizes) for each in maps)
    for shape, *parts in zip(shapes, *mapped):
        by_head = (
            part.view(*shape, attention.num_attention_heads, -1).transpose(1, 2)
            for part in parts
        )
        together = scaled_dot_product_attention(*by_head).transpose(1, 2)
        mixed.append(together.reshape(-1, hidden.shape[1]))
    return torch.cat(mixed)
