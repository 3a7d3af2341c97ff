"""`lifegen.run`."""

import atexit
import logging
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from difflib import get_close_matches
from functools import cache
from importlib.metadata import version
from inspect import signature
from os import PathLike
from pathlib import Path
from typing import Any, Literal, TypeGuard, overload

from lifegen.baselines.registry import BASELINES, find_baseline
from lifegen.dataset.sequence import Dataset
from lifegen.harness import embed_memory, files, journal, provenance
from lifegen.harness.endpoint import ChatModel, EmbeddingModel, Server, public_url
from lifegen.harness.estimate import Estimate, Place, estimate
from lifegen.harness.folder import Run
from lifegen.harness.judges import check_judges
from lifegen.harness.models import Awaiter, Function, FunctionModel, Model, name_of
from lifegen.harness.provenance import DataSource
from lifegen.harness.remembering import MEMORIES, Factory, find_factory, services_of, with_models
from lifegen.harness.runner import Runner
from lifegen.harness.settings import amount, prices_of, settings_of
from lifegen.schema.arguments import checked, whole
from lifegen.schema.errors import ConfigError, unknown, warn
from lifegen.schema.rows import DIRECT_KINDS
from lifegen.scoring.reconcile import ProtocolName
from lifegen.scoring.scorer import Task

ORACLE = "oracle"
EMBEDDING_MODEL = "text-embedding-3-small"
_CALLS_AT_ONCE = 4
_LOG = logging.getLogger("lifegen")

System = str | Function


