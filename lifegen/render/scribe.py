"""Fill the second edition's wordings for one item, from that item's own stream."""

from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta
from typing import TypeVar

from attrs import frozen

from lifegen.render.bank import Wording
from lifegen.render.chat import Line
from lifegen.render.compiling import fill, parts_of, turns_of
from lifegen.render.deck import Deck, SecondBank
from lifegen.render.documents import reference_code
from lifegen.render.marks import MAY_START_SENTENCE, capitalise, plain
from lifegen.render.pen import Pen, Variables
from lifegen.render.voices import Voice
from lifegen.scenes.setting import Character, Setting
from lifegen.schema.rows import Person, Speaker
from lifegen.world.stream import Stream, opaque_id
from lifegen.world.values import domain

T = TypeVar("T")
_SPEAKERS: dict[str, Speaker] = {"user": "user", "assistant": "assistant", "call": "assistant", "result": "third_party"}
_NO_MONTH_NEEDED = 13


@frozen
class Life:
    """What stays the same in every item of a story, and in its twin. `key` seeds its lasting choices."""

    bank: SecondBank
    deck: Deck
    voice: Voice
    firms: Sequence[str]
    key: str


def character(person: Person, bank: SecondBank) -> Character:
    pronouns = bank.language["pronouns"][person.sex]
    he, him, his = (MAY_START_SENTENCE + pronouns[case] for case in ("he", "him", "his"))
    return Character(person.name, person.surname, person.relation, he, him, his)


class Scribe(Pen):
    """With `redrawing`, wordings are picked at random, so that a second try leaves the deck as the first did."""

    bank: SecondBank

    def __init__(self, life: Life, setting: Setting, rng: Stream, *, redrawing: bool = False) -> None:
        super().__init__(life.bank, life.voice, rng)
        self.avoids_repeats = False
        self.life, self.setting = life, setting
        self.notes: list[tuple[str, str]] = []  # What a memory must keep until a verdict comes, by attribute.
        self._redrawing = redrawing
        self._dialect = self.bank.language["dialects"].get(setting.region.country, "")
        self._days: dict[tuple[int, int], str] = {}
        firm = rng.pick(life.firms)
        self.common: dict[str, object] = {
            "language": self.bank.language,
            "user": setting.user,
            "firm": firm,
            "domain": domain(firm),
            "code": reference_code(rng),
            "price": lambda least, most: setting.price(least, most, rng),
            "number": rng.between,
            "same": lambda *options: options[int(opaque_id(life.key, *options), 16) % len(options)],
            **self.company_of(rng),
        }

    def company_of(self, rng: Stream) -> dict[str, object]:
        setting = self.setting
        friends, colleagues = rng.shuffled(setting.friends[:3]), rng.shuffled(setting.colleagues[:3])
        return {
            "friend": friends[0], "friend2": friends[1], "colleague": colleagues[0], "colleague2": colleagues[1],
            "relative": rng.pick(setting.relatives),
        }  # fmt: skip

    def stand_ins(self, *people: object) -> dict[str, object]:
        """Others for `friend` and the like, where that is one of the people whom a clause is about."""
        names = {person.name for person in people if isinstance(person, Person)}
        others = {"friend": self.setting.friends, "friend2": self.setting.friends, "relative": self.setting.relatives}
        taken = names | {str(self.common[role]) for role in others}
        return {
            role: next(each for each in circle if each.name not in taken)
            for role, circle in others.items()
            if str(self.common[role]) in names
        }

    def character(self, person: Person) -> Character:
        return character(person, self.bank)

    def note(self, attribute: str, marked: str) -> None:
        self.notes.append((attribute, plain(marked)))

    def deal(self, pile: str, cards: Sequence[T], fits: Callable[[T], object] = lambda _: True) -> T:
        if self._redrawing:
            return self.rng.pick([card for card in cards if fits(card)] or cards)
        return self.life.deck.deal(pile, cards, fits)

    def choose(self, section: str) -> Wording:
        share = self.bank.wordings(section)
        # Dealt from the whole section, so that a wording which changes its split moves few others.
        return self.deal(section, self.bank.whole(section), share.__contains__)

    def phrase(self, section: str, **variables: object) -> str:
        local = f"{section}.{self._dialect}"
        wording = self.rng.pick(self.bank.wordings(local if local in self.bank.sections else section))
        return self._fill(wording.text, wording, variables).strip()

    def words(self, text: str, wording: Wording, variables: Variables, *, as_user: bool = False) -> str:
        """Whole sentences, from `wording` or a part of it."""
        return capitalise(self._fill(text, wording, variables, self.voice.flourishes if as_user else 50).strip())

    def parts(self, wording: Wording, count: int) -> Sequence[str]:
        parts = parts_of(wording)
        if len(parts) != count:
            raise wording.error(f"this wording needs {count} parts between '=>', and has {len(parts)}")
        return parts

    def filled_parts(self, wording: Wording, count: int, variables: Variables) -> list[str]:
        return [self.words(part, wording, variables) for part in self.parts(wording, count)]

    def dialogue(self, wording: Wording, variables: Variables) -> list[Line]:
        return [
            (_SPEAKERS[marker], self.words(text, wording, variables, as_user=marker == "user"))
            for marker, text in turns_of(wording)
        ]

    def _fill(self, text: str, wording: Wording, variables: Mapping[str, object], flourishes: int = 50) -> str:
        if "{" not in text:
            return fill(text, wording, variables, self.rng, flourishes)

        def insert(section: str) -> str:
            inserted = self.rng.pick(self.bank.wordings(section))
            return self._fill(inserted.text, inserted, variables, flourishes).strip()

        known = {**self.common, **variables}
        known.setdefault("soon", self._soon)  # In `common` it would make a cycle, and so outlive the story.
        known["insert"] = insert
        known["word"] = lambda prop: self._fill(prop, wording, variables, flourishes)
        return fill(text, wording, known, self.rng, flourishes)

    def _soon(self, least: int, most: int) -> str:
        if (least, most) not in self._days:
            ahead = self.rng.between(least, most)
            day, language = self.setting.at + timedelta(ahead), self.bank.language
            self._days[least, most] = MAY_START_SENTENCE + self.phrase(
                "date.weekday" if abs(ahead) <= _NO_MONTH_NEEDED else "date.absolute",
                number=day.day,
                ordinal=self.phrase("date.ordinal", number=day.day),
                month=language["months"][day.month - 1],
                weekday=language["weekdays"][day.weekday()],
            )
        return self._days[least, most]
