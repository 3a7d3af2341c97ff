"""The questions that some run did not pass, each with its evidence and the replies."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, zip_longest

from attrs import frozen

from lifegen.harness.files import Row
from lifegen.report.board import Board, Shelf
from lifegen.report.entrants import Entrant
from lifegen.report.passages import Passage, passages_of
from lifegen.report.questions import Question, case_question, questions_of
from lifegen.schema.cases import Case
from lifegen.schema.passport import PassportEntry
from lifegen.schema.story import Story
from lifegen.scoring.answers import as_text
from lifegen.scoring.jsontext import Unreadable
from lifegen.scoring.profiles import read_profile, same_value
from lifegen.scoring.scores import GROUP_NAMES
from lifegen.scoring.write.answers import submission_of

LONGEST_REPLY = 6000

Misses = list[tuple[Entrant, Row]]


@frozen
class Miss:
    """One verdict. For `write`, `entries` are those of the passport that share the check's attribute or value."""

    run: str
    repeat: int | None
    verdict: str
    reason: str
    reply: str | None
    entries: Sequence[PassportEntry] | None


@frozen
class Failure:
    """`question` is None if the dataset is gone."""

    id: str
    story_id: str
    group: str
    asked: int
    question: Question | None
    passages: list[Passage]
    misses: list[Miss]


def failures_of(board: Board, shelf: Shelf, most: int) -> tuple[list[Failure], int]:
    """At most `most` failed questions, the most often failed first, and how many there are in all."""
    misses: defaultdict[str, Misses] = defaultdict(list)
    asked: Counter[str] = Counter()
    for entrant in board.entrants:
        for row in entrant.rows:
            asked[row["id"]] += 1
            if row["verdict"] != "pass":
                misses[row["id"]].append((entrant, row))
    ranked = sorted(misses, key=lambda id: (-sum(row["verdict"] == "fail" for _, row in misses[id]), -len(misses[id])))
    chosen = _fair_share(ranked, misses, GROUP_NAMES[board.task], most)

    answers = {
        (entrant, repeat): {row.get("id"): row for row in entrant.run.answers(repeat)}
        for entrant, repeat in {(entrant, row["repeat"]) for id in chosen for entrant, row in misses[id]}
    }
    keys: dict[str, tuple[Question, list[Passage]]] = {}
    for story in _stories([misses[id][0] for id in chosen], shelf):
        passages = passages_of(story)
        cases = {case.case_id: case for case in story.cases}
        for question in questions_of(story, board.task, passages):
            if case := cases.get(question.id):
                given = (
                    answers.get((each, row["repeat"]), {}).get(row["id"]) for each, row in misses.get(case.case_id, ())
                )
                question = case_question(case, story, passages, _slips(case, filter(None, given)))
            numbers = question.numbers
            keys[question.id] = question, [passage for passage in passages.values() if passage.number in numbers]
    failures = []
    for id in chosen:
        first = misses[id][0][1]
        key, shown = keys.get(id, (None, []))
        told = [_miss(entrant, row, answers[entrant, row["repeat"]], key) for entrant, row in misses[id]]
        failures.append(Failure(id, first["story_id"], first[GROUP_NAMES[board.task]], asked[id], key, shown, told))
    return failures, len(misses)


def _fair_share(ranked: Sequence[str], misses: Mapping[str, Misses], group: str, most: int) -> list[str]:
    """Runs and groups take turns, so that a weak run or a hard group does not crowd the others out."""
    queues: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for id in ranked:
        for entrant, row in misses[id]:
            queues[entrant.name, row[group]].append(id)
    in_turn = dict.fromkeys(filter(None, chain.from_iterable(zip_longest(*queues.values()))))
    chosen = set(list(in_turn)[:most])
    return [id for id in ranked if id in chosen]


def _stories(misses: Misses, shelf: Shelf) -> Iterator[Story]:
    for entrant in dict.fromkeys(entrant for entrant, _ in misses):
        wanted = {row["story_id"] for each, row in misses if each is entrant}
        # Verdicts are saved in the dataset's order, which spares reading it from the start.
        stories = shelf.stories(entrant.run)
        places = {story_id: at for at, story_id in enumerate(dict.fromkeys(row["story_id"] for row in entrant.rows))}
        if len(places) == len(stories):
            yield from (stories[places[story_id]] for story_id in wanted)
        else:
            yield from (story for story in stories if story.story_id in wanted)


def _slips(case: Case, answers: Iterable[Row]) -> Iterator[tuple[str, str]]:
    """Each field that a readable reply has wrong, and the value that it gives."""
    for answer in answers:
        with suppress(Unreadable):
            profile = read_profile(as_text(answer.get("reply")))
            yield from (
                (name, profile[name])
                for name, value in case.after.items()
                if not same_value(name, value, profile[name])
            )


def _miss(entrant: Entrant, row: Row, answers: Mapping[object, Row], question: Question | None) -> Miss:
    reply, entries = None, None
    if entrant.run.task != "write":
        name = "item_ids" if entrant.run.task == "retrieve" else "reply"
        reply = as_text(answers[row["id"]].get(name)) if row["id"] in answers else None
    elif answer := answers.get(row["story_id"]):
        with suppress(Unreadable):
            submission = submission_of({"passport": answer.get("passport")}, 0)
            entries = [entry for entry in submission.entries if _bears_on(entry, question)] if submission else None
        reply = as_text(answer.get("passport")) if entries is None else None
    if reply and len(reply) > LONGEST_REPLY:
        # The verdict most often rests on how a long reply ends.
        half = LONGEST_REPLY // 2
        reply = f"{reply[:half]}\n[{len(reply) - LONGEST_REPLY:,} characters left out]\n{reply[-half:]}"
    reason = row["reason"].removeprefix(f"Expected: {question.text} ") if question else row["reason"]
    if cause := row.get("cause"):
        reason += f" Cause: {cause.replace('_', ' ')}."
    return Miss(
        entrant.name, row["repeat"] if entrant.run.repeats > 1 else None, row["verdict"], reason, reply, entries
    )


def _bears_on(entry: PassportEntry, question: Question | None) -> bool:
    if question is None:
        return False
    return entry.attribute in question.attributes or question.value.casefold() in entry.value.casefold()
