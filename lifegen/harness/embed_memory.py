"""A vector index of the items, on sentence-transformers models that run in this process."""

import threading
from functools import cache
from importlib import import_module
from typing import Any

from lifegen.harness.memories import Index
from lifegen.harness.models import error_text
from lifegen.schema.errors import ConfigError
from lifegen.schema.extras import needs_extra
from lifegen.schema.rows import Item

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_PIECE_TOKENS = 64  # These models read only the start of a long text, and blur a fact that is told in passing.
_OVERLAP_TOKENS = 8
_RERANKED = 20
_VECTORS_KEPT = 100_000
# The stories of a run share the models, whose tokenizers are not safe in threads.
_LOCK = threading.RLock()
_vectors: dict[tuple[str, str], Any] = {}


@cache
def loaded(kind: str, name: str) -> Any:
    """`kind` is a class of sentence-transformers, and `name` a model on Hugging Face or its folder."""
    with needs_extra("embed", "the memory 'embed'"):
        make = getattr(import_module("sentence_transformers"), kind)
    # The E5 models were trained with these prefixes, and their files do not say so.
    is_e5 = "e5" in name.lower().rpartition("/")[2].split("-") and kind == "SentenceTransformer"
    try:
        return make(name, **({"prompts": {"query": "query: ", "document": "passage: "}} if is_e5 else {}))
    except (OSError, ValueError) as error:
        raise ConfigError(f"cannot load the model {name!r}: {error_text(error)}") from error


class Embedded(Index):
    """Ranks each item by its piece that is nearest to the question. A `reranker` then reorders the best 20."""

    def __init__(self, model: str = MODEL, reranker: str | None = None, top: int = 5) -> None:
        super().__init__(top)
        with _LOCK:
            self._name, self._model = model, loaded("SentenceTransformer", model)
            self._reranker = loaded("CrossEncoder", reranker) if reranker else None
        self._pieces: list[tuple[int, str]] = []
        self._rows: list[Any] = []

    def add(self, item: Item) -> None:
        text = "\n".join(turn.text for turn in item.turns)
        with _LOCK:
            spans = self._model.tokenizer(text, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
        tokens = spans["offset_mapping"]
        for start in range(0, max(len(tokens) - _OVERLAP_TOKENS, bool(tokens)), _PIECE_TOKENS - _OVERLAP_TOKENS):
            piece = tokens[start : start + _PIECE_TOKENS]
            self._pieces.append((len(self.items), text[piece[0][0] : piece[-1][1]]))
        super().add(item)

    def ranked(self, question: str) -> list[int]:
        if not self._pieces:
            return []
        with _LOCK:
            self._embed_new_pieces()
            query = self._model.encode_query([question], convert_to_tensor=True, show_progress_bar=False)
            # Autocast leaves doubles alone, and would round E5's close scores into ties.
            nearness = self._model.similarity(query.double(), import_module("torch").stack(self._rows).double())[0]
            best: dict[int, str] = {}
            for place in nearness.argsort(descending=True, stable=True).tolist():
                best.setdefault(*self._pieces[place])
            order = list(best)
            if self._reranker is not None:
                found = self._reranker.rank(question, [best[at] for at in order[:_RERANKED]], show_progress_bar=False)
                order[:_RERANKED] = [order[each["corpus_id"]] for each in found]
        return order

    def _embed_new_pieces(self) -> None:
        """In one batch, and only those not seen before: twins share most items, and so do repeats."""
        if len(_vectors) > _VECTORS_KEPT:
            _vectors.clear()
        keys = [(self._name, text) for _, text in self._pieces[len(self._rows) :]]
        if new := [key for key in dict.fromkeys(keys) if key not in _vectors]:
            made = self._model.encode_document(
                [text for _, text in new], convert_to_tensor=True, show_progress_bar=False
            )
            _vectors.update(zip(new, made, strict=True))
        self._rows += (_vectors[key] for key in keys)
