"""The queries that a life suggests, for each kind of probe. Whether one has a sure answer shows only when it is run.

The order of proposals comes from hashes of what they ask, and never from the truth. So twins are asked the same.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from functools import cached_property
from itertools import combinations, groupby, islice, pairwise, permutations, product
from operator import attrgetter, itemgetter
from typing import TypeVar

from attrs import define

from lifegen.keys import steps, tools
from lifegen.keys.knowledge import Knowledge, Unanswerable
from lifegen.keys.log import Key, Log
from lifegen.keys.solving import Solution
from lifegen.keys.steps import Change, Changes, Step, Value
from lifegen.render.questions import Phrase
from lifegen.schema.rows import USER, Person, ProbeKind
from lifegen.schema.timeline import Record
from lifegen.world.pools import FOOD_ALLERGIES
from lifegen.world.stream import ids_under

T = TypeVar("T")

# The days of an episode that its wordings give.
_DAYS_GIVEN = {
    "appointment": (steps.Start,),
    "guest": (steps.Start, steps.End),
    "hotel": (steps.Start, steps.End),
    "trip": (steps.Start, steps.End),
    "visa": (steps.End,),
    "reminder": (steps.Due,),
}
_FOODS = frozenset(FOOD_ALLERGIES)
_MOST_DAYS = 100  # A longer time is asked in weeks.
_MOST_ARGUMENTS = 3
_GROUPS_TRIED = 6
# Of other people, these make natural questions. Nobody asks when a cousin's food budget changed.
_NEWS = ("city", "employer", "bank", "gym", "diet")
_CLUES = (*_NEWS, "hot_drink", "music", "birthday")
_LISTED = (*_NEWS, "hot_drink", "music", "allergy")


@define
class Proposal:
    """A query, and the wording that asks it. One with the `topic` and the answer of another would be a repeat."""

    topic: str
    query: Step
    about: Key
    question: Phrase
    after: date = date.min  # It makes sense only on a later day.
    days: Sequence[date] = ()  # If given, the days on which to ask it.


@define
class _Moment:
    """A day that the text gives, and how to speak of it without the date."""

    name: str
    step: Step
    about: Key
    words: Phrase
    day: date
    known_from: date


_name = attrgetter("name")


class Proposer:
    """`days` are the same in twins. Questions name them, and are asked on them."""

    def __init__(self, log: Log, days: Sequence[date], salt: int) -> None:
        self._log, self._days, self._hash = log, days, ids_under(salt)
        self._mixed_days = self._mixed(days)
        self._known = Knowledge(log, log.plan.today)
        self._sure: dict[Key, set[date]] = {}
        self._sure_today: dict[Key, bool] = {}
        self._people = {person.name: person for person in log.plan.people[1:]}
        self.last_entries = {(entry.told.subject, entry.told.attribute.name): entry for entry in log.plan.entries}
        self._attributes = {key: entry.told.attribute for key, entry in self.last_entries.items()}
        self._holders: dict[str, list[str]] = defaultdict(list)
        for subject, name in sorted(self._attributes):
            if subject != USER:
                self._holders[name].append(subject)
        settled = [key for key, attribute in self._attributes.items() if attribute.settled]
        self._settled = sorted(key for key in settled if key[0] == USER or key[1] in (*_NEWS, *log.plan.catalogue.own))
        self._changing = [key for key in self._settled if len(self._records(*key)) > 1]

    def families(self) -> Mapping[ProbeKind, Sequence[Callable[[], Iterator[Proposal]]]]:
        return {
            "linked": (self._on_the_day, self._through_a_holder),
            "when": (self._day_of_change, self._day_of_episode),
            "duration": (self._between_moments, self._since_a_moment, self._between_jobs),
            "count": (self._times_changed, self._things_changed, self._people_changed, self._times_moved),
            "total": (self._over_months, self._outgoings, self._rise),
            "list": (self._held_in_turn, self._of_several_people, self._errands, self._allergies),
            "act": (self._calls, self._calls_for_others),
        }

    def _mixed(self, options: Iterable[T], name: Callable[[T], object] | None = None) -> list[T]:
        listed = list(options)
        if len(listed) > 1:
            listed.sort(key=self._hash if name is None else lambda option: self._hash(name(option)))
        return listed

    def _records(self, subject: str, attribute: str) -> list[Record]:
        return self._log.records(subject, attribute, self._known.today)

    def _who(self, subject: str) -> Person | None:
        return self._people.get(subject)

    def _sure_days(self, *keys: Key) -> list[date]:
        """The days, short of the last, on which each of the facts has a sure value."""
        for key in keys:
            if key not in self._sure:
                self._sure[key] = {day for record in self._records(*key) for day in record.sure_days(self._days[:-1])}
        return sorted(set.intersection(*[self._sure[key] for key in keys]))

    def _with_days(self, keys: Iterable[Key]) -> list[tuple[Key, date]]:
        """Each key with one sure day for each of its values."""
        days = [day for day in self._mixed_days if day != self._days[-1]]
        pairs: list[tuple[Key, date]] = []
        for key in keys:
            for record in self._records(*key):
                pairs += [(key, day) for day in _first_sure(record, days)]
        return self._mixed(pairs)

    def _groups(self, options: Sequence[str], sizes: Sequence[int]) -> list[tuple[str, ...]]:
        if len(options) < min(sizes):
            return []
        few = self._mixed(options)[:6]
        return self._mixed([group for size in sizes for group in combinations(few, size)], "".join)[:_GROUPS_TRIED]

    def _dated(self, step: Step) -> tuple[date, date] | None:
        """The day that a step finds, if it is sure, and the day from which that is known."""
        try:
            finding = Solution(step, self._known).findings[step]
        except Unanswerable:
            return None
        assert isinstance(finding.result, date)
        return finding.result, max(map(self._log.day_of.__getitem__, finding.grounds.items))

    @cached_property
    def _changes(self) -> list[_Moment]:
        moments = []
        for key in self._settled:
            subject, attribute = key
            afters: list[date | None] = [None]
            for record in self._records(*key)[:-2]:
                afters += _first_sure(record, self._mixed_days)
            for after in afters:
                if days := self._dated(step := Change(subject, attribute, after)):
                    deed = Phrase("deed.{}", attribute, {"who": self._who(subject), "after": after})
                    words = Phrase("moment.change", attribute, {"deed": deed})
                    moments.append(_Moment(f"{key}{after}", step, key, words, *days))
        return self._mixed(moments, _name)

    @cached_property
    def _episodes(self) -> list[_Moment]:
        moments = []
        for attribute, operations in (*_DAYS_GIVEN.items(), ("employer", (steps.End,))):
            for record, operation in product(self._records(USER, attribute), operations):
                if days := self._dated(step := operation(attribute, record.last.value)):
                    value, name = record.last.value, f"{attribute}.{operation.op}"
                    words = Phrase(f"moment.{name}", attribute, {"value": value})
                    moments.append(_Moment(name + value, step, (USER, attribute), words, *days))
        return self._mixed(moments, _name)

    @cached_property
    def _moments(self) -> list[_Moment]:
        return self._mixed([*self._changes, *self._episodes], _name)

    def _day_of_change(self) -> Iterator[Proposal]:
        for moment in self._changes:
            question = Phrase("question.when.change", moment.about[1], moment.words.variables)
            yield Proposal(moment.name, moment.step, moment.about, question, moment.known_from)

    def _day_of_episode(self) -> Iterator[Proposal]:
        for moment in self._episodes:
            section = moment.words.section.replace("moment", "question.when")
            question = Phrase(section, moment.about[1], moment.words.variables)
            yield Proposal(moment.name, moment.step, moment.about, question, moment.known_from)

    def _on_the_day(self) -> Iterator[Proposal]:
        pairs = product(self._changing, self._moments)
        for key, moment in self._mixed(pairs, lambda pair: pair[0][0] + pair[0][1] + pair[1].name):
            entangled = self._attributes[key].clashes_with(self._attributes[moment.about])
            away = key == (USER, "city") and moment.about[1] in ("trip", "hotel", "visa")
            if away or (entangled and key[0] == moment.about[0]):
                continue
            who = self._who(key[0])
            question = Phrase(
                "question.{}.other_then" if who else "question.{}.then", key[1], {"who": who, "day": moment.words}
            )
            yield Proposal(f"{key}{moment.name}", Value(*key, moment.step), key, question, moment.day)

    def _through_a_holder(self) -> Iterator[Proposal]:
        theirs = sorted(key for key in self._attributes if key[0] != USER and key[1] in _CLUES)
        pairs = [pair for _, keys in groupby(theirs, itemgetter(0)) for pair in permutations(keys, 2)]
        # The user's neighbours and colleagues may share the user's values, unsaid.
        mine = {entry.told.value for entry in self._log.plan.entries if entry.told.who is None}
        # With one person who has each, there would be no one to tell apart.
        clues = [
            (clue[1], record.last.value, key)
            for clue, key in pairs
            if len(self._holders[key[1]]) > 1
            for record in self._records(*clue)[-1:]
            if record.last.value not in mine
        ]
        for attribute, value, key in self._mixed(clues, lambda clue: (clue[1], clue[2][1])):
            clue = Phrase("clue.{}", attribute, {"value": value})
            question = Phrase("question.linked.holder", key[1], {"clue": clue, "ask": Phrase("theirs.{}", key[1])})
            yield Proposal(f"{value}{key[1]}", Value(steps.Holder(attribute, value), key[1]), key, question)

    def _between(self, name: str, first: _Moment, last: Step | date, words: Phrase, after: date) -> Proposal:
        long = (after - first.day).days > _MOST_DAYS or (
            (after - first.day).days > 20 and int(self._hash(name), 16) % 2
        )
        unit: steps.Unit = "weeks" if long else "days"
        question = Phrase(words.section, words.attribute, {**words.variables, "unit": Phrase(f"unit.{unit}")})
        return Proposal(name, steps.Between(first.step, last, unit), first.about, question, after)

    def _between_moments(self) -> Iterator[Proposal]:
        # Pairs grow with the square of a life's moments, so each is joined to its neighbours in a drawn order.
        moments = self._moments
        for step in range(1, len(moments)):
            for pair in zip(moments, moments[step:], strict=False):
                first, last = sorted(pair, key=lambda moment: moment.day)
                # Two days of one stay are told together, and two people's news has nothing to do with each other.
                one_stay = first.about == last.about and self._attributes[first.about].passing
                if first.day < last.day and not one_stay and USER in (first.about[0], last.about[0]):
                    words = Phrase("question.duration.between", "", {"first": first.words, "last": last.words})
                    yield self._between(first.name + last.name, first, last.step, words, last.day)

    def _since_a_moment(self) -> Iterator[Proposal]:
        for moment in self._changes:
            for day in islice(filter(moment.day.__lt__, self._mixed_days), 1):
                words = Phrase("question.duration.since", "", {"first": moment.words, "day": day})
                yield self._between(moment.name, moment, day, words, day)

    def _between_jobs(self) -> Iterator[Proposal]:
        for left, began in product(self._episodes, self._changes):
            if left.about == began.about == (USER, "employer"):
                words = Phrase("question.duration.jobs")
                yield self._between(left.name + began.name, left, began.step, words, began.day)

    def _times_changed(self) -> Iterator[Proposal]:
        asked = {(USER, subject.attribute.name) for subject in self._log.plan.subjects if subject.candidates}
        own = [key for key in self._settled if key in asked or (key[0] == USER and key in self._changing)]
        for key, day in self._with_days(own):
            question = Phrase("question.count.changes", key[1], {"done": Phrase("done.{}", key[1]), "day": day})
            yield Proposal(str(key), Changes(*key, day), key, question, day)

    def _things_changed(self) -> Iterator[Proposal]:
        own = [attribute for subject, attribute in self._settled if subject == USER]
        for group in self._groups(own, (3, 4, 5)):
            keys = [(USER, attribute) for attribute in group]
            for day in self._sure_days(*keys)[:1]:
                things = [Phrase("noun.mine", attribute) for attribute in group]
                question = Phrase("question.count.things", "", {"things": things, "day": day})
                query = steps.Count(tuple(Changes(*key, day) for key in keys))
                yield Proposal("things", query, keys[0], question, day)

    def _people_changed(self) -> Iterator[Proposal]:
        for attribute in self._mixed({attribute for subject, attribute in self._changing if subject != USER}):
            for group in self._groups(self._holders[attribute], (3, 4))[:4]:
                keys = [(name, attribute) for name in group]
                for day in self._sure_days(*keys)[:1]:
                    variables = {"names": list(group), "day": day, "done": Phrase("done.{}", attribute)}
                    question = Phrase("question.count.people", attribute, variables)
                    query = steps.Count(tuple(Changes(*key, day) for key in keys))
                    yield Proposal(attribute, query, keys[0], question, day)

    def _times_moved(self) -> Iterator[Proposal]:
        for moment in self._episodes:
            if moment.about[1] == "appointment":
                value = str(moment.words.variables["value"])
                question = Phrase("question.count.moves", "appointment", {"value": value})
                yield Proposal(value, steps.Moves("appointment", value), moment.about, question, moment.known_from)

    @cached_property
    def _amounts(self) -> list[Key]:
        return [key for key in self._settled if key[0] == USER and key[1] in ("rent", "grocery_budget")]

    def _over_months(self) -> Iterator[Proposal]:
        for key in self._mixed(self._amounts):
            months = self._months
            # For each month, the amount that held from its first day to its last.
            held: list[list[str]] = [[] for _ in months]
            for record in self._records(*key):
                for amounts, (first, last) in zip(held, months, strict=True):
                    if record.surely_holds(first) and record.surely_holds(last):
                        amounts.append(record.last.value)
            runs = [
                (start, count)
                for count in (3, 4, 6)
                for start in range(len(months) - count + 1)
                # Where the amount changed, only the months round a change are worth adding up.
                if (held[start] != held[start + count - 1] or key not in self._changing)
                and all(held[start : start + count])
            ]
            for start, count in self._mixed(runs):
                asked = months[start : start + count]
                query = steps.Sum(tuple([Value(*key, *month) for month in asked]))
                question = Phrase("question.total.months.{}", key[1], {"first": asked[0][0], "last": asked[-1][1]})
                yield Proposal(f"{key}{count}", query, key, question, asked[-1][1])

    @cached_property
    def _months(self) -> list[tuple[date, date]]:
        """The first and last day of each month of the story."""
        firsts = [self._days[0].replace(day=1)]
        while firsts[-1] <= self._days[-1]:
            firsts.append((firsts[-1] + timedelta(31)).replace(day=1))
        return [(first, following - timedelta(1)) for first, following in pairwise(firsts)]

    def _outgoings(self) -> Iterator[Proposal]:
        if len(self._amounts) < 2:
            return
        for day in (None, *self._mixed(self._sure_days(*self._amounts))[:_GROUPS_TRIED]):
            query = steps.Sum(tuple(Value(*key, day) for key in self._amounts))
            question = Phrase("question.total.then" if day else "question.total.now", "", {"day": day})
            yield Proposal("outgoings", query, (USER, "rent"), question, day or date.min)

    def _rise(self) -> Iterator[Proposal]:
        for key, day in self._with_days(key for key in self._amounts if key in self._changing):
            question = Phrase("question.total.difference", key[1], {"day": day})
            yield Proposal(str(key), steps.Difference(Value(*key, day), Value(*key)), key, question, day)

    def _held_in_turn(self) -> Iterator[Proposal]:
        for key, day in self._with_days(key for key in self._changing if self._attributes[key].type != "money"):
            variables = {"who": self._who(key[0]), "day": day, "things": Phrase("plural.{}", key[1])}
            question = Phrase("question.list.history", key[1], variables)
            yield Proposal(str(key), steps.History(*key, day), key, question, day)

    def _of_several_people(self) -> Iterator[Proposal]:
        groups = [
            (attribute, group) for attribute in _LISTED for group in self._groups(self._holders[attribute], (2, 3))[:3]
        ]
        for attribute, group in self._mixed(groups):
            variables = {"names": list(group), "things": Phrase("plural.{}", attribute)}
            question = Phrase("question.list.people", attribute, variables)
            if attribute == "allergy":
                with_user = [USER] * ((USER, attribute) in self._attributes)
                question = Phrase("question.list.dinner", attribute, {**variables, "with_user": bool(with_user)})
                group = (*group, *with_user)
            query = steps.Gather(tuple(_present((name, attribute)) for name in group))
            yield Proposal(attribute, query, (group[0], attribute), question)

    def _errands(self) -> Iterator[Proposal]:
        key = (USER, "reminder")
        told_on = sorted(set(self._log.event_days.get(key, ())))
        for day in self._mixed(told_on[1:]):
            days = [day + timedelta(n) for n in (2, 1)]
            yield Proposal("errands", steps.Held(key[1]), key, Phrase("question.list.errands"), days=days)

    def _allergies(self) -> Iterator[Proposal]:
        if records := self._records(USER, "allergy"):
            last_told = self._log.day_of[records[-1].told_in[0]]
            question = Phrase("question.list.allergies")
            yield Proposal("allergies", steps.Held("allergy"), (USER, "allergy"), question, last_told)

    def _calls(self) -> Iterator[Proposal]:
        return self._calls_of([USER], tools.FOR_THE_USER)

    def _calls_for_others(self) -> Iterator[Proposal]:
        facts = Counter(subject for subject, _ in self._attributes)
        return self._calls_of([name for name in self._people if facts[name] > 1], tools.FOR_ANOTHER)

    def _calls_of(self, subjects: Sequence[str], offered: tools.Tools) -> Iterator[Proposal]:
        for subject, tool in self._mixed(product(subjects, offered), "".join):
            keys = {name: (subject, attribute) for name, attribute in offered[tool].items()}
            names = [name for name, key in keys.items() if key in self._attributes and self._is_sure(key)]
            if len(names) > _MOST_ARGUMENTS:
                chosen = self._mixed(product([tool], names))[:_MOST_ARGUMENTS]
                names = [name for name in names if (tool, name) in chosen]
            if len(names) > 1:
                query = steps.Call(tool, tuple([steps.Argument(name, _present(keys[name])) for name in names]))
                question = Phrase(f"question.act.{tool}", "", {"who": self._who(subject)})
                yield Proposal(f"{sorted(keys[name] for name in names)}", query, keys[names[0]], question)

    def _is_sure(self, key: Key) -> bool:
        if key not in self._sure_today:
            try:
                self._sure_today[key] = bool(Solution(_present(key), self._known).result)
            except Unanswerable:
                self._sure_today[key] = False
        return self._sure_today[key]


def _first_sure(record: Record, days: Iterable[date]) -> Iterator[date]:
    return islice(filter(record.surely_holds, days), 1)


def _present(key: Key) -> Value:
    """Today's value. Of allergies, it is the one to a food."""
    return Value(*key, among=_FOODS if key[1] == "allergy" else frozenset())
