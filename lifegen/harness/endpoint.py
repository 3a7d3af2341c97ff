"""A model behind an OpenAI-compatible server."""

import asyncio
import json
import os
import re
import threading
from collections.abc import Awaitable, Callable
from random import Random
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from attrs import define, evolve

from lifegen.harness.faults import prompt_cut
from lifegen.harness.files import RunError
from lifegen.harness.models import Awaiter, Halted, Model, Reply, error_text, without_secrets
from lifegen.harness.prompts import Messages
from lifegen.harness.responses import is_of_one_request, is_out_of_credit, read_chat, read_embedding, retry_after
from lifegen.schema.errors import ConfigError
from lifegen.schema.extras import needs_extra

Send = Callable[[], Awaitable[Any]]

KEY_VARIABLE = "OPENAI_API_KEY"
FIRST_WAIT = 0.5
_LONGEST_WAIT = 60.0
_FAILURES_BEFORE_HALTING = 5

_HOPELESS = {401: "the key", 402: "the account's credit", 403: "the key", 404: "the model's name and the base URL"}
_JSON_MODE = re.compile(r"response.?format|json.?(?:object|mode)", re.IGNORECASE)
_TOO_LONG = re.compile(r"context|too long|too many tokens|exceed", re.IGNORECASE)
_BAD_SETTING = re.compile(
    r"api.?key|temperature|reasoning.?effort|max_(?:completion_)?tokens|(?:invalid|unknown|no such) model"
    r"|model.{0,80}(?:not.found|not exist)|not a valid model",
    re.IGNORECASE,
)


class _Passing(Exception):
    """A fault that another attempt may not meet."""

    def __init__(self, problem: str, wait: float | None = None, unreachable: bool = False) -> None:
        super().__init__(problem)
        self.wait, self.unreachable = wait, unreachable


def public_url(url: str | None) -> str | None:
    """Without the parts in which a key may travel."""
    if url is None:
        return None
    try:
        parts = urlsplit(str(url))
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_web = False
    if not is_web or not str(url).isprintable():
        raise ConfigError("the base URL must be a web address, such as http://127.0.0.1:8000/v1")
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


class Server:
    """One address and key, with the retries that all of its models share."""

    def __init__(
        self, base_url: str | None, key_variable: str | None, timeout: float, retries: int, stop: threading.Event
    ) -> None:
        base_url = base_url or os.environ.get("OPENAI_BASE_URL") or None
        self.url = public_url(base_url) or "the default server"
        key = _key(key_variable, is_needed=base_url is None)
        with needs_extra("openai", "calling a model by name"):
            import openai
        parts = urlsplit(base_url or "")
        query = dict(parse_qsl(parts.query))
        self._secrets = [key, parts.password or "", *query.values()]
        # The client's own retries pass over a body that is not JSON, and cannot be interrupted.
        self.client = openai.AsyncOpenAI(
            base_url=base_url and base_url.partition("?")[0],
            default_query=query,
            api_key=key or "none",
            timeout=timeout,
            max_retries=0,
        )
        # Async, since the client's time-out is for each read, and only cancelling can end a reply that trickles.
        self._awaiter = Awaiter()
        self._timeout, self._retries, self._stop = timeout, retries, stop
        self._alone = threading.Lock()
        self._answered: set[str] = set()
        self._failures = 0
        self._refusal: str | None = None

    def close(self) -> None:
        self._awaiter.result(self.client.close())
        self._awaiter.close()

    def call(self, model: str, send: Send, read: Callable[[Any], Reply]) -> Reply:
        # Until a model has answered once, its calls go singly, so a bad key or name costs one request.
        if model not in self._answered:
            with self._alone:
                if model not in self._answered:
                    return self._with_retries(model, send, read)
        return self._with_retries(model, send, read)

    def _with_retries(self, model: str, send: Send, read: Callable[[Any], Reply]) -> Reply:
        attempts = 0
        while True:
            if self._refusal:
                raise RunError(self._refusal)
            if self._stop.is_set():
                raise Halted
            attempts += 1
            try:
                reply = self._attempt(model, send, read)
            except _Passing as fault:
                never_reached = fault.unreachable and not self._answered
                if attempts > (min(self._retries, 2) if never_reached else self._retries):
                    return self._give_up(fault, attempts)
                backoff = FIRST_WAIT * 2 ** min(attempts - 1, 10) * Random().uniform(0.5, 1)
                self._stop.wait(min(backoff if fault.wait is None else fault.wait, _LONGEST_WAIT))
            else:
                self._answered.add(model)
                text, reasoning = (
                    each and without_secrets(each, self._secrets) for each in (reply.reply, reply.reasoning)
                )
                return evolve(reply, reply=text, reasoning=reasoning, attempts=attempts)

    def _give_up(self, fault: _Passing, attempts: int) -> Reply:
        problem = error_text(str(fault), self._secrets)
        if fault.unreachable and not self._answered:
            raise self.refuse(f"cannot reach {self.url} ({problem}); check the base URL, and that the server is up")
        self._failures += 1
        if fault.unreachable or (not self._answered and self._failures >= _FAILURES_BEFORE_HALTING):
            self._stop.set()
        return Reply("failed", error=problem, attempts=attempts)

    def _attempt(self, model: str, send: Send, read: Callable[[Any], Reply]) -> Reply:
        import openai

        try:
            body = self._awaiter.result(asyncio.wait_for(send(), self._timeout)).content
        except (openai.APITimeoutError, TimeoutError):
            raise _Passing("the call timed out") from None
        except openai.APIConnectionError as error:
            cause = error.__cause__ or error
            raise _Passing(f"{type(cause).__name__}: {cause}", None, type(cause).__name__ == "ConnectError") from None
        except openai.APIStatusError as error:
            status, wait = error.status_code, retry_after(error.response.headers.get("retry-after"))
            said = error.body.get("message") if isinstance(error.body, dict) else None
            problem = f"HTTP {status}: {error_text(str(said or error.body or ''), self._secrets)}"
            if is_out_of_credit(error.body):
                status = 402
        else:
            try:
                return read(json.loads(body))
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
                shown = error_text(body.decode("utf-8", "replace"), self._secrets)[:120]
                raise _Passing(f"the response is not in the OpenAI format: {shown}") from None
        if status in (408, 409, 429) or status >= 500:
            raise _Passing(problem, wait)
        if is_of_one_request(status, problem):
            return Reply("failed", error=problem)
        if status in _HOPELESS:
            raise self.refuse(f"{self.url} refused {model!r} ({problem}); check {_HOPELESS[status]}")
        if model not in self._answered and _BAD_SETTING.search(problem) and not _TOO_LONG.search(problem):
            raise self.refuse(f"{self.url} refused {model!r} with these settings ({problem})")
        return Reply("failed", error=problem)

    def refuse(self, message: str) -> RunError:
        """End the run: every later call raises this too."""
        self._refusal = message
        return RunError(message)


