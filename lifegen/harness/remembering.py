"""Put a story through a memory system."""

import inspect
import json
import logging
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from operator import attrgetter
from typing import Any

from lifegen.harness import mem0_memory, prompts
from lifegen.harness.endpoint import with_format
from lifegen.harness.files import RunError
from lifegen.harness.memories import BM25, FullHistory, RollingSummary
from lifegen.harness.models import Awaiter, Halted, Model, NoReply, error_text, fit_to_show
from lifegen.harness.prompts import Messages
from lifegen.harness.tasks import Attempt, ask
from lifegen.schema.errors import ConfigError, unknown
from lifegen.schema.importing import import_named
from lifegen.schema.rows import Probe
from lifegen.schema.story import Story
from lifegen.scoring.answers import as_text
from lifegen.scoring.matching import Text

Factory = Callable[..., Any]

_LOG = logging.getLogger("lifegen")

MEMORIES: dict[str, Factory] = {"full": FullHistory, "bm25": BM25, "summary": RollingSummary, "mem0": mem0_memory.Mem0}


def find_factory(memory: str | Factory) -> Factory:
    if callable(memory):
        return memory
    if not isinstance(memory, str):
        raise ConfigError("memory must be a name, MODULE:FACTORY, or a class or function that makes a new memory")
    if memory == "mem0":
        mem0_memory.imported()
    if memory in MEMORIES:
        return MEMORIES[memory]
    module, _, attribute = memory.partition(":")
    if not module or not attribute:
        raise ConfigError(f"{unknown('memory', memory, MEMORIES)} (name your own as MODULE:FACTORY)")
    try:
        factory = import_named(module, attribute)
    except Exception as error:
        raise ConfigError(f"cannot load the memory {memory!r}: {error_text(error)}") from error
    if not callable(factory):
        raise ConfigError(f"{memory!r} must be a class or function that makes a new memory")
    return factory


def services_of(factory: Factory) -> set[str]:
    """Which of `chat` and `embed` the factory takes."""
    try:
        return {"chat", "embed"} & inspect.signature(factory).parameters.keys()
    except (TypeError, ValueError):
        return set()


def _makes_async(factory: Factory) -> bool:
    """Whether the factory is async, is a class with async methods, or names one, as `lambda: Memory(path)` does."""
    made = [getattr(factory, "func", factory)]
    if inspect.isfunction(made[0]):
        scopes = inspect.getclosurevars(made[0])
        made += filter(inspect.isclass, (*scopes.nonlocals.values(), *scopes.globals.values()))
    methods = (getattr(each, name, None) for each in made for name in ("add", "recall", "dump"))
    return any(map(inspect.iscoroutinefunction, (made[0], *methods)))


