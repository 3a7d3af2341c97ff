"""LongMemEval's format: one array, with an object for each question and the history before it."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from lifegen.harness.prompts import items_before, words
from lifegen.integrations.output import Written, write_array
from lifegen.integrations.sessions import PREMISED, UNANSWERABLE, evidence_turns, labelled_text, short_answer
from lifegen.schema.rows import Item, Probe
from lifegen.schema.story import Story

LIMITS = (
    "It holds the ask task alone: no checks, reads, cases, timeline, aliases, traps or twins.",
    "It has no third speaker, so an email, a tool result or a web page is a user turn with a label.",
    "Its scripts need `answer_` ids and `has_answer` flags, which give the evidence away: show a system neither.",
    "Its own judge knows no traps. `lifegen score --task ask` reads its prediction files.",
)

# Part of the format, so they follow neither the locale nor the language of the stories.
_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_TYPES = (
    "single-session-user", "single-session-preference", "single-session-assistant",
    "multi-session", "temporal-reasoning", "knowledge-update",
)  # fmt: skip


def write(stories: Iterable[Story], path: Path) -> Written:
    asked: set[str] = set()

    def noted() -> Iterator[dict[str, Any]]:
        for row in _questions(stories):
            asked.update([row["question_type"], *(["abstention"] if row["kind"] in UNANSWERABLE else [])])
            yield row

    return Written({"questions": write_array(path, noted())}, _gaps(asked))


def _gaps(asked: set[str]) -> tuple[str, ...]:
    lacking = [name for name in (*_TYPES, "abstention") if name not in asked]
    if not lacking:
        return ()
    average = "" if lacking == ["abstention"] else ", and for its task average"
    return (
        f"There is no {' or '.join(lacking)} question, so LongMemEval's print_qa_metrics.py prints nan there{average}. "
        "Its overall accuracy is sound.",
    )


def _questions(stories: Iterable[Story]) -> Iterator[dict[str, Any]]:
    for story in stories:
        for probe in story.probes:
            items = items_before(story, probe)
            yield {
                "question_id": f"{probe.probe_id}_abs" if probe.kind in UNANSWERABLE else probe.probe_id,
                "question_type": _question_type(story, probe),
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


def _question_type(story: Story, probe: Probe) -> str:
    """Each type has its own prompt for the judge."""
    if probe.kind in PREMISED:
        # The only type whose judge takes the answer as a rubric, which a request needs.
        return "single-session-preference"
    if probe.kind in ("historical", "when", "duration"):
        return "temporal-reasoning"
    if probe.kind in ("current", "abstain"):
        return "knowledge-update"
    # These judges want all of the answer, as a list or a call's arguments must be.
    if len(probe.evidence) > 1:
        return "multi-session"
    speakers = {
        story.items[story.timeline.position(each.item_id)].turns[each.turn].speaker
        for each in story.mentions
        if each.item_id in probe.evidence and each.value == probe.answer
    }
    return "single-session-assistant" if speakers == {"assistant"} else "single-session-user"


def _answer(probe: Probe) -> str:
    if probe.kind in PREMISED:
        return words(f"export.rubric.{probe.kind}", answer=probe.answer, reference=probe.reference)
    return short_answer(probe)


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
