"""The options that decide a run's answers. A run resumes only under the same ones."""

from math import isfinite
from typing import Any

from attrs import asdict, frozen

from lifegen.harness.files import Row
from lifegen.harness.prompts import prompts_digest, system_prompt
from lifegen.schema.arguments import whole
from lifegen.schema.errors import ConfigError, unknown
from lifegen.schema.passport import BATCH_SIZE
from lifegen.scoring.reconcile import PROTOCOLS
from lifegen.scoring.retrieve import DEPTH
from lifegen.scoring.scorer import ALL_TASKS

_ONLY_FOR = {
    "premises": ("ask",),
    "batch_size": ("write",),
    "sources": ("write",),
    "shelf_lives": ("write",),
    "protocol": ("reconcile",),
    "memory": ("ask", "write", "retrieve"),
    "k": ("retrieve",),
    "judges": ("ask", "read"),
}
_WRITING = ("batch_size", "sources", "shelf_lives", "system")


@frozen(kw_only=True)
class Settings:
    task: str
    model: str
    memory: str | None
    embedding_model: str | None
    repeats: int
    temperature: float | None
    max_tokens: int | None
    reasoning_effort: str | None
    system: str
    batch_size: int
    sources: bool
    shelf_lives: bool
    protocol: str | None
    prompts: str
    k: int | None = None
    reranker: str | None = None

    def row(self) -> Row:
        return {name: value for name, value in asdict(self).items() if value or name not in ("k", "reranker")}


def settings_of(task: str, **given: Any) -> Settings:
    """Check the options of `lifegen.run`, with each model and memory given by name, and fill in the defaults."""
    if task not in ALL_TASKS:
        raise ConfigError(unknown("task", str(task), ALL_TASKS))
    is_set = {name for name, value in given.items() if value is not None and value is not False}
    for name, tasks in _ONLY_FOR.items():
        if name in is_set and task not in tasks:
            raise ConfigError(f"{name} is an option of {' and '.join(tasks)}, not of {task}")
    if task == "write" and "memory" in is_set and (unused := is_set.intersection(_WRITING)):
        raise ConfigError(f"{min(unused)} does not apply to a memory system, which does its own writing")
    if task == "retrieve" and ("system" in is_set or not (given["memory"] or given["model"] == "oracle")):
        raise ConfigError("retrieve measures a search and prompts no model, so give a memory, such as bm25 or embed")
    if "reranker" in is_set and given["memory"] != "embed":
        raise ConfigError("reranker is only for the memory 'embed'")
    if {"premises", "system"} <= is_set:
        raise ConfigError("premises chooses a ready system prompt, so it cannot be given with system")
    for name in ("system", "reasoning_effort", "embedding_model", "reranker"):
        if not isinstance(given[name], str | None):
            raise ConfigError(f"{name} must be text, not {given[name]!r}")
    if given["protocol"] not in (None, *PROTOCOLS):
        raise ConfigError(unknown("protocol", str(given["protocol"]), PROTOCOLS))

    ready = "" if task == "retrieve" else system_prompt(task, premises=given["premises"], sources=given["sources"])
    return Settings(
        task=task,
        model=given["model"],
        memory=given["memory"],
        embedding_model=given["embedding_model"],
        repeats=whole(given["repeats"], "repeats", 1, 1000),
        temperature=amount(given["temperature"], "temperature"),
        max_tokens=None if given["max_tokens"] is None else whole(given["max_tokens"], "max_tokens", 1, 10**9),
        reasoning_effort=given["reasoning_effort"],
        system=ready if given["system"] is None else given["system"],
        batch_size=BATCH_SIZE if given["batch_size"] is None else whole(given["batch_size"], "batch_size", 1, 10**6),
        sources=bool(given["sources"]),
        shelf_lives=bool(given["shelf_lives"]),
        protocol=(given["protocol"] or PROTOCOLS[0]) if task == "reconcile" else None,
        prompts=prompts_digest(),
        k=whole(DEPTH if given["k"] is None else given["k"], "k", 1, 10**6) if task == "retrieve" else None,
        reranker=given["reranker"],
    )


@frozen
class Prices:
    """For a million tokens, in any one currency."""

    input: float
    output: float

    def cost(self, input_tokens: int, output_tokens: int) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1_000_000


def prices_of(price_in: Any, price_out: Any) -> Prices | None:
    into, out_of = amount(price_in, "price_in"), amount(price_out, "price_out")
    if (into is None) != (out_of is None):
        raise ConfigError("give both price_in and price_out, or neither")
    return None if into is None or out_of is None else Prices(into, out_of)


def amount(value: Any, name: str) -> float | None:
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, int | float) or not isfinite(value) or value < 0:
        raise ConfigError(f"{name} must be a number, 0 or more, not {value!r}")
    return float(value)
