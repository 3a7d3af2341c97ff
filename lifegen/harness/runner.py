"""Take a system through every story, then judge and score its answers."""

import threading
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from attrs import frozen

from lifegen.baselines.registry import baseline_answers
from lifegen.harness.folder import Run
from lifegen.harness.journal import Journal
from lifegen.harness.judges import Panel
from lifegen.harness.models import Awaiter, Model
from lifegen.harness.remembering import Factory, Remembering
from lifegen.harness.results import save_results, score_repeat
from lifegen.harness.settings import Prices, Settings
from lifegen.harness.shelf_lives import with_shelf_lives
from lifegen.harness.tasks import Attempt, model_jobs
from lifegen.harness.threads import Job, do_all
from lifegen.schema.passport import read_entry
from lifegen.schema.story import Story


@frozen(kw_only=True)
class Runner:
    """With no `model`, the settings name a baseline."""

    stories: Sequence[Story]
    settings: Settings
    model: Model | None
    embedder: Model | None
    memory: Factory | None
    judges: Sequence[Model]
    prices: Prices | None
    concurrency: int
    awaiter: Awaiter
    stop: threading.Event
    progress: Callable[[int], None] | None

    def run(self, journal: Journal) -> None:
        do_all(self._jobs(journal), self.concurrency, self.stop)
        run = Run(journal.path)
        scores = {repeat: score_repeat(run, self.stories, repeat) for repeat in range(1, run.repeats + 1)}
        figures = None
        if self.judges:
            panel = Panel(self.judges, journal)
            for repeat, each in scores.items():
                do_all(panel.jobs(self.stories, repeat, each, run.answers(repeat)), self.concurrency, self.stop)
            figures = panel.figures(scores)
            scores = {repeat: panel.applied(repeat, each) for repeat, each in scores.items()}
        save_results(run, scores, figures, self.prices, journal.sitting)

    def _jobs(self, journal: Journal) -> Iterator[Job]:
        for story in self.stories:
            for repeat in range(1, self.settings.repeats + 1):
                attempt = Attempt(story, repeat, self.settings, journal)
                if self.memory is not None:
                    yield Remembering(attempt, self.memory, self.model, self.embedder, self.awaiter)
                elif self.model is not None:
                    yield from model_jobs(attempt, self.model)
                else:
                    yield partial(_answer_by_rule, attempt)
            if self.progress:
                self.progress(1)


def _answer_by_rule(attempt: Attempt) -> None:
    settings, story = attempt.settings, attempt.story
    if settings.task == "retrieve":
        for probe in story.probes:
            attempt.answer(probe.probe_id, item_ids=probe.evidence)
        return
    for row in baseline_answers(settings.task, settings.model, story):
        if settings.shelf_lives:
            row["passport"] = [each.row() for each in with_shelf_lives(map(read_entry, row["passport"]), story.today)]
        attempt.answer(**row)
