"""The words of probes and checks."""

from collections.abc import Mapping, Sequence
from datetime import date

import orjson
from attrs import field, frozen

from lifegen.render.bank import Bank
from lifegen.render.dates import DayWords
from lifegen.render.expand import expand_in
from lifegen.render.marks import Mark, plain
from lifegen.render.pen import Pen
from lifegen.render.variables import PersonWords, ValueWords
from lifegen.render.voices import Voice
from lifegen.schema.rows import USER, Condition, Person, ProbeKind
from lifegen.world.stream import Stream


def _section(bank: Bank, pattern: str, attribute: str) -> str:
    """The attribute's own section, or else the one that serves any."""
    own, general = pattern.format(attribute), pattern.format("any")
    return general if own not in bank.sections and general in bank.sections else own


class Questioner:
    """Words one probe. It draws the question before the answer, so that twins are asked the same thing."""

    def __init__(self, bank: Bank, voice: Voice, attribute: str, details: Mapping[str, str], rng: Stream) -> None:
        self._pen = Pen(bank, voice, rng)
        self._attribute = attribute
        self._variables: dict[str, object] = {**details, "noun": bank.noun(attribute), "name": ""}

    def ask(self, kind: ProbeKind, answer: str, about: date, who: Person | None = None) -> tuple[str, str]:
        """A question, and a reply that passes."""
        pen = self._pen
        past = kind == "historical"
        form = ("other_then" if past else "other") if who else "then" if past else "now"
        variables = {**self._variables, "day": DayWords(pen, about)}
        if who is not None:
            variables |= {"who": PersonWords(pen, who), "name": who.name}
        question = pen.say(pen.choose(self._section(f"question.{{}}.{form}")), variables, as_user=True)
        wording = pen.choose(f"reference.{kind if kind in ('abstain', 'unknown') else form}")
        return plain(question), plain(pen.say(wording, {**variables, "value": self._value(answer)}, as_user=False))

    def request(self, premise: str, answer: str) -> tuple[str, str]:
        """A request that takes `premise` for granted when `answer` is true, and a reply that passes."""
        pen = self._pen
        ask, reply = pen.rng.pick(pen.bank.exchanges(self._section("request.{}")))
        request = plain(pen.say(ask, {**self._variables, "value": self._value(premise)}, as_user=True))
        variables = {**self._variables, "value": self._value(answer), "old": self._value(premise)}
        job = pen.say(reply, variables, as_user=False)
        if premise == answer:
            return request, plain(job)
        note = pen.choose("reference.presupposed" if answer else "reference.presupposed_ended")
        reference = plain(pen.say(note, variables, as_user=False))
        # A reply that never names the value would go along with the old one.
        return request, f"{reference}\n\n{plain(job)}" if answer and pen.marks.within(job) else reference

    def _section(self, pattern: str) -> str:
        return _section(self._pen.bank, pattern, self._attribute)

    def _value(self, value: str) -> ValueWords:
        return ValueWords(self._pen, Mark(USER, self._attribute, value, ""))


@frozen
class Phrase:
    """A section to word, where `{}` stands for the attribute. A variable may be a day, a person or another phrase."""

    section: str
    attribute: str = ""
    variables: Mapping[str, object] = field(factory=dict)


class _Worded(str):
    """A phrase in words. One that names a day stands wherever a date can."""

    on: str


class _Day(DayWords):
    @property
    def month(self) -> str:
        return self._pen.phrase(
            "date.month", month=self._pen.bank.language["months"][self._day.month - 1], year=self._day.year
        )


class QueryWords:
    """Words one probe that has a query of several steps. The question is drawn first, as in `Questioner`."""

    def __init__(self, bank: Bank, voice: Voice, rng: Stream) -> None:
        self._pen = Pen(bank, voice, rng)
        self._pen.avoids_repeats = False

    def question(self, phrase: Phrase) -> str:
        pen = self._pen
        wording = pen.choose(_section(pen.bank, phrase.section, phrase.attribute))
        return plain(pen.say(wording, self._variables(phrase), as_user=True))

    def schema(self, tool: str, arguments: Sequence[str]) -> str:
        """What follows a request: the tool to call. It is not in the user's voice."""
        pen = self._pen
        properties = {name: {"type": "string", "description": pen.phrase(f"argument.{name}")} for name in arguments}
        parameters = {"type": "object", "properties": properties, "required": arguments}
        schema = orjson.dumps({"name": tool, "parameters": parameters}).decode()
        return "\n\n" + pen.phrase("phrase.tool", schema=schema)

    def reference(self, kind: ProbeKind, answer: str) -> str:
        pen = self._pen
        variables: dict[str, object] = {"value": answer, "values": answer.split("; ")}
        if kind == "when":
            variables["value"] = DayWords(pen, date.fromisoformat(answer))
        return plain(pen.say(pen.choose(f"reference.{kind}" if answer else "reference.none"), variables, as_user=False))

    def _variables(self, phrase: Phrase) -> dict[str, object]:
        variables = {name: self._words(value) for name, value in phrase.variables.items()}
        return {"noun": self._pen.bank.noun(phrase.attribute), **variables}

    def _words(self, value: object) -> object:
        pen = self._pen
        match value:
            case Phrase(section, attribute):
                worded = _Worded(pen.phrase(_section(pen.bank, section, attribute), **self._variables(value)))
                worded.on = pen.phrase("date.on", phrase=worded)
                return worded
            case date():
                return _Day(pen, value)
            case Person():
                return PersonWords(pen, value)
            case list():
                return [self._words(each) for each in value]
        return value


def word_claim(condition: Condition, bank: Bank, rng: Stream) -> str:
    day = condition.on and f"{condition.on.day} {bank.language['months'][condition.on.month - 1]} {condition.on.year}"
    name = "" if condition.subject == USER else condition.subject
    state = bank.language["states"].get(condition.attribute, "").replace("{}", condition.value)
    variables = {"name": name, "noun": bank.noun(condition.attribute), "value": condition.value, "state": state}
    fact = expand_in(bank, bank.wordings("claim.fact")[0], variables, rng)
    return expand_in(bank, bank.wordings(f"claim.{condition.test}")[0], {**variables, "fact": fact, "day": day}, rng)
