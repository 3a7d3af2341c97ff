"""Let models settle the replies that code leaves undecided."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial

from attrs import evolve, frozen

from lifegen.harness.files import Row
from lifegen.harness.journal import Journal
from lifegen.harness.models import Model, NoReply
from lifegen.harness.prompts import Messages, messages, words
from lifegen.harness.threads import Job
from lifegen.schema.errors import ConfigError
from lifegen.schema.reads import Read
from lifegen.schema.rows import COMPOUND_KINDS, Probe
from lifegen.schema.story import Story
from lifegen.scoring.intervals import rate
from lifegen.scoring.jsontext import without_reasoning
from lifegen.scoring.outcome import Outcome
from lifegen.scoring.scores import Scores

# The whole of the last line, so that a verdict quoted from the reply does not count.
_VERDICT = re.compile(r"(?:.*verdict)?\W*(pass|fail)(?:e[sd]|s)?\W*", re.IGNORECASE)


def check_judges(judges: Sequence[str], model: str) -> None:
    if len(judges) not in (2, 3):
        raise ConfigError(f"give two judges, or three so that a tie can be broken, not {len(judges)}")
    for judge in judges:
        if _bare(judge) == _bare(model):
            raise ConfigError(f"the model under test, {model!r}, cannot be a judge of its own replies")
    if len(set(map(_bare, judges))) < len(judges):
        raise ConfigError("the judges must be different models")


@frozen
class _Ruling:
    """A vote is None if the judge gave no readable verdict."""

    votes: tuple[str | None, ...]
    is_whole: bool

    @property
    def verdict(self) -> str | None:
        return next((verdict for verdict in ("pass", "fail") if self.votes.count(verdict) >= 2), None)


class Panel:
    def __init__(self, judges: Sequence[Model], journal: Journal) -> None:
        self._judges, self._journal = judges, journal
        self._rulings: dict[tuple[int, str], _Ruling] = {}

    def jobs(self, stories: Sequence[Story], repeat: int, scores: Scores, answers: Sequence[Row]) -> Iterator[Job]:
        replies = {row["id"]: row["reply"] for row in answers}
        for index, judged in enumerate(scores.stories):
            if undecided := [outcome.id for outcome in judged.outcomes if outcome.verdict == "undecided"]:
                story = stories[index]
                asked: dict[str, Probe | Read] = {probe.probe_id: probe for probe in story.probes}
                asked |= {read.read_id: read for read in story.reads}
                for id in undecided:
                    yield partial(self._rule, repeat, story.story_id, id, _messages(asked[id], replies[id]))

    def applied(self, repeat: int, scores: Scores) -> Scores:
        stories = (
            evolve(story, outcomes=tuple(self._settled(repeat, outcome) for outcome in story.outcomes))
            for story in scores.stories
        )
        return evolve(scores, stories=tuple(stories))

    def figures(self, by_code: Mapping[int, Scores]) -> Row:
        undecided = sum(scores.overall.undecided for scores in by_code.values())
        decided = sum(scores.overall.passed + scores.overall.failed for scores in by_code.values())
        rulings = self._rulings.values()
        pairs = [ruling.votes[:2] for ruling in rulings if None not in ruling.votes[:2]]
        return {
            "models": [judge.name for judge in self._judges],
            "score_by_code": sum(scores.score for scores in by_code.values()) / len(by_code),
            "settled_by_code": rate(decided, decided + undecided),
            "settled_by_judges": rate(sum(ruling.verdict is not None for ruling in rulings), undecided),
            "agreement": rate(sum(first == second for first, second in pairs), len(pairs)),
            "unheard": undecided - sum(ruling.is_whole or ruling.verdict is not None for ruling in rulings),
        }

    def _rule(self, repeat: int, story_id: str, id: str, prompt: Messages) -> None:
        votes: list[str | None] = []
        heard = 0
        for judge in self._judges:
            if _Ruling(tuple(votes), True).verdict:
                break
            votes.append(None)
            with suppress(NoReply):
                reply = self._journal.call(judge, prompt, repeat=repeat, story_id=story_id, id=id, purpose="judge")
                votes[-1] = _vote(reply)
                heard += 1
        self._rulings[repeat, id] = _Ruling(tuple(votes), heard == len(votes))

    def _settled(self, repeat: int, outcome: Outcome) -> Outcome:
        ruling = self._rulings.get((repeat, outcome.id))
        if ruling is None or ruling.verdict is None:
            return outcome
        reason = f"The judges voted {', '.join(vote or 'nothing' for vote in ruling.votes)}. {outcome.reason}"
        return evolve(outcome, verdict="pass" if ruling.verdict == "pass" else "fail", reason=reason)


def _messages(asked: Probe | Read, reply: str) -> Messages:
    case: Row = {"question": asked.question, "answer": asked.answer}
    if isinstance(asked, Probe):
        case["other_forms_of_the_answer"] = asked.aliases
        case["wrong_values"] = [{"value": trap.value, "why": trap.kind} for trap in asked.traps]
        if asked.kind in COMPOUND_KINDS:
            case["how_to_read_the_key"] = words(f"rubric.{asked.kind}")
    text = json.dumps({**case, "reply": without_reasoning(reply)}, ensure_ascii=False, indent=1)
    return messages(words("judge.default", kind=asked.kind), words("judge", case=text))


def _vote(reply: str) -> str | None:
    found = _VERDICT.fullmatch(without_reasoning(reply).strip().rpartition("\n")[2][-200:])
    return found[1].lower() if found else None


def _bare(name: str) -> str:
    """Routers put a provider before a name, and providers a date or "latest" after it."""
    return re.sub(r"[-:@](?:latest|\d{4}-?\d\d-?\d\d)$", "", name.strip().casefold().rpartition("/")[2])
