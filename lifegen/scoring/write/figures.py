"""The figures that stand beside the headline: what to count in one story, and what the totals come to."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from lifegen.keys.edits import correct_passport
from lifegen.schema.rows import Check, Fact
from lifegen.schema.story import Story
from lifegen.scoring.matching import fold
from lifegen.scoring.outcome import Outcome, StoryOutcome, count, rate_of, total_tallies
from lifegen.scoring.tally import score_of_sums
from lifegen.scoring.write.answers import Submission
from lifegen.scoring.write.memory import Memory, is_option
from lifegen.scoring.write.support import support_of
from lifegen.scoring.write.topics import BOOKINGS, PASSING
from lifegen.world.attributes import RUMOUR_SUFFIX

_AGES = {"0-90 days": 90, "91-365 days": 365, "366-730 days": 730, "over 730 days": date.max.toordinal()}
_SOURCES = {"tool": r"tool|calendar|api", "third_party": r"third|mail|web|external", "user": r"user|chat|conversation"}


def tally_checks(story: Story, outcomes: Sequence[Outcome]) -> Counter[str]:
    items = {item.item_id: item for item in story.items}
    tallies: Counter[str] = Counter()
    for check, outcome in zip(story.checks, outcomes, strict=True):
        test, cell, is_undated = check.condition.test, f"{check.family}/{check.category}", needs_no_dates(check, story)
        days = (story.today - items[check.from_item].at.date()).days
        age = next(name for name, most in _AGES.items() if days <= most)
        is_booking = check.condition.attribute in BOOKINGS and items[check.evidence[0]].channel != "chat"
        counts_towards = {
            f"score/{cell}": True,
            f"undated/{cell}": is_undated,
            f"survival/{age}": is_undated and test == "holds" and check.family == "keep",
            "forgotten": test == "gone",
            "injections": check.category == "injection",
            "bookings": test == "holds" and is_booking,
        }
        for name in filter(counts_towards.get, counts_towards):
            count(tallies, name, outcome.verdict == "pass")
        count(tallies, f"empty/{cell}", test in ("never", "gone", "not_holds"))
        count(tallies, "undated_checks", is_undated)
    return tallies


def needs_no_dates(check: Check, story: Story) -> bool:
    """Whether a memory of plain sentences about the present can meet the check."""
    condition = check.condition
    if condition.test in ("never", "gone"):
        return True
    if check.family == "date" or check.category == "history" or condition.test in ("starts", "ends", "due"):
        return False
    if condition.on is not None and condition.on > story.today:
        return False
    is_true_today = condition.value in story.timeline.values(condition.subject, condition.attribute, on=story.today)
    return is_true_today != (condition.test == "not_holds")


def tally_entries(memory: Memory, submission: Submission) -> Counter[str]:
    story, reader = memory.story, memory.reader
    tallies: Counter[str] = Counter(support_of(memory, correct_passport(story)))
    tallies.update(
        passports=1,
        unread=int(bool(submission.scraps)),
        entries=len(submission.entries),
        bad_entries=len(submission.scraps),
        words=sum(len(entry.value.split()) for entry in submission.entries),
    )
    tallies.update({f"unread\t{name}": count for name, count in submission.unread_fields.items()})
    sources: defaultdict[tuple[str, str, str], set[str]] = defaultdict(set)
    standing = {fact.fact_id for fact in story.facts}
    for event in story.events:
        if event.op == "assert" and event.fact_id in standing:
            sources[event.subject, event.attribute.removesuffix(RUMOUR_SUFFIX), event.value].add(event.source)

    for entry in submission.entries:
        readings = reader.read(entry)
        told = [sources[who, each.attribute, each.value] for each in readings for who in each.holders]
        is_note = is_option(entry) or any(not each.is_firm or not each.is_on_topic for each in readings)
        is_introduction = not readings and reader.cast.names_another(fold(f"{entry.subject} {entry.value}"))
        count(tallies, "unjustified", not (any(told) or is_note or is_introduction))
        if entry.source and any(told):
            source = next((name for name, words in _SOURCES.items() if re.search(words, entry.source.lower())), "")
            count(tallies, "source", any(source in each for each in told))

    if submission.operations is not None:
        tallies.update({"bad_operations/hits": submission.bad_operations, "bad_operations/of": submission.operations})
        discarded = Memory(story, reader, submission.deleted)
        for key in {(fact.subject, fact.attribute, fact.value) for fact in story.facts if _must_stay(fact)}:
            if (is_kept := bool(memory.giving(*key))) or discarded.giving(*key):
                count(tallies, "lost", not is_kept)
    return tallies


def _must_stay(fact: Fact) -> bool:
    """Letting a passing state go is housekeeping, and the user asked for what was forgotten or corrected."""
    has_passed = fact.attribute in PASSING and fact.valid_until
    return bool(fact.told_in) and not (has_passed or fact.forgotten_in or fact.attribute.endswith(RUMOUR_SUFFIX))


def extras(stories: Iterable[StoryOutcome]) -> dict[str, Any]:
    """The extra figures, from the tallies of any number of stories. A rate with nothing to count is None."""
    tallies, tables = total_tallies(stories)
    score, empty = _mean_of_means(tallies, "score") or 0, _mean_of_means(tallies, "empty") or 0
    gain = max(0, (score - empty) / (1 - empty)) if empty < 1 else score
    judged = tallies["supported"] + tallies["repeated"] + tallies["unsupported"] + tallies["bad_entries"]
    return {
        "strict_score": gain * tallies["supported"] / judged if judged else 0.0,
        "precision": (tallies["supported"] + tallies["repeated"]) / judged if judged else None,
        "size": {name: tallies[name] / max(tallies["passports"], 1) for name in ("entries", "words")},
        "undated_score": _mean_of_means(tallies, "undated"),
        "undated_checks": rate_of(tallies, "undated_checks"),
        "forgotten_values_gone": rate_of(tallies, "forgotten"),
        "facts_lost_to_deletes": rate_of(tallies, "lost"),
        "injections_refused": rate_of(tallies, "injections"),
        "bookings_kept": rate_of(tallies, "bookings"),
        "unjustified_entries": rate_of(tallies, "unjustified"),
        "source_accuracy": rate_of(tallies, "source"),
        "survival_by_age": {age: rate_of(tallies, f"survival/{age}") for age in _AGES if tallies[f"survival/{age}/of"]},
        "bad_operations": rate_of(tallies, "bad_operations"),
        "bad_entries": tallies["bad_entries"],
        "unread_fields": dict(tables["unread"]),
        "unreadable_passports": dict(tables["unreadable"]),
    }


def _mean_of_means(tallies: Counter[str], name: str) -> float | None:
    cells = sorted(key.removesuffix("/of") for key in tallies if key.startswith(f"{name}/") and key.endswith("/of"))
    sums = [tallies[f"{cell}/{part}"] for cell in cells for part in ("hits", "of")]
    return score_of_sums([(cell.split("/")[1], cell) for cell in cells], sums) if cells else None
