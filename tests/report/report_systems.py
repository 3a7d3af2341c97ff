"""Systems and stories whose faults are known."""

import json

from attrs import evolve

from lifegen import batches

MARKUP = (
    "\"'></title></textarea></style></script><script>window.ran = 1</script>"
    '<img src="x" onerror="window.ran = 1"><b id="bold">&amp;</b><!-- {{ 7 * 7 }}'
)


def forgetful_writer(stories, wipe_at):
    """Writes each story correctly until the batch `wipe_at`, in which it deletes everything. Then it does nothing."""
    replies = []
    for story in stories:
        for batch in batches(story):
            wipe = [{"op": "delete", "id": entry.id} for entry in batch.before]
            replies.append(batch.operations if batch.index < wipe_at else wipe if batch.index == wipe_at else [])
    turns = iter(replies)
    return lambda messages: json.dumps(next(turns))


def with_markup(story):
    """The story, with MARKUP in each kind of text that a page shows. Mentions keep their places."""

    def each(rows, *fields):
        return tuple(evolve(row, **{field: getattr(row, field) + MARKUP for field in fields}) for row in rows)

    probes = each(story.probes, "question", "reference", "plotline")
    return evolve(
        story,
        region=MARKUP,
        people=each(story.people, "surname"),
        items=tuple(evolve(item, turns=each(item.turns, "text")) for item in story.items),
        facts=each(story.facts, "value"),
        mentions=each(story.mentions, "value", "role"),
        probes=tuple(evolve(probe, traps=each(probe.traps, "kind"), tags=(MARKUP,)) for probe in probes),
        checks=each(story.checks, "claim"),
    )
