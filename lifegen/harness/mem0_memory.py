"""mem0 as a memory system, with its calls made through the run, so that they are saved, retried and resumed."""

import os
import re
import sys
import tempfile
import threading
from collections.abc import Callable
from datetime import date, datetime
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from lifegen.harness.memories import Embed
from lifegen.harness.prompts import Messages, day_words, words
from lifegen.schema.extras import needs_extra
from lifegen.schema.passport import MAX_ENTRIES
from lifegen.schema.rows import USER, Item

_RECALLED = 20
_ONLY_USER = {"user_id": USER}
_REAL_DATE = re.compile(r"(?m)(?<=^## )((?:Observation|Current) Date\n)\d{4}-\d\d-\d\d$")
_STARTING = threading.Lock()


@cache
def imported() -> tuple[Any, object]:
    """The package, and its home folder, which lasts as long as the process."""
    home = tempfile.TemporaryDirectory(prefix="lifegen-mem0-")
    # Both are read on import.
    if "mem0" not in sys.modules:
        os.environ["MEM0_TELEMETRY"] = "False"
        os.environ.setdefault("MEM0_DIR", home.name)
    with needs_extra("mem0", "the memory 'mem0'"):
        return import_module("mem0"), home


class Mem0:
    def __init__(self, chat: Callable[..., str], embed: Embed) -> None:
        self._chat, self._embed = chat, embed
        self._today = date.min
        size = len(embed(USER))
        # mem0's default store is shared by every instance.
        self._folder = tempfile.TemporaryDirectory(prefix="lifegen-mem0-", ignore_cleanup_errors=True)
        store = {"path": str(Path(self._folder.name, "vectors")), "embedding_model_dims": size}
        # Its own clients are made and never used, so they get no real key.
        unused = {"provider": "openai", "config": {"api_key": "none"}}
        config = {"llm": unused, "embedder": unused, "vector_store": {"provider": "qdrant", "config": store}}
        with _STARTING:
            self._memory = imported()[0].Memory.from_config({**config, "history_db_path": ":memory:"})
        self._memory.llm = self._memory.embedding_model = self

    def add(self, item: Item) -> None:
        self._today = item.at.date()
        # mem0 takes no timestamp and drops the role `tool`, so the date and the channel go in the text.
        turns = [
            {
                "role": "assistant" if turn.speaker == "assistant" else "user",
                "content": words("dated", channel=item.channel, text=turn.text, **day_words(self._today)),
            }
            for turn in item.turns
        ]
        self._memory.add(turns, **_ONLY_USER, metadata={"told_on": self._today.isoformat()})

    def recall(self, question: str, at: datetime) -> list[str]:
        found = self._memory.search(question, filters=_ONLY_USER, top_k=_RECALLED, show_expired=True)["results"]
        dated = sorted((date.fromisoformat(row["metadata"]["told_on"]), row["memory"]) for row in found)
        return [words("dated", channel="chat", text=text, **day_words(day)) for day, text in dated]

    def dump(self) -> list[str]:
        found = self._memory.get_all(filters=_ONLY_USER, top_k=MAX_ENTRIES, show_expired=True)["results"]
        return [text for _, text in sorted((row["metadata"]["told_on"], row["memory"]) for row in found)]

    def close(self) -> None:
        self._memory.vector_store.client.close()
        self._memory.close()
        self._folder.cleanup()

    # mem0 calls these three on its model and its embedder.

    def generate_response(self, messages: Messages, response_format: object = None, **_: Any) -> str:
        """mem0 gives the model the real date, against which it would resolve the story's "yesterday"."""
        dated = rf"\g<1>{self._today}"
        messages = [{**each, "content": _REAL_DATE.sub(dated, each["content"])} for each in messages]
        return self._chat(messages, response_format=response_format)

    def embed(self, text: str, memory_action: str | None = None) -> list[float]:
        return self._embed(text)

    def embed_batch(self, texts: list[str], memory_action: str | None = None) -> list[list[float]]:
        return [self._embed(text) for text in texts]
