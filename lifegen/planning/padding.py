"""Extra items that lengthen a story and change none of its answers."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import count

from lifegen.planning.plan import Plan, PlannedItem
from lifegen.planning.roles import Role
from lifegen.planning.schedule import Diary
from lifegen.planning.shape import Shape
from lifegen.planning.tellings import Place, Telling, Told
from lifegen.world.stream import Stream, ids_under
from lifegen.world.values import Supply

_RELATIONS = ("friend", "old classmate", "pen pal", "former flatmate")
_BYSTANDERS = 40
_VALUES_EACH = 8


def padding(plan: Plan, shape: Shape, spare: Supply, rng: Stream) -> Iterator[PlannedItem]:
    """Endless filler. Much of it tells of untracked people, so that news of a life is not rare enough to stand out."""
    diary = Diary(plan.chapters, plan.absences, shape, plan.conventions, rng)
    diary.taken.update(item.at for item in plan.items)
    people = [person for _ in range(_BYSTANDERS) if (person := spare.person(rng.pick(_RELATIONS), rng))]
    gossip = []
    for attribute in (plan.catalogue.attributes[name] for name in plan.conventions.gossip_about):
        if values := spare.take(attribute.pool, rng, _VALUES_EACH):
            gossip += [Told(Role.BYSTANDER, attribute, rng.pick(values), person) for person in people]
    news: list[Told] = []
    standing: list[Told] = []
    for told in gossip:
        (news if told.attribute.settled and rng.chance(50) else standing).append(told)

    def tell(place: Place) -> Telling | None:
        if not standing or not rng.chance(plan.conventions.gossip):
            return None
        # A change is news once, while a standing fact can come up again.
        if news and rng.chance(30):
            told = news.pop(rng.between(0, len(news) - 1))
            dated = Told(told.role, told.attribute, told.value, told.who, place.day - timedelta(rng.between(1, 9)))
            return Telling("", place, f"{told.attribute.name}.other_changed", {"value": dated})
        told = rng.pick(standing)
        return Telling("", place, f"{told.attribute.name}.other", {"value": told})

    for item_id in map(ids_under(plan.story_id, "padding"), count()):
        item = diary.book_filler()
        place = Place(item_id, item.at.date())
        parts = tuple([tell(place) for _ in range(item.parts)]) if item.channel == "chat" else (None,)
        yield PlannedItem(item_id, item.at, item.channel, parts)
