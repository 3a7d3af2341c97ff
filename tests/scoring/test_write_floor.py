"""The table of memories that use no model in docs/tasks.md. Run this file to print its rows."""

import re
from pathlib import Path

from crude_passports import every_item, every_value, every_value_in_one_entry

import lifegen

PAGE = Path(__file__).parents[2] / "docs" / "tasks.md"


def correct(story):
    return [entry.row() for entry in lifegen.correct_passport(story)]


def true_at_the_end(story):
    held = [entry for entry in lifegen.correct_passport(story) if (entry.valid_until or story.today) >= story.today]
    return [f"{entry.subject}'s {entry.attribute.replace('_', ' ')} is {entry.value}." for entry in held]


def sentences(story):
    texts = [turn.text for item in story.items for turn in item.turns if turn.speaker != "assistant"]
    return [sentence for text in texts for sentence in re.split(r"(?<=[.!?])\s+", text)]


PASSPORTS = {
    "The correct one": correct,
    "What is true at the end, as plain sentences": true_at_the_end,
    "Every sentence not said by the assistant, an entry each": sentences,
    "Empty": lambda story: [],
    "Every value mentioned, an open entry each": every_value,
    "Every item, an entry each": every_item,
    "Every value in one entry": every_value_in_one_entry,
}


def rows():
    data = lifegen.generate(seed=7, preset="passport")
    for name, passport_of in PASSPORTS.items():
        scores = lifegen.score(data, "write", [{"id": each.story_id, "passport": passport_of(each)} for each in data])
        figures = (scores.score, scores.extras["undated_score"], scores.extras["strict_score"])
        yield f"| {name} | {' | '.join(f'{each:.2f}' for each in figures)} |"


def test_the_page_gives_the_scores_that_these_memories_get():
    assert "\n".join(rows()) in PAGE.read_text(encoding="utf-8")


if __name__ == "__main__":
    print(*rows(), sep="\n")
