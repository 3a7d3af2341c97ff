"""What the harness needs of a model, and a Python function as one."""

import asyncio
import inspect
import os
import re
import threading
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import Future
from contextlib import closing
from hashlib import sha256
from queue import SimpleQueue
from typing import Any, Literal, Protocol

from attrs import frozen

from lifegen.harness.prompts import Messages
from lifegen.schema.text import spelled_out
from lifegen.scoring.answers import as_text
from lifegen.scoring.forms import content_of

Function = Callable[[Messages], Any]

_SECRET_NAME = re.compile(r"(?:^|_)(?:KEY|TOKEN|SECRET|PASSWORD)$")
# A shorter one is a stand-in such as "none", and removing it would damage ordinary words.
_SHORTEST_SECRET = 8
_LONGEST_ERROR = 400


@frozen
class Reply:
    status: Literal["ok", "cut_off", "failed"]
    reply: str | None = None
    error: str | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    reasoning: str | None = None
    attempts: int = 1


class Model(Protocol):
    name: str

    def __call__(self, messages: Messages) -> Reply:
        """Raises `RunError` if no later call could succeed either."""


class NoReply(Exception):
    """A call failed or was cut off, so whatever rests on it goes unanswered."""


class Halted(Exception):
    """The run is ending early. What it has is still scored."""


def name_of(function: Callable[..., Any]) -> str:
    function = getattr(function, "func", function)
    named = function if hasattr(function, "__qualname__") else type(function)
    name = f"{named.__module__}:{named.__qualname__}"
    if name.endswith("<lambda>"):
        code = function.__code__
        constants = [each for each in code.co_consts if isinstance(each, str | int | float)]
        name += f":{sha256(repr((code.co_code, code.co_names, constants)).encode()).hexdigest()[:8]}"
    return name


def without_secrets(text: str, secrets: Iterable[str]) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        if len(secret) >= _SHORTEST_SECRET:
            text = text.replace(secret, "[hidden]")
    return text


def error_text(error: BaseException | str, secrets: Iterable[str] = ()) -> str:
    """One line, fit to save. Clients quote keys in their errors, and a user's code may hold any key."""
    text = error if isinstance(error, str) else f"{type(error).__name__}: {error}"
    return " ".join(without_secrets(text, [*secrets, *_environment_secrets()]).split())[:_LONGEST_ERROR]


def fit_to_show(text: str) -> str:
    """Lines from a user's code, with no key and nothing that a terminal would obey."""
    return spelled_out(without_secrets(text, _environment_secrets()))


def _environment_secrets() -> list[str]:
    return [value.strip() for name, value in os.environ.items() if _SECRET_NAME.search(name)]


class Awaiter:
    """Runs a user's coroutines on one loop in its own thread, since the caller's loop may be running already."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._thread: threading.Thread | None = None
        self._calls: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()

    def result(self, value: Any) -> Any:
        if not inspect.isawaitable(value):
            return value
        if threading.current_thread() is self._thread:
            # An async memory has called an async model, and this loop cannot wait for itself.
            with closing(Awaiter()) as other:
                return other.result(value)
        result, error = asyncio.run_coroutine_threadsafe(_outcome(value), self._started()).result()
        if error is not None:
            raise error
        return result

    def on_its_thread(self, call: Callable[[], Any]) -> Any:
        """Call plain code on the loop's thread. The loop pauses for it, so it is free to use `asyncio.run`."""
        outcome: Future[Any] = Future()
        self._pause_for((call, outcome))
        return outcome.result()

    def close(self) -> None:
        if self._loop is not None:
            self._pause_for(None)

    def _started(self) -> asyncio.AbstractEventLoop:
        with self._lock:
            if self._loop is None:
                self._loop = asyncio.new_event_loop()
                self._thread = threading.Thread(target=self._serve, args=[self._loop], daemon=True)
                self._thread.start()
            return self._loop

    def _pause_for(self, call: tuple[Callable[[], Any], Future[Any]] | None) -> None:
        loop = self._started()

        def pause() -> None:
            self._calls.put(call)
            loop.stop()

        loop.call_soon_threadsafe(pause)

    def _serve(self, loop: asyncio.AbstractEventLoop) -> None:
        with closing(loop):
            while True:
                if self._calls.empty():
                    loop.run_forever()
                elif (waiting := self._calls.get()) is None:
                    return
                else:
                    call, outcome = waiting
                    try:
                        outcome.set_result(call())
                    except BaseException as error:
                        outcome.set_exception(error)


async def _outcome(value: Awaitable[Any]) -> tuple[Any, BaseException | None]:
    # Left to itself, a KeyboardInterrupt would end the loop and leave every caller waiting.
    try:
        return await value, None
    except (Exception, KeyboardInterrupt, SystemExit) as error:
        return None, error


class FunctionModel:
    def __init__(self, function: Function, awaiter: Awaiter) -> None:
        self.name = name_of(function)
        self._function, self._awaiter = function, awaiter

    def __call__(self, messages: Messages) -> Reply:
        try:
            # A copy, since chat code often appends to the list, and the saved prompt must be the one sent.
            reply = self._awaiter.result(self._function([dict(message) for message in messages]))
        except Exception as error:
            return Reply("failed", error=error_text(error))
        content = content_of(reply)
        if content is False or not isinstance(content, str | list | dict | int | float):
            return Reply("failed", error=error_text(f"the function must return text, not {reply!r}"))
        return Reply("ok", as_text(content))
