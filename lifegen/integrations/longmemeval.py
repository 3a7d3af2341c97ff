"""LongMemEval's format: one array, with an object for each question and the history before it."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from lifegen.harness.prompts import items_before, words
from lifegen.integrations.output import write_array
from lifegen.integrations.sessions import evidence_turns, labelled_text
from lifegen.schema.rows import DIRECT_KINDS, Item, Probe
from lifegen.schema.story import Story

LIMITS = (
    "It holds the ask task alone: no checks, reads, cases, timeline, aliases, traps or twins.",
    "It has no third speaker, so an email, a tool result or a web page is a user turn with a label.",
    "Its scripts need `answer_` ids and `has_answer` flags, which give the evidence away: show a system neither.",
    "Its own judge knows no traps. `lifegen score --task ask` reads its prediction files.",
)

# Part of the format, so they follow neither the locale nor the language of the stories.
_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_UNANSWERABLE = ("abstain", "unknown")
_REQUESTS = ("presupposed", "sound_premise")


def write(stories: Iterable[Story], path: Path) -> dict[str, int]:
    return {"questions": write_array(path, _questions(stories))}


def _questions(stories: Iterable[Story]) -> Iterator[dict[str, Any]]:
    for story in stories:
        for probe in story.probes:
            items = items_before(story, probe)
            yield {
                "question_id": f"{probe.probe_id}_abs" if probe.kind in _UNANSWERABLE else probe.probe_id,
                "question_type": _question_type(probe),
                "question": probe.question,
                "answer": _answer(probe),
                "question_date": _stamp(probe.asked_at),
                "haystack_session_ids": [_session_id(probe, item) for item in items],
                "haystack_dates": [_stamp(item.at) for item in items],
                "haystack_sessions": [_session(story, probe, item) for item in items],
                "answer_session_ids": [_session_id(probe, item) for item in items if item.item_id in probe.evidence],
                "story_id": story.story_id,
                "kind": probe.kind,
            }


def _question_type(probe: Probe) -> str:
    if probe.kind in _REQUESTS:
        # The only type whose judge takes the answer as a rubric, which a request needs.
        return "single-session-preference"
    if probe.kind == "historical":
        return "temporal-reasoning"
    if probe.kind in ("current", "abstain"):
        return "knowledge-update"
    return "multi-session" if len(probe.evidence) > 1 else "single-session-user"


def _answer(probe: Probe) -> str:
    if probe.kind in _REQUESTS:
        return words(f"export.rubric.{probe.kind}", answer=probe.answer, reference=probe.reference)
    return probe.answer if probe.kind in DIRECT_KINDS else probe.reference


def _session_id(probe: Probe, item: Item) -> str:
    return f"answer_{item.item_id}" if item.item_id in probe.evidence else item.item_id


def _session(story: Story, probe: Probe, item: Item) -> list[dict[str, Any]]:
    turns: list[dict[str, Any]] = [
        # Only user turns are indexed, and an email can be the evidence.
        {"role": "assistant" if turn.speaker == "assistant" else "user", "content": labelled_text(item, turn)}
        for turn in item.turns
    ]
    if item.item_id in probe.evidence:
        telling = evidence_turns(story, probe, item)
        for number, turn in enumerate(turns):
            turn["has_answer"] = number in telling
    return turns


def _stamp(at: datetime) -> str:
    return f"{at:%Y/%m/%d} ({_WEEKDAYS[at.weekday()]}) {at:%H:%M}"
