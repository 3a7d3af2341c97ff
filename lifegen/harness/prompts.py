"""The chat messages of each task. These are pure functions, and read nothing of the answer key."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import cache
from hashlib import sha256

from lifegen.render.bank import Bank
from lifegen.render.expand import compiled
from lifegen.schema.arguments import checked
from lifegen.schema.cases import Case
from lifegen.schema.passport import PassportEntry
from lifegen.schema.reads import Read
from lifegen.schema.rows import Item, Probe
from lifegen.schema.story import Story

Messages = list[dict[str, str]]
"""A system message and a user message, each with `role` and `content`."""


def system_prompt(task: str, *, premises: bool = False, sources: bool = False) -> str:
    """A task's instructions. `premises` is a variant for `ask`, and `sources` one for `write`."""
    default = words(f"{task}.default", sources=sources)
    return words("ask.premises", default=default) if premises else default


@checked
def ask_messages(story: Story, probe: Probe, *, system: str | None = None, recalled: str | None = None) -> Messages:
    """`recalled` is what a memory system gave, and takes the place of the items before the probe."""
    records = items_text(items_before(story, probe)) if recalled is None else recalled
    text = words("ask", records=records, question=probe.question, **day_words(probe.asked_at.date()))
    return messages(system_prompt("ask") if system is None else system, text)


@checked
def write_messages(
    passport: Iterable[PassportEntry], items: Sequence[Item], *, system: str | None = None, sources: bool = False
) -> Messages:
    """One batch. `passport` is the system's own memory so far, with the ids that `apply_operations` gave it."""
    memory = _entries_text(passport, hidden=() if sources else ("source",))
    text = words("write", memory=memory, items=items_text(items), **day_words(items[-1].at.date()))
    return messages(system_prompt("write", sources=sources) if system is None else system, text)


@checked
def read_messages(read: Read, *, system: str | None = None) -> Messages:
    memory = _entries_text(read.memory, hidden=("id", "source"))
    text = words("read", memory=memory, question=read.question, **day_words(read.today))
    return messages(system_prompt("read") if system is None else system, text)


@checked
def reconcile_messages(
    story: Story, case: Case, *, system: str | None = None, profile: Mapping[str, str] | None = None
) -> Messages:
    """`profile` takes the place of the case's `before` under the sequential protocol."""
    items = [story.items[story.timeline.position(item_id)] for item_id in case.item_ids]
    shown = json.dumps(dict(case.before if profile is None else profile), ensure_ascii=False, indent=1)
    text = words("reconcile", profile=shown, items=items_text(items), **day_words(case.today))
    return messages(system_prompt("reconcile") if system is None else system, text)


def items_before(story: Story, probe: Probe) -> list[Item]:
    return [item for item in story.items if item.at < probe.asked_at]


def items_text(items: Iterable[Item]) -> str:
    """Items with their channels, dates and speakers, and no ids."""
    return "\n\n".join(words("item", item=item, **day_words(item.at.date())) for item in items)


def messages(system: str, user: str) -> Messages:
    """An empty system prompt gives no system message, since some models accept none."""
    return [*([{"role": "system", "content": system}] if system else []), {"role": "user", "content": user}]


def words(section: str, /, **variables: object) -> str:
    # Not `expand`, which would read brackets in a story's text or in a reply as alternations.
    return compiled(_bank().wordings(f"prompt.{section}")[0]).render(variables)


def day_words(day: date) -> dict[str, object]:
    return {"today": day, "weekday": _bank().language["weekdays"][day.weekday()]}


def prompts_digest() -> str:
    """Changes with any prompt's wording, so that one run never mixes two.

    The rubrics of edition 2's kinds are left out, so that runs begun without them still resume.
    """
    sections = sorted(_bank().sections.items())
    texts = [each[0].text for name, each in sections if re.match(r"prompt\.(?!rubric\.)", name)]
    return sha256("\0".join(texts).encode()).hexdigest()[:16]


def _entries_text(entries: Iterable[PassportEntry], hidden: tuple[str, ...]) -> str:
    rows = ({name: value for name, value in entry.row().items() if name not in hidden} for entry in entries)
    return "\n".join(json.dumps(row, ensure_ascii=False) for row in rows)


@cache
def _bank() -> Bank:
    return Bank()
