"""What the harness needs of a model, and a Python function as one."""

import asyncio
import inspect
import os
import re
import threading
from collections.abc import Awaitable, Callable, Iterable
from hashlib import sha256
from typing import Any, Literal, Protocol

from attrs import frozen

from lifegen.harness.prompts import Messages
from lifegen.schema.text import spelled_out
from lifegen.scoring.answers import as_text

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

    def result(self, value: Any) -> Any:
        if not inspect.isawaitable(value):
            return value
        with self._lock:
            if self._loop is None:
                self._loop = asyncio.new_event_loop()
                threading.Thread(target=_serve, args=[self._loop], daemon=True).start()
        result, error = asyncio.run_coroutine_threadsafe(_outcome(value), self._loop).result()
        if error is not None:
            raise error
        return result

    def close(self) -> None:
        if self._loop is not None:
            self._loop.call_soon_threadsafe(self._loop.stop)


def _serve(loop: asyncio.AbstractEventLoop) -> None:
    loop.run_forever()
    loop.close()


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
        if not isinstance(reply, str | list | dict | int | float):
            return Reply("failed", error=f"the function must return text, not {type(reply).__name__}")
        return Reply("ok", as_text(reply))
