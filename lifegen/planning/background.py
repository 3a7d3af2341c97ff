"""The standing facts of a life that its story never touches."""

from collections.abc import Iterator
from datetime import date

from lifegen.planning.ledger import long_ago
from lifegen.planning.stage import Stage
from lifegen.schema.rows import USER, Fact
from lifegen.world.stream import Stream, opaque_id
from lifegen.world.values import Supply

# Not everyone has these, so they exist only where a plot line tells of them.
_OPTIONAL = ("vet", "partner", "marital_status", "work_email", "payment_address")


def background(story_id: str, stage: Stage, supply: Supply, start: date, rng: Stream) -> Iterator[Fact]:
    left_out = {*stage.owners, *_OPTIONAL, *stage.catalogue.own}
    for name, attribute in stage.catalogue.attributes.items():
        if not (attribute.many or name in left_out):
            for value in supply.take(attribute.pool, rng):
                fact_id, since = opaque_id(story_id, "background", name), long_ago(start, attribute, story_id)
                yield Fact(story_id, fact_id, USER, name, value, since, None, None, "background", (), None)