@overload
def run(
    data: DataSource,
    task: Task,
    model: System | None = None,
    *,
    dry_run: Literal[True],
    protocol: ProtocolName | None = None,
    **_: Any,
) -> Estimate: ...
@overload
def run(
    data: DataSource, task: Task, model: System | None = None, *, protocol: ProtocolName | None = None, **_: Any
) -> Run: ...
@checked
def run(
    data: DataSource,
    task: Task,
    model: System | None = None,
    *,
    out: str | PathLike[str] | None = None,
    name: str | None = None,
    base_url: str | None = None,
    api_key_env: str | None = None,
    memory: str | Factory | None = None,
    embedding_model: str | None = None,
    reranker: str | None = None,
    k: int | None = None,
    kinds: str | Iterable[str] | None = None,
    tags: str | Iterable[str] | None = None,
    limit: int | None = None,
    repeats: int = 1,
    temperature: float | None = None,
    max_tokens: int | None = None,
    reasoning_effort: str | None = None,
    system: str | None = None,
    premises: bool = False,
    batch_size: int | None = None,
    sources: bool = False,
    shelf_lives: bool = False,
    protocol: ProtocolName | None = None,
    judges: str | Sequence[System] | None = None,
    judge_base_url: str | None = None,
    judge_api_key_env: str | None = None,
    price_in: float | None = None,
    price_out: float | None = None,
    concurrency: int | None = None,
    timeout: float = 300,
    retries: int = 5,
    dry_run: bool = False,
    progress: Callable[[int], None] | None = None,
    **misspelt: Any,
) -> Run | Estimate:
    """Put `task` to a model or a memory system, save everything in `out`, and score it. Call it again to resume.

    `data` is a dataset, its folder, or stories. `model` is a name on an OpenAI-compatible server, a baseline's name,
    or a function, plain or async, from a list of chat messages to the reply. With no `out`, the files last as long as
    the process. `progress` is called with 1 for each story. docs/running.md describes each option.
    """
    for option in misspelt:
        raise ConfigError(unknown("option", option, signature(run).parameters.keys() - {"misspelt"}))
    memory_alone = model is None and memory is not None
    model = ORACLE if memory_alone else model
    panel = _listed(judges)
    factory = None if memory is None else find_factory(memory)
    services = set() if factory is None else services_of(factory)
    usual_embedder = embed_memory.MODEL if memory == "embed" else EMBEDDING_MODEL if "embed" in services else None
    if embedding_model is not None and usual_embedder is None:
        raise ConfigError("embedding_model is only for a memory that embeds, such as mem0")
    settings = settings_of(
        task,
        model=_name(model, "model"),
        memory=None if memory is None else _name(memory, "memory"),
        embedding_model=embedding_model or usual_embedder,
        reranker=reranker,
        k=k,
        repeats=repeats,
        temperature=temperature,
        max_tokens=max_tokens,
        reasoning_effort=reasoning_effort,
        system=system,
        premises=premises,
        batch_size=batch_size,
        sources=sources,
        shelf_lives=shelf_lives,
        protocol=protocol,
        judges=panel or None,
    )
    if panel:
        check_judges([_name(judge, "judge") for judge in panel], settings.model)
    if memory_alone and base_url is not None and not (services or panel):
        raise ConfigError("base_url names a server, so give the model to call there")
    is_rule = memory_alone or (isinstance(model, str) and base_url is None and _is_baseline(task, model))
    if is_rule and factory is not None and model != ORACLE:
        raise ConfigError(f"the baseline {model!r} reads the story itself, so it cannot use a memory system")
    if task == "retrieve" and model != ORACLE and "chat" not in services:
        raise ConfigError(f"retrieve needs no model, and the memory {settings.memory!r} calls none")
    if is_rule and "chat" in services:
        raise ConfigError(f"the memory {settings.memory!r} calls a model, so give a real one")
    prices = prices_of(price_in, price_out)
    if concurrency is None:
        # A user's function may not be safe in threads.
        concurrency = _CALLS_AT_ONCE if isinstance(model, str) and not is_rule else 1
    concurrency, retries = whole(concurrency, "concurrency", 1, 1000), whole(retries, "retries", 0, 1000)
    if not amount(timeout, "timeout") or timeout > 10**6:
        raise ConfigError(f"timeout must be a number of seconds, over 0 and up to 1,000,000, not {timeout!r}")
    stories = provenance.stories_in(data)
    if not stories:
        raise ConfigError("the data holds no story")
    stories = provenance.selected(stories, task, kinds, tags, limit)
    unselected = stories._unselected if isinstance(stories, Dataset) else stories
    if task == "ask" and not any(probe.kind in DIRECT_KINDS for story in unselected for probe in story.probes):
        _LOG.warning("This data has no direct probes, so simple rules score well on ask. The default preset has them.")

    def header(path: Path) -> files.Row:
        parts = (settings.memory, None if is_rule and memory and task != "ask" else settings.model)
        return {
            "format": files.FORMAT,
            "lifegen": version("lifegen"),
            "name": str(name or " + ".join(filter(None, parts))),
            "base_url": public_url(base_url),
            "settings": settings.row(),
            "dataset": provenance.describe(stories, data, path),
        }

    if dry_run:
        saved = set() if out is None else _saved_calls(Path(out), header(Path(out)))
        if is_rule and services:
            return Estimate(0, 0, 0, 0.0 if prices else None, has_uncounted_calls=True)
        if is_rule:
            return Estimate(0, 0, 0, 0.0 if prices else None, ("A baseline calls no model.",))
        return estimate(stories, settings, prices, saved, bool(panel))

    stop, awaiter = threading.Event(), Awaiter()
    with ExitStack() as opened:
        opened.callback(awaiter.close)

        @cache
        def server(url: str | None, key_variable: str | None) -> Server:
            made = Server(url, key_variable, timeout, retries, stop)
            opened.callback(made.close)
            return made

        def connected(given: Any, url: str | None, key_variable: str | None, **options: Any) -> Model:
            if callable(given):
                return FunctionModel(given, awaiter)
            try:
                return ChatModel(server(url, key_variable), given, **options)
            except ConfigError as error:
                near = get_close_matches(given, BASELINES.get(task, ()), n=1, cutoff=0.7) if url is None else []
                raise ConfigError(f"{error}{f'. Or did you mean the baseline {near[0]!r}?' if near else ''}") from None

        sampling = {"temperature": temperature, "max_tokens": max_tokens, "reasoning_effort": reasoning_effort}
        judge_key = judge_api_key_env or (None if judge_base_url else api_key_env)
        embeds_with = settings.embedding_model if "embed" in services else None
        runner = Runner(
            stories=stories,
            settings=settings,
            model=None if is_rule else connected(model, base_url, api_key_env, **sampling),
            embedder=EmbeddingModel(server(base_url, api_key_env), embeds_with) if embeds_with else None,
            memory=factory and with_models(factory, settings),
            judges=[connected(judge, judge_base_url or base_url, judge_key) for judge in panel],
            prices=prices,
            concurrency=concurrency,
            awaiter=awaiter,
            stop=stop,
            progress=progress,
        )
        path = _temporary_folder() if out is None else Path(out)
        with journal.opened(path, header(path)) as written:
            if written.has_work and (own := [name_of(each) for each in (model, factory) if _is_users_code(each)]):
                warn(f"Resuming {path} with what {' and '.join(own)} gave before. For changed code, use a new folder.")
            runner.run(written)
    result = Run(path)
    if not result.complete:
        cause = "".join(f"; the commonest error was {error!r}" for error in list(result.summary["errors"])[:1])
        _LOG.warning("The run is incomplete%s.", cause)
    return result


def _temporary_folder() -> Path:
    path = Path(tempfile.mkdtemp(prefix="lifegen-run-"))
    atexit.register(shutil.rmtree, path, ignore_errors=True)
    return path


def _name(system: object, what: str) -> str:
    if callable(system):
        return name_of(system)
    if not isinstance(system, str) or not system.strip():
        raise ConfigError(f"a {what} must be a name or a function, not {system!r}")
    return system


def _is_users_code(system: object) -> TypeGuard[Callable[..., Any]]:
    return callable(system) and system not in MEMORIES.values()


def _listed(judges: str | Sequence[System] | None) -> list[System]:
    if isinstance(judges, str):
        return [judge.strip() for judge in judges.split(",")]
    return [judges] if callable(judges) else list(judges or ())


def _is_baseline(task: str, model: str) -> bool:
    """Another task's baseline is a mistake, and no name to send to a server."""
    if task == "retrieve":
        return model == ORACLE
    return any(model.replace("-", "_") in names for names in BASELINES.values()) and bool(find_baseline(task, model))


def _saved_calls(path: Path, header: files.Row) -> set[Place]:
    if not journal.can_resume(path, header):
        return set()
    return {
        (repeat, id, step) for repeat, id, purpose, step, *_ in journal.standing_replies(path) if purpose == "answer"
    }