class ChatModel:
    def __init__(self, server: Server, name: str, **options: Any) -> None:
        self.name, self._server = name, server
        self._options = {option: value for option, value in options.items() if value is not None}
        self._limit_name = "max_tokens"
        self._takes_formats = True

    def __call__(self, messages: Messages, response_format: object = None) -> Reply:
        reply = self._server.call(self.name, lambda: self._send(messages, response_format), read_chat)
        if problem := prompt_cut((str(message.get("content")) for message in messages), reply.input_tokens):
            raise self._server.refuse(f"{self._server.url} cannot serve {self.name!r}: {problem}")
        return reply

    async def _send(self, messages: Any, response_format: object) -> Any:
        import openai

        options = {self._limit_name if name == "max_tokens" else name: value for name, value in self._options.items()}
        if response_format and self._takes_formats:
            options["response_format"] = response_format
        try:
            create = self._server.client.chat.completions.with_raw_response.create
            return await create(model=self.name, messages=messages, **options)
        except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
            if "max_tokens" in options and "max_completion_tokens" in str(error.body):
                # Some models take only the newer name, while many servers silently ignore it.
                self._limit_name = "max_completion_tokens"
            elif "response_format" in options and _JSON_MODE.search(str(error.body)):
                # LM Studio, for one, has no JSON mode. The prompt asks for JSON all the same.
                self._takes_formats = False
            else:
                raise
        return await self._send(messages, response_format)


@define
class _Formatted:
    name: str
    model: ChatModel
    response_format: object

    def __call__(self, messages: Messages) -> Reply:
        return self.model(messages, self.response_format)


def with_format(model: Model, response_format: object) -> Model:
    """The model, asked for a format such as JSON. A function cannot be asked, and stays as it is."""
    return _Formatted(model.name, model, response_format) if isinstance(model, ChatModel) else model


class EmbeddingModel:
    """Its reply is the vector as JSON text, so that it is saved and resumed like any other call."""

    def __init__(self, server: Server, name: str) -> None:
        self.name, self._server = name, server

    def __call__(self, messages: Messages) -> Reply:
        create, text = self._server.client.embeddings.with_raw_response.create, messages[0]["content"]
        return self._server.call(
            self.name, lambda: create(model=self.name, input=[text], encoding_format="float"), read_embedding
        )


def _key(variable: str | None, is_needed: bool) -> str:
    if variable is not None and not os.environ.get(variable):
        # Not quoted, since it may be the key itself, given by mistake.
        raise ConfigError("api_key_env must be the name of an environment variable that is set and holds the key")
    key = os.environ.get(variable or KEY_VARIABLE, "").strip()
    if is_needed and not key:
        raise ConfigError(f"there is no key in {KEY_VARIABLE}; set it, or give --base-url for a server that needs none")
    if not (key.isascii() and key.isprintable()):
        raise ConfigError(f"the key in {variable or KEY_VARIABLE} holds a character that no key has")
    return key
