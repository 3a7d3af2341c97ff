"""A round of news: one attribute of several of the cast, so that there are questions about other people.

The takes hand the same values, in the same places, to different people.
"""

from lifegen.planning.beats import Thread
from lifegen.planning.drafts import Draft
from lifegen.planning.layout import Track, finish
from lifegen.planning.script import Script
from lifegen.planning.stage import DoesNotFit, Stage
from lifegen.world.stream import Stream

PLOTLINE = "relative_news"
_TOPICS = {"city": 30, "employer": 34, "bank": 10, "gym": 8, "hot_drink": 6, "music": 6, "birthday": 8}
_PEOPLE = 4
_CHANGES = 2


def round_of_news(stage: Stage, rng: Stream) -> Track:
    attributes = stage.catalogue.attributes
    free = {name: n for name, n in _TOPICS.items() if len(stage.free_to_hold(attributes[name])) >= _PEOPLE}
    if not free:
        raise DoesNotFit
    attribute = attributes[rng.weighted(free)]
    people = stage.holders(attribute, _PEOPLE, rng)
    script = Script(PLOTLINE, stage, stage.chapters[0], rng)
    thread = Thread(attribute, attribute.pool, True, (), {})
    script.threads.append(thread)
    draft = Draft(script, stage, thread, _PEOPLE)

    movers = rng.shuffled(range(_PEOPLE))[: _CHANGES * attribute.settled]
    # A change may come before the last person's first news, or the newest value would always be a current one.
    seats = list(range(_PEOPLE))
    for mover in movers:
        seats.insert(rng.between(seats.index(mover) + 1, len(seats)), mover)
    for number, seat in enumerate(seats):
        draft.window = stage.chapters[number * len(stage.chapters) // len(seats)]
        (value,), channel, changed = draft.values(1), draft.news_channel(), seat in seats[:number]
        tellers = [people[(seat + take) % _PEOPLE] for take in range(_PEOPLE)]
        draft.place([draft.news_of(who, value, channel, changed=changed) for who in tellers])
    return finish(script, stage.supply, thread, _PEOPLE, draft.slots, {}, draft.named, tuple(people))
