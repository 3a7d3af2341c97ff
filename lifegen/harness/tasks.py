"""The jobs of one story: how each task is put to a model."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from attrs import frozen

from lifegen.harness import prompts
from lifegen.harness.journal import Journal
from lifegen.harness.models import Model
from lifegen.harness.prompts import Messages
from lifegen.harness.settings import Settings
from lifegen.harness.shelf_lives import with_shelf_lives
from lifegen.harness.threads import Job
from lifegen.schema.cases import Case
from lifegen.schema.passport import PassportEntry
from lifegen.schema.reads import Read
from lifegen.schema.rows import Probe
from lifegen.schema.story import Story
from lifegen.scoring.jsontext import Unreadable
from lifegen.scoring.profiles import read_profile
from lifegen.scoring.write import batches
from lifegen.scoring.write.answers import apply_batch


@frozen
class Attempt:
    """One repeat of one story."""

    story: Story
    repeat: int
    settings: Settings
    journal: Journal

    def call(self, model: Model, messages: Messages, id: str, purpose: str = "answer", step: int = 0) -> str:
        place: dict[str, Any] = {"repeat": self.repeat, "story_id": self.story.story_id, "id": id, "step": step}
        return self.journal.call(model, messages, purpose=purpose, **place)

    def answer(self, id: str, **fields: Any) -> None:
        self.journal.answer(self.repeat, {"id": id, **fields})

    def lacks(self, id: str) -> bool:
        return (self.repeat, id) not in self.journal.answered


def model_jobs(attempt: Attempt, model: Model) -> Iterator[Job]:
    story, settings = attempt.story, attempt.settings
    if settings.task == "ask":
        yield from (partial(ask, attempt, model, probe) for probe in story.probes if attempt.lacks(probe.probe_id))
    elif settings.task == "read":
        yield from (partial(_read, attempt, model, read) for read in story.reads if attempt.lacks(read.read_id))
    elif settings.task == "write":
        if attempt.lacks(story.story_id):
            yield partial(_write, attempt, model)
    elif settings.protocol == "sequential":
        yield partial(_reconcile, attempt, model, story.cases)
    else:
        yield from (partial(_reconcile, attempt, model, (case,)) for case in story.cases if attempt.lacks(case.case_id))


def ask(attempt: Attempt, model: Model, probe: Probe, recalled: str | None = None) -> None:
    messages = prompts.ask_messages(attempt.story, probe, system=attempt.settings.system, recalled=recalled)
    attempt.answer(probe.probe_id, reply=attempt.call(model, messages, probe.probe_id))


def _read(attempt: Attempt, model: Model, read: Read) -> None:
    messages = prompts.read_messages(read, system=attempt.settings.system)
    attempt.answer(read.read_id, reply=attempt.call(model, messages, read.read_id))


def _write(attempt: Attempt, model: Model) -> None:
    """A batch with no reply ends the story unanswered, since going on would charge the model for the gap."""
    story, settings = attempt.story, attempt.settings
    passport: tuple[PassportEntry, ...] = ()
    replies = []
    for batch in batches(story, settings.batch_size):
        messages = prompts.write_messages(passport, batch.items, system=settings.system, sources=settings.sources)
        replies.append(attempt.call(model, messages, story.story_id, step=batch.index))
        applied, _ = apply_batch(passport, replies[-1])
        passport = applied.passport
        if settings.shelf_lives:
            passport = with_shelf_lives(passport, batch.items[-1].at.date())
        place = {"repeat": attempt.repeat, "story_id": story.story_id, "step": batch.index}
        attempt.journal.passport({**place, "passport": [each.row() for each in passport], "skipped": applied.skipped})
    attempt.answer(story.story_id, passport=[entry.row() for entry in passport], operations=replies)


def _reconcile(attempt: Attempt, model: Model, cases: tuple[Case, ...]) -> None:
    """Each case after the first starts from the model's last readable profile."""
    profile = None
    for case in cases:
        profile = profile or case.before
        messages = prompts.reconcile_messages(attempt.story, case, system=attempt.settings.system, profile=profile)
        reply = attempt.call(model, messages, case.case_id)
        attempt.answer(case.case_id, reply=reply)
        with suppress(Unreadable):
            profile = read_profile(reply)
