"""The page of `lifegen view`."""

import json
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

from attrs import frozen

from lifegen.dataset.sequence import Dataset, UnknownStoryError
from lifegen.report.differences import differences_of
from lifegen.report.page import render
from lifegen.report.passages import TONES, Passage, passages_of
from lifegen.report.picture import Axis, Row, axis_of, rows_of
from lifegen.report.questions import Question, questions_of
from lifegen.schema.errors import LifegenError
from lifegen.schema.story import Story
from lifegen.schema.text import spelled_out

MOST_FILLER_ITEMS = 150
_TABS = {"Probes": "ask", "Checks": "write", "Reads": "read", "Cases": "reconcile"}


@frozen
class Sheet:
    """Everything that the page shows of one story. `filler` holds item numbers."""

    story: Story
    passages: list[Passage]
    numbers: dict[str, int]
    filler: set[int]
    axis: Axis
    rows: list[Row]
    tabs: dict[str, list[Question]]
    twin: Story | None

    @property
    def entry(self) -> dict[str, object]:
        """What the page must know of the story before it is unpacked, to follow a link and to filter."""
        return {
            "id": self.story.story_id,
            "plotlines": self.story.plotlines,
            "probes": sorted({(probe.kind, probe.plotline) for probe in self.story.probes}),
            "questions": [question.id for questions in self.tabs.values() for question in questions],
        }

    @property
    def text(self) -> str:
        """What the search box looks through."""
        story = self.story
        lines = [
            f"{story.user.name} {story.user.surname}",
            story.story_id,
            story.region,
            *story.plotlines,
            *(turn.text for passage in self.passages for turn in passage.item.turns),
            *(fact.value for fact in story.facts),
            *(text for probe in story.probes for text in (probe.question, probe.answer)),
        ]
        return _folded(spelled_out("\n".join(lines)))


def _folded(text: str) -> str:
    """Without case or accents, as `fold` in view.js makes a phrase. A browser would be slow to fold every story."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.lower()))
    return plain.replace("\u03c2", "\u03c3").replace("\u2019", "'")


def choose(data: Dataset, most: int, keys: Sequence[str] = ()) -> list[list[Story]]:
    """The stories that `keys` name by id or position, or else the first `most`. Each comes with its twin."""
    # An id has 16 characters, and some are all digits.
    named = [data[int(key)] if key.isdecimal() and len(key) < 16 else data[key] for key in keys]
    stories = {story.story_id: story for story in named or data[:most]}
    if not stories:
        raise LifegenError("there is no story to show")
    groups: dict[frozenset[str | None], list[Story]] = {}
    for story in stories.values():
        pair = frozenset((story.story_id, story.twin_story_id))
        if pair not in groups:
            groups[pair] = [story]
            # A saved slice may hold one twin without the other.
            with suppress(UnknownStoryError):
                if story.twin_story_id:
                    groups[pair].append(stories.get(story.twin_story_id) or data[story.twin_story_id])
    return list(groups.values())


def view_page(data: Dataset, groups: Sequence[Sequence[Story]]) -> str:
    sheets = [
        [_sheet(story, next((each for each in group if each.story_id == story.twin_story_id), None)) for story in group]
        for group in groups
    ]
    stories = [story for group in groups for story in group]
    return render(
        "view",
        groups=sheets,
        catalog=[sheet.entry | {"group": at} for at, group in enumerate(sheets) for sheet in group],
        texts=json.dumps([sheet.text for group in sheets for sheet in group], ensure_ascii=False),
        plotlines=sorted({name for story in stories for name in story.plotlines}),
        kinds=sorted({probe.kind for story in stories for probe in story.probes}),
        shown=len(stories),
        total=len(data),
        config=data.config,
        tones=TONES,
    )


def _sheet(story: Story, twin: Story | None) -> Sheet:
    passages = passages_of(story, differences_of(story, twin) if twin else None)
    tabs = {name: questions_of(story, task, passages) for name, task in _TABS.items()}
    numbers = {item_id: passage.number for item_id, passage in passages.items()}
    needed = {number for questions in tabs.values() for question in questions for number in question.numbers}
    needed |= {numbers[row.item_id] for rows in (story.events, story.mentions) for row in rows}
    filler = [number for number in numbers.values() if number not in needed]
    # A story can hold millions of words of filler, which would make the page crawl.
    left_out = set(filler[MOST_FILLER_ITEMS:])
    shown = [passage for passage in passages.values() if passage.number not in left_out]
    axis = axis_of(story)
    return Sheet(story, shown, numbers, set(filler), axis, rows_of(story, passages, axis), tabs, twin)
