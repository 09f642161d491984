"""python peers.py bert|fcoref TEXT_FILE...: prints the seconds for each text, and the peak memory, as JSON.

Both have random weights, which cost what trained ones do. Neither is charged for tokenising or for making clusters.
"""

import json
import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import AutoTokenizer, BertConfig, BertModel

WINDOW = 512
Peer = Callable[[Tensor], object]


def bert() -> Peer:
    """The encoder alone of Trieu et al. 2019: BERT-base over windows of 512 with stride 256."""
    model = BertModel(BertConfig(vocab_size=28_996)).eval()
    stride = WINDOW // 2
    return lambda pieces: [
        model(pieces[None, start : start + WINDOW]) for start in range(0, max(1, len(pieces) - stride), stride)
    ]


def fcoref() -> Peer:
    """The architecture of F-Coref (Otmazgin et al. 2022): six layers, and bilinear scores over the whole text."""
    model = BertModel(BertConfig(vocab_size=50_265, num_hidden_layers=6)).eval()
    roles = [nn.Sequential(nn.Linear(768, 1024), nn.GELU(), nn.LayerNorm(1024)) for _ in range(4)]
    span, *pairings = (nn.Linear(1024, 1024) for _ in range(5))

    def run(pieces: Tensor) -> Tensor:
        hidden = torch.cat([model(segment[None]).last_hidden_state[0] for segment in pieces.split(WINDOW)])
        opens, closes, starts, ends = (role(hidden) for role in roles)
        allowed = torch.ones(len(pieces), len(pieces)).triu().tril(29)
        kept = (span(opens) @ closes.T + (allowed - 1) * 1e4).flatten().topk(len(pieces) // 4).indices
        sides = starts[kept // len(pieces)], ends[kept % len(pieces)]
        pairs = [(a, b) for a in sides for b in sides]
        return torch.stack([pairing(a) @ b.T for pairing, (a, b) in zip(pairings, pairs, strict=True)]).sum(0)

    return run


@torch.no_grad()
def main() -> None:
    name, *files = sys.argv[1:]
    build, vocabulary = {"bert": (bert, "google-bert/bert-base-cased"), "fcoref": (fcoref, "FacebookAI/roberta-base")}[
        name
    ]
    peer, tokenizer = build(), AutoTokenizer.from_pretrained(vocabulary)
    seconds = []
    for file in files:
        pieces = torch.tensor(tokenizer(Path(file).read_text("utf-8"), verbose=False).input_ids)
        started = time.perf_counter()
        peer(pieces)
        seconds.append(time.perf_counter() - started)
    print(json.dumps({"seconds": seconds, "megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024}))


if __name__ == "__main__":
    main()
