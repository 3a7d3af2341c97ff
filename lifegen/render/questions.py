"""The words of probes and checks."""

from collections.abc import Mapping
from datetime import date

from lifegen.render.bank import Bank
from lifegen.render.dates import DayWords
from lifegen.render.expand import expand_in
from lifegen.render.marks import Mark, plain
from lifegen.render.pen import Pen
from lifegen.render.variables import PersonWords, ValueWords
from lifegen.render.voices import Voice
from lifegen.schema.rows import USER, Condition, Person, ProbeKind
from lifegen.world.stream import Stream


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
        """The attribute's own section, or else the one that serves any."""
        own, general = pattern.format(self._attribute), pattern.format("any")
        return general if own not in self._pen.bank.sections and general in self._pen.bank.sections else own

    def _value(self, value: str) -> ValueWords:
        return ValueWords(self._pen, Mark(USER, self._attribute, value, ""))


def word_claim(condition: Condition, bank: Bank, rng: Stream) -> str:
    day = condition.on and f"{condition.on.day} {bank.language['months'][condition.on.month - 1]} {condition.on.year}"
    name = "" if condition.subject == USER else condition.subject
    state = bank.language["states"].get(condition.attribute, "").replace("{}", condition.value)
    variables = {"name": name, "noun": bank.noun(condition.attribute), "value": condition.value, "state": state}
    fact = expand_in(bank, bank.wordings("claim.fact")[0], variables, rng)
    return expand_in(bank, bank.wordings(f"claim.{condition.test}")[0], {**variables, "fact": fact, "day": day}, rng)
