"""The result of scoring one task."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from attrs import asdict, frozen

from lifegen.schema.arguments import checked
from lifegen.schema.errors import LifegenError, unknown
from lifegen.scoring.intervals import Interval
from lifegen.scoring.jsonoutput import json_pieces
from lifegen.scoring.outcome import Outcome, StoryOutcome
from lifegen.scoring.spool import Spool
from lifegen.scoring.summary import headline, summary, summary_html
from lifegen.scoring.tally import Tally, Verdicts, resampled_interval, tally, tally_of, verdicts_by_field

SCORER_VERSION = 2
"""Goes up with each release that can change a verdict, so that scores are compared like with like."""

GROUP_NAMES = {"ask": "kind", "write": "family", "read": "kind", "reconcile": "mode", "retrieve": "kind"}


@frozen(repr=False)
class Scores:
    """A task's score, its parts, and a verdict with a reason for everything that was asked."""

    task: str
    stories: Sequence[StoryOutcome]
    """A tuple, or for many stories a sequence that reads from a temporary file. `results` is the same."""
    extras: Mapping[str, Any]
    """The figures that only this task has."""
    twins: Mapping[str, str]
    """Each twin story's id to its twin's."""
    scorer_version: int = SCORER_VERSION
    notes: tuple[str, ...] = ()
    """Doubts about the input, each of which was also logged as a warning."""

    @property
    def score(self) -> float:
        return self.overall.score

    @property
    def interval(self) -> Interval:
        """95%, from resampling whole stories, or pairs of twins. A lone story or pair gets a Wilson interval."""
        return self._resampled or self.overall.interval

    @property
    def interval_method(self) -> str:
        return "wilson" if self._resampled is None else "pairs" if self.twins else "stories"

    @cached_property
    def results(self) -> Sequence[Outcome]:
        return Spool(self._outcomes()) if isinstance(self.stories, Spool) else tuple(self._outcomes())

    @cached_property
    def overall(self) -> Tally:
        # Apart from `_by_field`, since a reward needs only the score, and needs it fast.
        return tally(self._outcomes(), self.task)

    @cached_property
    def groups(self) -> dict[str, Tally]:
        """The score of each kind, family or mode."""
        return self.by("group")

    @cached_property
    def fields(self) -> tuple[str, ...]:
        """What `by` can split on, apart from the group."""
        # Only a failure has a trap, so a split on it would be all zeros. The extras give each trap's rate.
        return (*sorted(self._by_field.keys() - {"group", "tag", "trap", GROUP_NAMES[self.task]}), "tag")

    @checked
    def by(self, field: str) -> dict[str, Tally]:
        """The score for each value of `field`, such as "plotline". An outcome counts under each of its tags."""
        is_group = field in ("group", GROUP_NAMES[self.task])
        if not is_group and field not in self.fields:
            raise LifegenError(unknown("field", field, (GROUP_NAMES[self.task], *self.fields)))
        parts = self._by_field.get("group" if is_group else field, {})
        return {value: tally_of(parts[value]) for value in sorted(filter(None, parts))}

    def rows(self) -> list[dict[str, Any]]:
        """A plain dict for each verdict, all with the same keys."""
        return list(self.iter_rows())

    def iter_rows(self) -> Iterator[dict[str, Any]]:
        """The same rows, one at a time."""
        labels = dict.fromkeys(sorted(self._by_field.keys() - {"group", "tag"}))
        for story in self.stories:
            for outcome in story.outcomes:
                yield {
                    "id": outcome.id,
                    "story_id": story.story_id,
                    "verdict": outcome.verdict,
                    "reason": outcome.reason,
                    GROUP_NAMES[self.task]: outcome.group,
                    **({"trap": None} if self.task == "ask" else {}),
                    **labels,
                    **outcome.labels,
                    "tags": list(outcome.tags),
                }

    def as_dict(self) -> dict[str, Any]:
        """What `lifegen score --json` prints."""
        return dict(json.loads("".join(self.iter_json())))

    def iter_json(self) -> Iterator[str]:
        """The JSON text of `as_dict`, in small pieces."""
        document = {
            "task": self.task,
            "scorer_version": self.scorer_version,
            **asdict(self.overall),
            "interval": self.interval,
            "interval_method": self.interval_method,
            "stories": len(self.stories),
            "notes": self.notes,
            "groups": {name: asdict(part) for name, part in self.groups.items()},
            "by": {field: {name: asdict(part) for name, part in self.by(field).items()} for field in self.fields},
            **self.extras,
            "results": self.iter_rows(),
        }
        return json_pieces(document)

    def __repr__(self) -> str:
        return f"<Scores {self._headline()}>"

    def _repr_html_(self) -> str:
        return summary_html(self._headline(), GROUP_NAMES[self.task], self.groups, self.extras)

    @checked
    def summary(self, *by: str) -> str:
        """The score as text, with a table for the groups and one for each field in `by`."""
        tables = {field: self.by(field) for field in (GROUP_NAMES[self.task], *by)}
        return summary([self._headline(), *self.notes], tables, self.extras)

    __str__ = summary

    @cached_property
    def _by_field(self) -> Mapping[str, Mapping[str, Verdicts]]:
        return verdicts_by_field(self._outcomes(), self.task)

    @cached_property
    def _resampled(self) -> Interval | None:
        return resampled_interval(self.stories, self.twins, self.task)

    def _headline(self) -> str:
        return headline(self.task, self.overall, self.interval, len(self.stories))

    def _outcomes(self) -> Iterator[Outcome]:
        return (outcome for story in self.stories for outcome in story.outcomes)


Score = Scores
"""The name under which it imports from `lifegen`."""
