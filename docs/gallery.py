"""Write docs/gallery.md: python docs/gallery.py"""

from collections.abc import Iterator
from pathlib import Path
from textwrap import fill

import lifegen
from lifegen.planning import PlotLine
from lifegen.plotlines import PLOTLINES
from lifegen.schema.story import Story

INTRO = """\
# Gallery

A real sample of each plot line, written by `python docs/gallery.py`. Each shows only the turns that tell of it, from a
story with no decoys. To see one whole, with decoys and direct questions:

```
lifegen generate --seed 1 --stories 1 --items 10 --plotlines move --out data
lifegen show data
```
"""


def wrapped(text: str) -> str:
    return "\n".join(fill(line, 116, subsequent_indent="  ") for line in text.split("\n"))


def sample(story: Story) -> Iterator[str]:
    told = {(mention.item_id, mention.turn) for mention in story.mentions}
    named = {item_id for item_id, _ in told}
    evidence = {item_id for check in story.checks for item_id in check.evidence}
    for item in story.items:
        for number, turn in enumerate(item.turns):
            if (item.item_id, number) in told or (item.item_id in evidence - named and turn.speaker != "assistant"):
                yield wrapped(f"[{item.at:%a %d %b %Y}, {item.channel}] {turn.speaker}: {turn.text}") + "\n"
    for probe in story.probes[:2]:
        yield wrapped(f"Probe ({probe.kind}): {probe.question} -> {probe.answer or '(none)'}")
    for check in story.checks[:4]:
        yield wrapped(f"Check ({check.family}, {check.category}): {check.claim}")


def section(plotline: type[PlotLine]) -> str:
    stories = lifegen.generate(seed=1, stories=4, preset="passport", items=8, plotlines=[plotline.name])
    story = max(stories, key=lambda story: bool(story.probes))
    body = "\n".join(sample(story))
    return f"## `{plotline.name}` ({plotline.family})\n\n{plotline.summary}\n\n```text\n{body}\n```\n"


def gallery() -> str:
    return "\n".join([INTRO, *map(section, PLOTLINES)])


if __name__ == "__main__":
    Path(__file__).with_suffix(".md").write_text(gallery(), encoding="utf-8")
