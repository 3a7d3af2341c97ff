"""LoCoMo's format: one array, with an object for each conversation and its questions."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time
from pathlib import Path
from typing import Any

from lifegen.harness.prompts import day_words, items_before, words
from lifegen.integrations.output import Written, write_array
from lifegen.integrations.sessions import (
    PREMISED,
    UNANSWERABLE,
    evidence_turns,
    is_on_one_fact,
    labelled_text,
    short_answer,
)
from lifegen.schema.rows import Item, Probe
from lifegen.schema.story import Story
from lifegen.world.attributes import RUMOUR_SUFFIX

LIMITS = (
    "It holds the ask task alone: no checks, reads, cases, timeline, aliases, traps or twins.",
    "It has no question date, so each question begins with its own.",
    "Every question sees the whole conversation. One that later sessions would unsettle gets a shorter conversation.",
    "It has no third speaker, so an email, a tool result or a web page is an assistant turn with a label.",
    "Its word overlap cannot grade category 3. Give replies to `lifegen score --task ask`, by `probe_id`.",
)

# Part of the format, so they follow neither the locale nor the language of the stories.
_MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
_MULTI_HOP, _TEMPORAL, _OPEN, _SINGLE_HOP, _ADVERSARIAL = range(1, 6)
_MEMORYBENCH_SESSIONS = 100
_SILENCE = "..."


def write(stories: Iterable[Story], path: Path) -> Written:
    counts: Counter[str] = Counter(conversations=0, questions=0)
    too_long = 0

    def counted() -> Iterator[dict[str, Any]]:
        nonlocal too_long
        for story in stories:
            for sample in _samples(story):
                counts.update(conversations=1, questions=len(sample["qa"]))
                too_long += f"session_{_MEMORYBENCH_SESSIONS + 1}" in sample["conversation"]
                yield sample

    write_array(path, counted())
    warning = (
        f"memorybench reads only the first {_MEMORYBENCH_SESSIONS} sessions of a conversation, and {too_long:,} of "
        "these have more. Give it the longmemeval format, or shorter stories."
    )
    return Written(dict(counts), (warning,) if too_long else ())


def _samples(story: Story) -> Iterator[dict[str, Any]]:
    whole = len(story.items)
    probes_by_length: dict[int, list[Probe]] = {whole: []}
    for probe in story.probes:
        seen = len(items_before(story, probe))
        probes_by_length.setdefault(whole if _survives_hindsight(story, probe, seen) else seen, []).append(probe)
    for length, probes in probes_by_length.items():
        yield {
            "sample_id": story.story_id if length == whole else f"{story.story_id}-{length}",
            "conversation": _conversation(story, story.items[:length]),
            "qa": [_question(story, probe) for probe in probes],
        }


def _survives_hindsight(story: Story, probe: Probe, seen: int) -> bool:
    """Whether the key still holds for a reader who has the question's date, and sees the later items too."""
    if not is_on_one_fact(probe):
        return seen == len(story.items)
    timeline = story.timeline

    def is_told_later(attribute: str) -> bool:
        return any(timeline.position(event.item_id) >= seen for event in timeline.events(probe.subject, attribute))

    if is_told_later(probe.attribute + RUMOUR_SUFFIX):
        return False
    if not is_told_later(probe.attribute):
        return True
    return probe.kind not in UNANSWERABLE and any(
        record.last.value == probe.answer and not record.forgotten_in and record.surely_holds(probe.about)
        for record in timeline.records(probe.subject, probe.attribute)
    )


def _conversation(story: Story, items: Sequence[Item]) -> dict[str, Any]:
    user, assistant = story.user.name, words("export.assistant")
    conversation: dict[str, Any] = {"speaker_a": user, "speaker_b": assistant}
    for session, item in enumerate(items, 1):
        conversation[f"session_{session}_date_time"] = _stamp(item.at)
        conversation[f"session_{session}"] = [
            {
                # Under the user's name, an injected instruction would be the user's own wish.
                "speaker": user if turn.speaker == "user" else assistant,
                "dia_id": f"D{session}:{number}",
                "text": labelled_text(item, turn),
            }
            for number, turn in enumerate(item.turns, 1)
        ]
    # LoCoMo's script takes both names from the first session, which may be an email, or nothing yet.
    conversation.setdefault("session_1_date_time", _stamp(datetime.combine(story.start, time())))
    first = conversation.setdefault("session_1", [])
    for speaker in (user, assistant):
        if all(turn["speaker"] != speaker for turn in first):
            first.append({"speaker": speaker, "dia_id": f"D1:{len(first) + 1}", "text": _SILENCE})
    return conversation


def _question(story: Story, probe: Probe) -> dict[str, Any]:
    day = probe.asked_at.date()
    dated = words(
        "export.question", question=probe.question, name=story.user.name, month=_MONTHS[day.month - 1], **day_words(day)
    )
    row = {
        "question": dated,
        "answer": _answer(probe),
        "evidence": [
            f"D{position + 1}:{turn + 1}"
            for position in sorted(map(story.timeline.position, probe.evidence))
            for turn in evidence_turns(story, probe, story.items[position])
        ],
        "category": _category(probe),
    }
    if row["category"] == _ADVERSARIAL:
        row["adversarial_answer"] = row["answer"]
    return {**row, "probe_id": probe.probe_id, "kind": probe.kind}


def _answer(probe: Probe) -> str:
    kind: str = probe.kind
    if kind == "unknown":
        # The script offers `answer` as the wrong choice, beside "not mentioned".
        return probe.traps[0].value if probe.traps else words("export.guess")
    if kind == "when" and re.fullmatch(r"\d{4}-\d\d-\d\d", probe.answer):
        # Graded by the words that it shares with a reply, which follows the sessions' own dates.
        day = date.fromisoformat(probe.answer)
        return f"{day.day} {_MONTHS[day.month - 1]} {day.year}"
    return short_answer(probe).replace("; ", ", ") if kind == "list" else short_answer(probe)


def _category(probe: Probe) -> int:
    """The script asks for a date in category 2, and grades each part between commas in category 1."""
    if probe.kind in (*PREMISED, "abstain", "act"):
        return _OPEN
    by_kind = {"when": _TEMPORAL, "unknown": _ADVERSARIAL, "list": _MULTI_HOP}
    return by_kind.get(probe.kind, _MULTI_HOP if len(probe.evidence) > 1 else _SINGLE_HOP)


def _stamp(at: datetime) -> str:
    half = "am" if at.hour < 12 else "pm"
    return f"{at.hour % 12 or 12}:{at:%M} {half} on {at.day} {_MONTHS[at.month - 1]}, {at.year}"
