"""The words of probes and checks."""

from collections.abc import Mapping, Sequence
from datetime import date

import orjson
from attrs import define, field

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
    if (own := pattern.format(attribute)) in bank.sections:
        return own
    return general if (general := pattern.format("any")) in bank.sections else own


def _say(pen: Pen, section: str, variables: Mapping[str, object], *, as_user: bool) -> str:
    # No probe uses a section twice, so every wording is among the least used.
    return plain(pen.say(pen.rng.pick(pen.bank.wordings(section)), variables, as_user=as_user))


class Questioner:
    """Words one probe. It draws the question before the answer, so that twins are asked the same thing."""

    def __init__(self, bank: Bank, voice: Voice, attribute: str, details: Mapping[str, str]) -> None:
        self._bank, self._voice, self._attribute = bank, voice, attribute
        self._variables: dict[str, object] = {**details, "noun": bank.noun(attribute), "name": ""}

    def ask(self, kind: ProbeKind, answer: str, about: date, who: Person | None, rng: Stream) -> tuple[str, str]:
        """A question, and a reply that passes."""
        pen = Pen(self._bank, self._voice, rng)
        past = kind == "historical"
        form = ("other_then" if past else "other") if who else "then" if past else "now"
        variables = {**self._variables, "day": DayWords(pen, about)}
        if who is not None:
            variables |= {"who": PersonWords(pen, who), "name": who.name}
        question = _say(pen, _section(pen.bank, f"question.{{}}.{form}", self._attribute), variables, as_user=True)
        variables["value"] = self._value(pen, answer)
        return question, _say(
            pen, f"reference.{kind if kind in ('abstain', 'unknown') else form}", variables, as_user=False
        )

    def request(self, premise: str, answer: str, rng: Stream) -> tuple[str, str]:
        """A request that takes `premise` for granted when `answer` is true, and a reply that passes."""
        pen = Pen(self._bank, self._voice, rng)
        ask, reply = rng.pick(pen.bank.exchanges(_section(pen.bank, "request.{}", self._attribute)))
        old = self._value(pen, premise)
        request = plain(pen.say(ask, {**self._variables, "value": old}, as_user=True))
        variables = {**self._variables, "value": self._value(pen, answer), "old": old}
        job = pen.say(reply, variables, as_user=False)
        if premise == answer:
            return request, plain(job)
        note = "reference.presupposed" if answer else "reference.presupposed_ended"
        reference = _say(pen, note, variables, as_user=False)
        # A reply that never names the value would go along with the old one.
        return request, f"{reference}\n\n{plain(job)}" if answer and pen.marks.within(job) else reference

    def _value(self, pen: Pen, value: str) -> ValueWords:
        return ValueWords(pen, Mark(USER, self._attribute, value, ""))


@define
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
        wording = pen.rng.pick(pen.bank.wordings(_section(pen.bank, phrase.section, phrase.attribute)))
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
        return _say(pen, f"reference.{kind}" if answer else "reference.none", variables, as_user=False)

    def _variables(self, phrase: Phrase) -> dict[str, object]:
        variables: dict[str, object] = {"noun": self._pen.bank.noun(phrase.attribute)}
        for name, value in phrase.variables.items():
            variables[name] = self._words(value)
        return variables

    def _words(self, value: object) -> object:
        pen = self._pen
        match value:
            case None:
                return None
            case Phrase():
                worded = _Worded(
                    pen.phrase(_section(pen.bank, value.section, value.attribute), **self._variables(value))
                )
                worded.on = pen.phrase("date.on", phrase=worded)
                return worded
            case date():
                return _Day(pen, value)
            case Person():
                return PersonWords(pen, value)
            case list():
                return [self._words(each) for each in value]
        return value


class ClaimWords:
    """Words a story's checks."""

    def __init__(self, bank: Bank, rng: Stream) -> None:
        self._bank, self._rng = bank, rng
        self._fact = bank.wordings("claim.fact")[0]

    def claim(self, condition: Condition) -> str:
        bank, on = self._bank, condition.on
        variables: dict[str, object] = {
            "name": "" if condition.subject == USER else condition.subject,
            "noun": bank.noun(condition.attribute),
            "value": condition.value,
            "state": bank.language["states"].get(condition.attribute, "").replace("{}", condition.value),
        }
        variables["fact"] = expand_in(bank, self._fact, variables, self._rng)
        variables["day"] = on and f"{on.day} {bank.language['months'][on.month - 1]} {on.year}"
        return expand_in(bank, bank.wordings(f"claim.{condition.test}")[0], variables, self._rng)
