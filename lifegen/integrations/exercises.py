"""A task as exercises that another harness can drive, each independent of the others."""

import json
from collections.abc import Generator
from contextlib import suppress
from typing import Any

from attrs import frozen

from lifegen.harness.prompts import (
    Messages,
    ask_messages,
    read_messages,
    reconcile_messages,
    system_prompt,
    write_messages,
)
from lifegen.schema.errors import LifegenError, unknown
from lifegen.schema.passport import PassportEntry
from lifegen.schema.story import Story
from lifegen.scoring.jsontext import Unreadable, extract_json
from lifegen.scoring.outcome import Outcome
from lifegen.scoring.profiles import read_profile
from lifegen.scoring.reconcile import PROTOCOLS
from lifegen.scoring.scorer import TASKS, PromptedTask, score_quietly
from lifegen.scoring.scores import Scores
from lifegen.scoring.write import batches
from lifegen.scoring.write.answers import apply_batch

Rows = list[dict[str, Any]]
Dialogue = Generator[Messages, str | None, None]
"""Yields each prompt and is sent its reply, or None if the server gave no whole one."""


@frozen
class Exercises:
    """An exercise is a probe, a read or a case. Where a reply feeds the next prompt, it is a whole story."""

    task: PromptedTask
    system: str | None = None
    premises: bool = False
    protocol: str = "independent"

    def __attrs_post_init__(self) -> None:
        if self.task not in TASKS:
            raise LifegenError(unknown("task", str(self.task), TASKS))
        if self.protocol not in PROTOCOLS:
            raise LifegenError(unknown("protocol", str(self.protocol), PROTOCOLS))
        if self.protocol != "independent" and self.task != "reconcile":
            raise LifegenError("protocol is an option of the reconcile task alone")
        if self.premises and (self.task != "ask" or self.system is not None):
            raise LifegenError("premises picks a system prompt for the ask task, so it goes with no other, nor system")
        if not isinstance(self.system, str | None):
            raise LifegenError(f"system must be text, not {type(self.system).__name__}; put quotes round it")

    def targets(self, story: Story) -> dict[str, str]:
        """The id of each of the story's exercises, with what is wanted of it, for a person to read."""
        if self.task == "ask":
            return {probe.probe_id: probe.reference for probe in story.probes}
        if self.task == "read":
            return {read.read_id: read.answer for read in story.reads}
        if self.task == "write":
            return {story.story_id: "\n".join(check.claim for check in story.checks)} if story.checks else {}
        profiles = {case.case_id: json.dumps(case.after, ensure_ascii=False) for case in story.cases}
        return {story.story_id: "\n".join(profiles.values())} if profiles and self._is_chained else profiles

    def dialogue(self, story: Story, key: str, answers: Rows) -> Dialogue:
        """Go through the exercise `key`, and add to `answers` the rows that `lifegen.score` takes."""
        system = system_prompt("ask", premises=True) if self.premises else self.system
        if self.task == "write":
            yield from _writing(story, system, answers)
        elif self._is_chained:
            yield from _reconciling(story, system, answers)
        else:
            answers.append({"id": key, "reply": (yield self._prompt(story, key, system))})

    def is_whole(self, story: Story, key: str, reply: str) -> bool:
        """Whether a reply shows by itself that it did not break off: it is readable JSON, or right."""
        if self.task in ("ask", "read"):
            return all(each.verdict == "pass" for each in self.outcomes(story, key, [{"id": key, "reply": reply}]))
        try:
            extract_json(reply)
        except Unreadable:
            return False
        return True

    def outcomes(self, story: Story, key: str, answers: Rows) -> list[Outcome]:
        """The verdicts that belong to the exercise `key`."""
        return [outcome for outcome in self.scores(story, answers).results if key in (story.story_id, outcome.id)]

    def scores(self, data: Any, answers: Rows) -> Scores:
        options: dict[str, Any] = {"protocol": self.protocol} if self._is_chained else {}
        return score_quietly(data, self.task, answers, options, progress=None)

    @property
    def _is_chained(self) -> bool:
        return self.protocol == "sequential"

    def _prompt(self, story: Story, key: str, system: str | None) -> Messages:
        if self.task == "ask":
            return ask_messages(story, next(each for each in story.probes if each.probe_id == key), system=system)
        if self.task == "read":
            return read_messages(next(each for each in story.reads if each.read_id == key), system=system)
        return reconcile_messages(story, next(each for each in story.cases if each.case_id == key), system=system)


def following(dialogue: Dialogue, reply: str | None = None) -> Messages | None:
    """The first prompt, or the one after `reply`. None ends the exercise."""
    try:
        return dialogue.send(reply)
    except StopIteration:
        return None


def _writing(story: Story, system: str | None, answers: Rows) -> Dialogue:
    passport: tuple[PassportEntry, ...] = ()
    replies = []
    for batch in batches(story):
        reply = yield write_messages(passport, batch.items, system=system)
        if reply is None:
            # Every later batch would be judged on a memory with a hole that the system did not choose.
            return
        replies.append(reply)
        passport = apply_batch(passport, reply)[0].passport
    answers.append({"id": story.story_id, "operations": replies})


def _reconciling(story: Story, system: str | None, answers: Rows) -> Dialogue:
    profile = story.cases[0].before
    for case in story.cases:
        reply = yield reconcile_messages(story, case, system=system, profile=profile)
        if reply is None:
            return
        answers.append({"id": case.case_id, "reply": reply})
        with suppress(Unreadable):  # With no readable reply, the profile stays as it was.
            profile = read_profile(reply)