class Remembering:
    """One story in one instance of a memory. With no model, the reply is right whenever the value was recalled."""

    def __init__(
        self, attempt: Attempt, factory: Factory, model: Model | None, embedder: Model | None, awaiter: Awaiter
    ) -> None:
        self._attempt, self._story, self._factory = attempt, attempt.story, factory
        self._model, self._embedder, self._awaiter = model, embedder, awaiter
        self._asked: Counter[str] = Counter()
        self._trouble: Exception | None = None
        self._is_async = _makes_async(factory)

    def __call__(self) -> None:
        if self._attempt.settings.task == "ask":
            self._ask()
        elif self._attempt.lacks(self._story.story_id):
            self._write()

    def _write(self) -> None:
        with self._memory("dump") as memory:
            for item in self._story.items:
                self._use(memory, "add", item)
            self._use(memory, "flush")
            dumped = self._use(memory, "dump")
            if isinstance(dumped, Iterator):
                dumped = list(dumped)
            if not isinstance(dumped, list | tuple):
                raise RunError(f"a memory's dump() must return a list, not {type(dumped).__name__}")
            passport = json.loads(as_text(dumped))
        self._attempt.answer(self._story.story_id, passport=passport)

    def _ask(self) -> None:
        attempt, saved = self._attempt, self._attempt.journal.recalled
        # Every recall comes before any reply, so that a failed reply never costs a second reading of the story.
        if unrecalled := [probe for probe in self._story.probes if (attempt.repeat, probe.probe_id) not in saved]:
            with suppress(NoReply):
                self._recall(unrecalled)
        for probe in self._story.probes:
            text = saved.get((attempt.repeat, probe.probe_id))
            if text is None or not attempt.lacks(probe.probe_id):
                continue
            if self._model is None:
                is_lost = is_recalled(self._story, probe, text) is False
                attempt.answer(probe.probe_id, reply=prompts.words("not_recalled") if is_lost else probe.reference)
            else:
                with suppress(NoReply):
                    ask(attempt, self._model, probe, text)

    def _recall(self, unrecalled: list[Probe]) -> None:
        given = 0
        with self._memory("recall") as memory:
            # The probes that were recalled before still mark the flushes, so a resumed run builds the same memory.
            for probe in sorted(self._story.probes, key=attrgetter("asked_at")):
                if new := prompts.items_before(self._story, probe)[given:]:
                    for item in new:
                        self._use(memory, "add", item)
                    self._use(memory, "flush")
                    given += len(new)
                if probe in unrecalled:
                    text = recall_text(self._use(memory, "recall", probe.question, probe.asked_at))
                    place = {"repeat": self._attempt.repeat, "story_id": probe.story_id, "id": probe.probe_id}
                    self._attempt.journal.recall(
                        {**place, "recalled": is_recalled(self._story, probe, text), "text": text}
                    )

    @contextmanager
    def _memory(self, needed: str) -> Iterator[Any]:
        attempt, name = self._attempt, str(self._attempt.settings.memory)
        services = {service: getattr(self, f"_{service}") for service in services_of(self._factory)}
        try:
            memory = self._result(partial(self._factory, **services))
        except Exception as error:
            if self._trouble:
                raise self._trouble from None
            self._show_traceback(error)
            raise RunError(f"the memory {name!r} could not be made: {error_text(error)}") from error
        try:
            for method in ("add", needed):
                if not callable(getattr(memory, method, None)):
                    raise RunError(f"the memory {name!r} has no {method}(), which {attempt.settings.task} needs")
            yield memory
        except (RunError, NoReply, Halted):
            raise
        except Exception as error:
            if self._trouble:
                raise self._trouble from None
            self._show_traceback(error)
            attempt.journal.fault(error_text(error), repeat=attempt.repeat, story_id=self._story.story_id, model=name)
            raise NoReply from None
        finally:
            # The answers are in hand, and must not be lost to a fault in tidying up.
            with suppress(Exception):
                self._use(memory, "close")

    def _show_traceback(self, error: Exception) -> None:
        """Once for each line that raises, since one bug tends to strike in every story."""
        frame = traceback.extract_tb(error.__traceback__)[-1]
        if self._attempt.journal.is_first(f"{frame.filename}:{frame.lineno}"):
            lines = "".join(traceback.format_exception(error)).rstrip()
            _LOG.warning("The memory %r failed:\n%s", self._attempt.settings.memory, fit_to_show(lines))

    def _use(self, memory: Any, method: str, *arguments: Any) -> Any:
        result = self._result(partial(getattr(memory, method), *arguments)) if hasattr(memory, method) else None
        # A memory may swallow the failure of a call, and would then be marked down for a gap that is not its own.
        if self._trouble:
            raise self._trouble
        return result

    def _result(self, call: Callable[[], Any]) -> Any:
        # An async memory is made and used wholly on the loop's thread, since sqlite3 and others allow only one.
        return self._awaiter.result(self._awaiter.on_its_thread(call) if self._is_async else call())

    def _chat(self, messages: Messages, response_format: object = None) -> str:
        return self._call(self._model and with_format(self._model, response_format), messages, "memory")

    def _embed(self, text: str) -> list[float]:
        vector: list[float] = json.loads(self._call(self._embedder, prompts.messages("", text), "embedding"))
        return vector

    def _call(self, model: Model | None, messages: Messages, purpose: str) -> str:
        if self._trouble:
            raise self._trouble
        prompt = json.dumps([purpose, messages])
        self._asked[prompt] += 1
        try:
            if model is None:
                raise RunError(f"the memory {self._attempt.settings.memory!r} calls a model, so give a real one")
            return self._attempt.call(model, messages, self._story.story_id, purpose, self._asked[prompt] - 1)
        except (RunError, NoReply, Halted) as trouble:
            self._trouble = trouble
            raise


def recall_text(recalled: Any) -> str:
    if isinstance(recalled, bytes | Mapping) or not isinstance(recalled, Iterable):
        raise RunError(f"a memory's recall() must return text or a list of texts, not {type(recalled).__name__}")
    text = recalled if isinstance(recalled, str) else "\n".join(map(as_text, recalled))
    return text.encode("utf-8", "replace").decode()


def is_recalled(story: Story, probe: Probe, text: str) -> bool | None:
    """None if no value is needed, or if the evidence only implies it, so that no retrieval could quote it."""
    evidence = (item for item in story.items if item.item_id in probe.evidence)
    told = "\n".join(turn.text for item in evidence for turn in item.turns)
    return _names_answer(text, probe) if probe.answer and _names_answer(told, probe) else None


def _names_answer(text: str, probe: Probe) -> bool:
    indexed = _indexed(text)
    return any(indexed.find(form) for form in (probe.answer, *probe.aliases))


# The probes of a story often get the same text.
_indexed = lru_cache(maxsize=16)(Text)
