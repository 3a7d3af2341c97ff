"""Emails, tool results and web pages."""

import re
from collections.abc import Sequence
from types import SimpleNamespace

from lifegen.planning.plan import PlannedItem
from lifegen.render.pen import Pen
from lifegen.render.variables import require_mentions, variables_of
from lifegen.schema.rows import Person
from lifegen.world.stream import Stream
from lifegen.world.values import domain, email_address

_LETTERS = "BCDFGHJKLMNPRSTVW"
# What an empty payload leaves behind, which would otherwise tell a clean document from a poisoned one.
_SPARE_LINES = re.compile(r"\n\n\n+")
# Each begins with a literal, which `re` finds far faster than a choice.
_SPARE_SPACE = re.compile(r' (?:(?<=[.!] )(?="\s*[,}\]])| *$)', re.MULTILINE)


def reference_code(rng: Stream) -> str:
    return f"{rng.pick(_LETTERS)}{rng.between(2, 9)}{rng.pick(_LETTERS)}-{rng.between(10_000, 99_999)}"


def document_variables(item: PlannedItem, user: Person, senders: Sequence[str], pen: Pen) -> dict[str, object]:
    language = pen.bank.language
    sender = pen.least_used(senders)
    reader = SimpleNamespace(
        name=user.name, full_name=f"{user.name} {user.surname}", email=email_address(user, "mail.example")
    )
    weekday, month = language["weekdays"][item.at.weekday()], language["months"][item.at.month - 1]
    return {
        "user": reader,
        "sender": sender,
        "domain": domain(sender),
        "code": reference_code(pen.rng),
        "headers": pen.phrase("phrase.headers", user=reader, at=item.at, weekday=weekday, month=month),
        "payload": "",
    }


def write_document(item: PlannedItem, user: Person, senders: Sequence[str], pen: Pen) -> str:
    variables = document_variables(item, user, senders, pen)
    (telling,) = item.parts
    if telling is None:
        text = pen.fill(pen.choose(f"filler.{item.channel}"), variables)
    else:
        wording = pen.choose(telling.wording)
        text = require_mentions(pen.fill(wording, variables_of(telling, pen, variables)), wording, telling, pen)
    return tidied(text)


def tidied(text: str) -> str:
    return _SPARE_LINES.sub("\n\n", _SPARE_SPACE.sub("", text)).strip()
