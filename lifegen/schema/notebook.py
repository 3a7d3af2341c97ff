"""Plain HTML for a notebook. It has no script or style sheet, so it shows in an untrusted notebook too."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from lifegen.schema.rows import Item, Mention, Probe
from lifegen.schema.text import spelled_out

MOST_ITEMS = 200
_CELL = 'style="text-align: left; vertical-align: top; white-space: pre-wrap"'


def as_html(text: object) -> str:
    return escape(spelled_out(str(text)))


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells of `rows` are HTML already."""
    head = "".join(f"<th {_CELL}>{as_html(name)}</th>" for name in heads)
    body = "".join("<tr>" + "".join(f"<td {_CELL}>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def card(title: str, *parts: str) -> str:
    # The classes keep MathJax from typesetting whatever stands between two dollar amounts.
    return f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{as_html(title)}</b></p>{"".join(parts)}</div>'


def story_html(title: str, items: Sequence[Item], mentions: Sequence[Mention], probes: Sequence[Probe]) -> str:
    numbers = {item.item_id: f"#{number}" for number, item in enumerate(items, start=1)}
    asked = (
        (probe.kind, probe.question, probe.reference, " ".join(numbers.get(each, each) for each in probe.evidence))
        for probe in probes
    )
    told = (
        (numbers[item.item_id], f"{item.at:%Y-%m-%d %H:%M}", as_html(item.channel), "\n".join(_turns(item, mentions)))
        for item in items[:MOST_ITEMS]
    )
    extent = f"The first {MOST_ITEMS} of " * (len(items) > MOST_ITEMS) + f"{len(items):,} items"
    return card(
        title,
        table(("kind", "question", "a good reply", "evidence"), ([*map(as_html, row)] for row in asked)),
        f"<details><summary>{extent}</summary>{table(('item', 'at', 'channel', 'text'), told)}</details>",
    )


def _turns(item: Item, mentions: Sequence[Mention]) -> Iterator[str]:
    own = sorted((each for each in mentions if each.item_id == item.item_id), key=lambda each: each.start)
    for place, turn in enumerate(item.turns):
        html, done = f"<b>{as_html(turn.speaker)}:</b> ", 0
        for mention in own:
            if mention.turn == place and mention.start >= done and mention.role != "date":
                html += as_html(turn.text[done : mention.start])
                html += (
                    f'<mark title="{as_html(mention.role)}">{as_html(turn.text[mention.start : mention.end])}</mark>'
                )
                done = mention.end
        yield html + as_html(turn.text[done:])
