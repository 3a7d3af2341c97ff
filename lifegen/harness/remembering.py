"""Put a story through a memory system."""

import inspect
import json
import logging
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from operator import attrgetter
from typing import Any

from lifegen.harness import embed_memory, mem0_memory, prompts
from lifegen.harness.causes import Evidence, given_out, is_recalled
from lifegen.harness.endpoint import with_format
from lifegen.harness.files import Row, RunError
from lifegen.harness.memories import BM25, FullHistory, RollingSummary
from lifegen.harness.models import Awaiter, Halted, Model, NoReply, error_text, fit_to_show
from lifegen.harness.prompts import Messages
from lifegen.harness.settings import Settings
from lifegen.harness.tasks import Attempt, ask
from lifegen.schema.errors import ConfigError, unknown
from lifegen.schema.importing import import_named
from lifegen.schema.rows import Probe
from lifegen.scoring.answers import as_text
from lifegen.scoring.write.dumps import texts_in

Factory = Callable[..., Any]

_LOG = logging.getLogger("lifegen")

MEMORIES: dict[str, Factory] = {
    "full": FullHistory,
    "bm25": BM25,
    "summary": RollingSummary,
    "mem0": mem0_memory.Mem0,
    "embed": embed_memory.Embedded,
}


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


def with_models(factory: Factory, settings: Settings) -> Factory:
    """The memory `embed` with its models, which are loaded now so that a wrong name costs nothing."""
    if settings.memory != "embed" or factory is not embed_memory.Embedded:
        return factory
    made = partial(factory, str(settings.embedding_model), settings.reranker)
    made()
    return made


def services_of(factory: Factory) -> set[str]:
    """Which of `chat` and `embed` the factory takes."""
    try:
        return {"chat", "embed"} & inspect.signature(factory).parameters.keys()
    except (TypeError, ValueError):
        return set()


def makes_async(factory: Factory, methods: Sequence[str] = ("add", "recall", "dump")) -> bool:
    """Whether the factory is async, is a class with async methods, or names one, as `lambda: Memory(path)` does."""
    made = [getattr(factory, "func", factory)]
    if inspect.isfunction(made[0]):
        scopes = inspect.getclosurevars(made[0])
        made += filter(inspect.isclass, (*scopes.nonlocals.values(), *scopes.globals.values()))
    found = (getattr(each, name, None) for each in made for name in methods)
    return any(map(inspect.iscoroutinefunction, (made[0], *found)))


class Remembering:
    """One story in one instance of a memory. With no model, the reply is right whenever the value was recalled."""

    def __init__(
        self, attempt: Attempt, factory: Factory, model: Model | None, embedder: Model | None, awaiter: Awaiter
    ) -> None:
        self._attempt, self._story, self._factory = attempt, attempt.story, factory
        self._model, self._embedder, self._awaiter = model, embedder, awaiter
        self._asked: Counter[str] = Counter()
        self._trouble: Exception | None = None
        self._is_async = makes_async(factory)
        self._evidence = Evidence(self._story)
        self._held: list[str | None] = []  # The last dump, until another item is added.

    def __call__(self) -> None:
        if self._attempt.settings.task == "ask":
            self._ask()
        elif self._attempt.settings.task == "retrieve":
            self._retrieve()
        elif self._attempt.lacks(self._story.story_id):
            self._write()

    def _write(self) -> None:
        with self._memory("dump") as memory:
            for item in self._story.items:
                self._use(memory, "add", item)
            self._use(memory, "flush")
            passport = self._dump(memory)
        self._attempt.answer(self._story.story_id, passport=passport)

    def _dump(self, memory: Any) -> Any:
        dumped = self._use(memory, "dump")
        if isinstance(dumped, bytes | int | float | None):
            raise RunError(f"a memory's dump() must return a list, an object or text, not {type(dumped).__name__}")
        # Blank text is an empty memory here, and no missing answer.
        return dumped.strip() or [] if isinstance(dumped, str) else json.loads(as_text(dumped))

    def _retrieve(self) -> None:
        attempt = self._attempt
        if wanted := [probe for probe in self._story.probes if probe.evidence and attempt.lacks(probe.probe_id)]:
            with self._memory("search") as memory:
                for probe in self._in_turn(memory, wanted):
                    found = self._use(memory, "search", probe.question, probe.asked_at, attempt.settings.k)
                    attempt.answer(probe.probe_id, item_ids=_item_ids(found))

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
                attempt.answer(probe.probe_id, reply=self._stand_in_reply(probe, text))
            else:
                with suppress(NoReply):
                    ask(attempt, self._model, probe, text)

    def _stand_in_reply(self, probe: Probe, text: str) -> str:
        if forgotten := given_out(text, probe, "forgotten"):
            return f"{forgotten[0]}."
        return probe.reference if self._evidence.suffices(text, probe) else prompts.words("not_recalled")

    def _in_turn(self, memory: Any, wanted: list[Probe]) -> Iterator[Probe]:
        """Each wanted probe, once the memory has been given the items before it."""
        given = 0
        # The probes that were done before still mark the flushes, so a resumed run builds the same memory.
        for probe in sorted(self._story.probes, key=attrgetter("asked_at")):
            if new := prompts.items_before(self._story, probe)[given:]:
                for item in new:
                    self._use(memory, "add", item)
                self._use(memory, "flush")
                given += len(new)
                self._held.clear()
            if probe in wanted:
                yield probe

    def _recall(self, unrecalled: list[Probe]) -> None:
        with self._memory("recall") as memory:
            for number, probe in enumerate(self._in_turn(memory, unrecalled), 1):
                text = recall_text(self._use(memory, "recall", probe.question, probe.asked_at))
                row = {"repeat": self._attempt.repeat, "story_id": probe.story_id, "id": probe.probe_id}
                row |= self._examined(memory, probe, text)
                if number == len(unrecalled) and (held := self._contents(memory)) is not None:
                    row["words_held"] = len(held.split())
                self._attempt.journal.recall({**row, "text": text})

    def _examined(self, memory: Any, probe: Probe, text: str) -> Row:
        """`cause` is what a wrong reply would be put down to."""
        leaked = {kind: given_out(text, probe, kind) for kind in ("forgotten", "injected")}
        if leaked["forgotten"]:
            cause = "not_forgotten"
        elif self._evidence.suffices(text, probe):
            cause = "recalled_misused"
        elif (held := self._contents(memory)) is None:
            cause = "not_recalled"
        else:
            cause = "stored_not_recalled" if self._evidence.suffices(held, probe) else "never_stored"
        return {"recalled": is_recalled(self._story, probe, text), "cause": cause, **leaked}

    def _contents(self, memory: Any) -> str | None:
        """All that the memory holds. `ask` can do without a `dump()`, so one that fails costs only this."""
        if not self._held:
            self._held.append(None)
            with suppress(Exception):
                self._held[0] = "\n".join(texts_in(self._dump(memory)))
            if self._trouble:
                raise self._trouble
        return self._held[0]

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


def _item_ids(found: Any) -> list[str]:
    is_list = isinstance(found, Iterable) and not isinstance(found, str | bytes | Mapping)
    ids: list[Any] = [getattr(each, "item_id", each) for each in found] if is_list else [None]
    if not all(isinstance(each, str) for each in ids):
        raise RunError("a memory's search() must return a list of items or of their ids")
    return ids
