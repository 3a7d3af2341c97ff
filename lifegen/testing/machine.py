"""The state machine that tells a life to a system under test, and the search that runs it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from textwrap import shorten
from typing import Any, ClassVar

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from lifegen.harness.models import Awaiter
from lifegen.harness.remembering import makes_async
from lifegen.schema.arguments import whole
from lifegen.schema.config import Config
from lifegen.schema.errors import ConfigError
from lifegen.schema.rows import Item
from lifegen.schema.story import Story
from lifegen.schema.text import spelled_out
from lifegen.testing.remaking import how_to_remake
from lifegen.testing.strategies import Recipe, lives, story_of

_DEFAULTS = {"max_items": 24}
_SEEDS_A_PLOTLINE = 3
_STEPS = 12  # enough for most lives to be told to their end
_LONGEST_QUOTE = 160
_SENTENCE_GAP = re.compile(r"(?<=[.!?])\s+|\n")


@lru_cache(maxsize=32)
def _recipe(machine: type["LifeMachine"]) -> Recipe:
    return lives(**{**_DEFAULTS, **machine.options})


class LifeMachine(RuleBasedStateMachine):
    """Draws a life, tells it in order, and checks the system after each item and after each rule of a subclass."""

    factory: ClassVar[Callable[[], Any]]
    """Makes a new, empty system."""
    options: ClassVar[Mapping[str, Any]] = {}
    """The options of `lifegen.testing.stories`."""

    story: Story
    told: list[Item]
    """The items told so far."""

    def __init__(self) -> None:
        super().__init__()
        self.told = []
        self._awaiter = Awaiter()
        self._system: Any = None

    @initialize(config=st.runner().flatmap(lambda machine: _recipe(machine.__class__).configs()))
    def begin(self, config: Config) -> None:
        self._config, self.story = config, story_of(config)
        factory = getattr(type(self), "factory", None)
        if not callable(factory):
            raise ConfigError(f"factory must be a class or function that makes a new, empty system, not {factory!r}")
        self._is_async = makes_async(factory, self._needs())
        self._system = self._call(factory)
        for method in self._needs():
            if not callable(getattr(self._system, method, None)):
                raise ConfigError(f"the factory made a {type(self._system).__name__}, which has no {method}()")

    @rule(items=st.integers(1, 12))
    def tell(self, items: int) -> None:
        """Tell the next few items, if the life has any left."""
        for item in self.story.items[len(self.told) :][:items]:
            self.told.append(item)
            self._deliver(item)
            self._check()

    @invariant()
    def agrees_with_the_life(self) -> None:
        self._check()

    def teardown(self) -> None:
        try:
            if hasattr(self._system, "close"):
                self._call(self._system.close)
        finally:
            self._awaiter.close()

    def _call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """As in a run, an async system is made and used on one thread."""
        call = partial(function, *arguments)
        return self._awaiter.result(self._awaiter.on_its_thread(call) if self._is_async else call())

    def _needs(self) -> Sequence[str]:
        raise NotImplementedError

    def _deliver(self, item: Item) -> None:
        raise NotImplementedError

    def _check(self) -> None:
        raise NotImplementedError

    def _life(self) -> Iterable[str]:
        """The lines of life that a failure shows."""
        raise NotImplementedError

    def _failure(self, problem: str) -> AssertionError:
        heading = f"In a life of {len(self.story.items)} items, after item {len(self.told)}:"
        lines = [problem, "", heading, *(f"  {line}" for line in self._life()), "", how_to_remake(self._config)]
        return AssertionError(spelled_out("\n".join(lines)))

    @contextmanager
    def _blaming(self, call: str) -> Iterator[None]:
        """Give an exception in the system its life. Its own traceback stays, as the cause."""
        try:
            yield
        except Exception as error:
            raise self._failure(f"{call} raised {error!r}") from error

    def _quoted(self, item: Item) -> str:
        """An item in a line: the sentences that name its facts, or else its opening."""
        facts = {(event.subject, event.attribute) for event in self.story.events if event.item_id == item.item_id}
        sentences = [
            _sentence_at(item.turns[mention.turn].text, mention.start)
            for mention in self.story.mentions
            if mention.item_id == item.item_id and (mention.subject, mention.attribute) in facts
        ]
        words = shorten(" ".join(dict.fromkeys(sentences)) or item.turns[0].text, _LONGEST_QUOTE, placeholder=" ...")
        return f'{self.story.items.index(item) + 1}. {item.at:%Y-%m-%d} {item.channel}: "{words}"'


def _sentence_at(text: str, position: int) -> str:
    return _SENTENCE_GAP.split(text[:position])[-1] + _SENTENCE_GAP.split(text[position:])[0]


def search(base: type[LifeMachine], factory: Callable[[], Any], examples: int, options: Mapping[str, Any]) -> None:
    """Try every plot line alone, so that no kind of event is left to luck, and then `examples` mixed lives."""
    examples = whole(examples, "examples", 1)
    machine: type[LifeMachine] = type(base.__name__, (base,), {"factory": factory, "options": options})
    for config in sorted(_recipe(machine).shortest(_SEEDS_A_PLOTLINE), key=lambda config: config.items or 0):
        life = machine()
        try:
            life.begin(config)
            life.tell(len(life.story.items))
        finally:
            life.teardown()
    repeatable = settings(
        max_examples=examples,
        stateful_step_count=_STEPS,
        derandomize=True,
        database=None,
        deadline=None,
        report_multiple_bugs=False,
        phases=[Phase.generate, Phase.shrink],
        # The time is mostly the user's own system's.
        suppress_health_check=[HealthCheck.too_slow],
    )
    run_state_machine_as_test(machine, settings=repeatable)
