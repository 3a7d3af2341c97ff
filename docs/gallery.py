"""Write docs/gallery.md: python docs/gallery.py"""

from collections.abc import Collection, Iterator
from pathlib import Path
from textwrap import fill

import lifegen
from lifegen.planning import PlotLine
from lifegen.plotlines import PLOTLINES
from lifegen.schema.config import PLAIN_MANNERS
from lifegen.schema.story import Story

INTRO = """\
# Gallery

Real samples from edition 2, written by `python docs/gallery.py`: each veiled manner, then each plot line told plainly
and with no decoys. Each shows only the turns that tell of it. To see a story whole:

```
lifegen generate --seed 1 --stories 1 --items 12 --plotlines move --manners apart --out data
lifegen show data
```
"""
# Each manner, a plot line to show it with, and what to look for.
MANNERS = (
    ("apart", "provider_switch", "The options come first. The verdict names none of them."),
    ("relative", "budget", "The new amount is written nowhere."),
    ("by_reference", "provider_switch", "The new value is the one that someone else had on that day."),
    ("conditional", "move", "An email settles a condition, and names no value."),
    ("through_another", "reorg", "An email says what happens to everyone who has the old value."),
)


def wrapped(text: str) -> str:
    return "\n".join(fill(line, 116, subsequent_indent="  ") for line in text.split("\n"))


def turns(story: Story, item_ids: Collection[str]) -> Iterator[str]:
    told = {(mention.item_id, mention.turn) for mention in story.mentions}
    named = {item_id for item_id, _ in told}
    for item in (item for item in story.items if item.item_id in item_ids):
        for number, turn in enumerate(item.turns):
            if (item.item_id, number) in told or (item.item_id not in named and turn.speaker != "assistant"):
                yield wrapped(f"[{item.at:%a %d %b %Y}, {item.channel}] {turn.speaker}: {turn.text}") + "\n"


def section(title: str, summary: str, lines: Collection[str]) -> str:
    body = "\n".join(lines)
    return f"## {title}\n\n{summary}\n\n````text\n{body}\n````\n"


def of_manner(manner: str, plotline: str, summary: str) -> str:
    samples = [
        [*turns(story, probe.evidence), wrapped(f"Probe: {probe.question} -> {probe.answer}")]
        for story in lifegen.generate(
            seed=1, stories=6, preset="passport", items=12, plotlines=plotline, manners=manner
        )
        for probe in story.probes
        if probe.kind == "current"
    ]
    return section(f"Manner `{manner}`", summary, min(samples, key=len))


def of_plotline(plotline: type[PlotLine]) -> str:
    stories = lifegen.generate(
        seed=1, stories=4, preset="passport", items=8, plotlines=plotline.name, manners=PLAIN_MANNERS, decoys=0
    )
    story = max(stories, key=lambda story: bool(story.probes))
    probes = [wrapped(f"Probe ({each.kind}): {each.question} -> {each.answer or '(none)'}") for each in story.probes]
    checks = [wrapped(f"Check ({check.family}, {check.category}): {check.claim}") for check in story.checks]
    told = turns(story, {item_id for check in story.checks for item_id in check.evidence})
    return section(f"`{plotline.name}` ({plotline.family})", plotline.summary, [*told, *probes[:2], *checks[:4]])


def gallery() -> str:
    return "\n".join([INTRO, *(of_manner(*each) for each in MANNERS), *map(of_plotline, PLOTLINES)])


if __name__ == "__main__":
    Path(__file__).with_suffix(".md").write_text(gallery(), encoding="utf-8")
