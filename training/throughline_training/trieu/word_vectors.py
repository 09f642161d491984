"""Frozen vectors for each word: BERT's last subword in its sentence, and context-free ones for the LSTM."""

from collections import defaultdict
from itertools import accumulate, groupby

import torch
from torch import Tensor
from transformers import AutoModel, AutoTokenizer

from ..article import Article

WINDOW, STRIDE = 510, 256  # 512 with the two marker pieces
BATCH_PIECES = 1500


class Bert:
    def __init__(self, name: str, bfloat16: bool) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.model = AutoModel.from_pretrained(name, dtype=torch.bfloat16 if bfloat16 else torch.float32).eval()

    @torch.no_grad()
    def vectors(self, article: Article, text: str) -> dict[str, Tensor]:
        wordings = [text[word.start : word.end] for word in article.words]
        split = self.tokenizer(wordings, add_special_tokens=False).input_ids
        by_word = [pieces or [self.tokenizer.unk_token_id] for pieces in split]
        pieces = torch.tensor([piece for word in by_word for piece in word])
        bounds = [0, *accumulate(map(len, by_word))]

        windows: list[range] = []
        for _, group in groupby(range(len(wordings)), lambda word: article.words[word].sentence):
            sentence = list(group)
            start, end = bounds[sentence[0]], bounds[sentence[-1] + 1]
            starts = range(start, max(start + 1, end - WINDOW + STRIDE), STRIDE)
            windows += [range(first, min(first + WINDOW, end)) for first in starts]

        table = self.model.get_input_embeddings().weight.float()
        static = torch.nn.functional.embedding_bag(pieces, table, torch.tensor(bounds[:-1]))
        return {
            "lstm": torch.nn.functional.layer_norm(static, static.shape[1:]).half(),
            "bert": self.in_context(pieces, windows)[torch.tensor(bounds[1:]) - 1].half(),
        }

    def in_context(self, pieces: Tensor, windows: list[range]) -> Tensor:
        """A piece that is in two windows takes its vector from the one where it is further from an edge."""
        batches: dict[int, list[list[int]]] = defaultdict(list)
        for window in windows:
            batches[-(-len(window) // 8)].append([window.start, window.stop])
        vectors = torch.zeros(len(pieces), self.model.config.hidden_size)
        context = torch.full((len(pieces),), -1)
        opening, closing = torch.tensor([[self.tokenizer.cls_token_id], [self.tokenizer.sep_token_id]])
        for eights, alike in batches.items():
            for batch in torch.tensor(alike).split(BATCH_PIECES // (8 * eights)):
                rows = [torch.cat([opening, pieces[start:end], closing]) for start, end in batch]
                padded = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)
                states = self.model(padded, attention_mask=padded != 0).last_hidden_state
                for (start, end), row in zip(batch.tolist(), states, strict=True):
                    place = torch.arange(start, end)
                    margin = torch.minimum(place - start, end - 1 - place)
                    better = margin > context[place]
                    vectors[place[better]] = row[1 : end - start + 1][better].float()
                    context[place[better]] = margin[better]
        return vectors
