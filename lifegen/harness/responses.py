"""Read what OpenAI-compatible servers send back, each in its own dialect."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from json import dumps
from typing import Any

from attrs import evolve

from lifegen.harness.faults import is_blank
from lifegen.harness.models import Reply

# Searched for, since Mistral ends with "model_length" and Gemini with "content_filter: RECITATION".
_RAN_OUT = re.compile(r"length|max_tokens|context_window", re.IGNORECASE)
_BROKE_OFF = re.compile(
    r"filter|safety|recitation|prohibited|blocklist|sensitive|guardrail|refusal"
    r"|error|abort|cancel|timeout|insufficient|malformed",
    re.IGNORECASE,
)
_NO_CREDIT = re.compile(r"insufficient_quota|credit balance is too low", re.IGNORECASE)
_OF_ONE_REQUEST = {
    402: re.compile(r"fewer max_tokens|can only afford|prompt tokens limit", re.IGNORECASE),
    403: re.compile(r"moderation|flagged", re.IGNORECASE),
}


def read_chat(body: Any) -> Reply:
    choice = body["choices"][0]
    ending = "error" if choice.get("error") else str(choice.get("finish_reason"))
    # A filter may leave no message at all.
    message = (choice.get("message") or {}) if _BROKE_OFF.search(ending) else choice["message"]
    text = message.get("content") or message.get("refusal") or ""
    if not isinstance(text, str):
        text = "".join(part["text"] for part in text if part["type"] == "text")
    reasoning = message.get("reasoning_content") or message.get("reasoning")
    reply = Reply("ok", text, None, *_usage(body), reasoning if isinstance(reasoning, str) else None)
    if _RAN_OUT.search(ending):
        return evolve(reply, status="cut_off", error="the reply reached the output limit")
    if _BROKE_OFF.search(ending):
        return evolve(reply, status="failed", error=f"the server ended the reply early: {ending[:60]}")
    if not is_blank(text):
        return reply
    if text.strip() or reasoning:
        return evolve(reply, status="cut_off", error="the reply is all reasoning")
    return evolve(reply, status="failed", error="the reply is empty")


def read_embedding(body: Any) -> Reply:
    vector = [float(number) for number in body["data"][0]["embedding"]]
    return Reply("ok", dumps(vector), None, _usage(body)[0], 0)


def is_out_of_credit(error: object) -> bool:
    """OpenAI says so with a 429, in the error's code or type, and Anthropic with a 400, in its message."""
    fields = (error.get(name) for name in ("code", "type", "message")) if isinstance(error, dict) else [error]
    return any(_NO_CREDIT.search(str(field)) for field in fields)


def is_of_one_request(status: int, problem: str) -> bool:
    """OpenRouter refuses a costly or a moderated prompt with the status that others keep for the account."""
    return status in _OF_ONE_REQUEST and bool(_OF_ONE_REQUEST[status].search(problem))


def retry_after(header: str | None) -> float | None:
    """The seconds to wait, which the header gives as a number or as a date."""
    with suppress(ValueError):
        return seconds if (seconds := float(header or "")) >= 0 else None
    with suppress(ValueError, OverflowError):
        at = parsedate_to_datetime(header or "")
        return max(0.0, (at.replace(tzinfo=at.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
    return None


def _usage(body: Any) -> tuple[int | None, int | None]:
    usage = body["usage"] if isinstance(body.get("usage"), dict) else {}
    into, out_of, total = (
        count if type(count := usage.get(name)) is int else None
        for name in ("prompt_tokens", "completion_tokens", "total_tokens")
    )
    if into is not None and total is not None and total >= into:
        # Gemini bills thinking as output, and counts it only in the total.
        out_of = max(out_of or 0, total - into)
    return into, out_of
