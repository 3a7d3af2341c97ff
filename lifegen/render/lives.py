"""Put a plan into the second edition's words: scenes, storylines and letters, each item from its own stream."""

import re
from collections.abc import Sequence
from datetime import timedelta
from itertools import count

from attrs import evolve

from lifegen.planning.padding import padding
from lifegen.planning.plan import Plan, PlannedItem
from lifegen.render.accents import Spelling, typed
from lifegen.render.chat import Line
from lifegen.render.conversations import Conversation
from lifegen.render.deck import Deck, SecondBank
from lifegen.render.finding import Phrases
from lifegen.render.items import SENDERS, Brief, Note, Text, item_of, padded_text
from lifegen.render.mail import write_mail
from lifegen.render.marks import MARKED
from lifegen.render.scribe import Life, Scribe, character
from lifegen.scenes.scene import Scene
from lifegen.scenes.setting import Character, Setting
from lifegen.scenes.staging import Passage, Staging
from lifegen.schema.rows import Item, Mention
from lifegen.world.pools import STEMS
from lifegen.world.stream import Stream

_REDRAWS = 20
_CIRCLE = 4
_STORYLINES = (2, 3)  # a chapter
_STRANGERS_FOR = timedelta(45)  # From then on, the user may call one of the cast by name alone.


def write_life(scenes: Sequence[Scene], plan: Plan, brief: Brief, rng: Stream) -> Text:
    writer = _Writer(scenes, plan, brief, rng)
    written = [writer.write(item, number) for number, item in enumerate(plan.items)]
    extra = padding(plan, brief.shape, writer.spare, rng.fork("padding"))
    return padded_text(written, map(writer.write, extra, count(len(written))), brief.filler, writer.notes)


class _Writer:
    def __init__(self, scenes: Sequence[Scene], plan: Plan, brief: Brief, rng: Stream) -> None:
        bank = brief.bank
        assert isinstance(bank, SecondBank)
        self.notes: list[Note] = []
        self.spare = plan.supply.copy()
        self._scenes, self._plan, self._rng = scenes, plan, rng
        self._may_close = max(brief.shape.exchanges) > 1
        firms = self.spare.take(lambda _, rng: rng.shuffled(STEMS), rng.fork("senders"), SENDERS)
        self._life = Life(bank, Deck(brief.seed, brief.number), brief.voice, firms, str(rng.between(0, 2**48)))
        spellings = bank.language["spellings"].get(bank.language["dialects"].get(plan.supply.region.country))
        self._spelling = Spelling(spellings) if spellings else None

        self._staging = staging = Staging(plan, brief.shape.exchanges)
        staging.place_events(bank.sections, rng.fork("events"))
        for chapter in plan.chapters if bank.storylines else ():
            for _ in range(rng.between(*_STORYLINES)):
                staging.place_storyline(self._life.deck.deal("storylines", bank.storylines), chapter, rng)

        conventions, changes = plan.conventions, [each.attribute for each in plan.upheavals]
        self._cast_names = {person.name for person in plan.cast}
        self._user = character(plan.people[0], bank)
        self._friends = self._circles(conventions.nearby, changes.count("city"))
        self._colleagues = self._circles(conventions.colleagues, changes.count("employer"))
        near = (*conventions.nearby, *conventions.colleagues)
        self._relatives = tuple(character(person, bank) for person in plan.cast if person.relation not in near)

        names = {person.name for person in plan.people}
        values = {*plan.values, *(fact.value for fact in plan.background)}
        statuses = {told.value for each in plan.tellings for told in each.claims.values() if told.attribute.implies}
        self._tracked = Phrases(value.lower() for value in values - names - statuses)

    def _circles(self, relations: Sequence[str], changes: int) -> list[tuple[Character, ...]]:
        """The people round the user in each era: first the cast, then others whom a move or a new job brings."""
        circles = []
        for era in range(changes + 1):
            people = [person for person in self._plan.cast if person.relation in relations and not era]
            while len(people) < _CIRCLE:
                rng = self._rng.fork("circle", relations[0], era, len(people))
                people.append(self.spare.person(relations[0], rng) or rng.pick(self._plan.cast))
            circles.append(tuple(character(person, self._life.bank) for person in people))
        return circles

    def write(self, item: PlannedItem, number: int) -> tuple[Item, list[Mention]]:
        plan, staging, day = self._plan, self._staging, item.at.date()
        friends, colleagues = self._friends[staging.era("city", day)], self._colleagues[staging.era("employer", day)]
        setting = Setting(item.at, plan.supply.region, self._user, friends, colleagues, self._relatives)
        stream = self._rng.fork("item", number)
        passages = staging.passages(item, stream, padding=number >= len(plan.items)) if item.channel == "chat" else ()

        # A wording may name one of the story's values by chance, and no key would know of that mention.
        for attempt in range(_REDRAWS):
            if attempt == _REDRAWS // 2:
                # A storyline's step has one wording, whose details last a lifetime, so it gives way to a scene.
                passages = [Passage("scene") if each.form == "storyline" else each for each in passages]
            scribe = Scribe(self._life, setting, stream.fork(attempt) if attempt else stream, redrawing=attempt > 0)
            scribe.company, scribe.reserved = plan.cast, plan.values
            if day - plan.chapters[0].first > _STRANGERS_FOR:
                scribe.introduced = set(self._cast_names)
            if passages:
                states = (*staging.states(day), "two_subjects")
                unfit = {need for state in states for need in scribe.bank.language["unfit"].get(state, ())}
                lines = Conversation(scribe, self._scenes, staging.places(day), unfit).turns(
                    passages, may_close=self._may_close
                )
            else:
                lines = write_mail(item, plan.people[0], scribe)
            lines = self._accented(lines, scribe)
            if not self._names_a_value(lines):
                break
        self.notes += [Note(item.item_id, attribute, text) for attribute, text in scribe.notes]
        became_a_chat = not passages and lines[0][0] == "user"
        return item_of(plan, evolve(item, channel="chat") if became_a_chat else item, lines, scribe)

    def _accented(self, lines: Sequence[Line], scribe: Scribe) -> list[Line]:
        accented = []
        for speaker, text in lines:
            said = typed(text, scribe.voice, scribe.bank.language, scribe.rng) if speaker == "user" else text
            accented.append((speaker, self._spelling.of(said) if self._spelling else said))
        return accented

    def _names_a_value(self, lines: Sequence[Line]) -> bool:
        text = MARKED.sub("_", "\n".join([text for _, text in lines])).lower()
        suspects = [value for value in self._tracked.maybe_in(text) if value in text]
        return any(re.search(rf"(?<!\w){re.escape(value)}(?!\w)", text) for value in suspects)
