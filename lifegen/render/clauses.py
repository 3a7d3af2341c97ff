"""Clauses: the sentences in which a person tells of one fact, each with a reaction, a request and an answer."""

from collections.abc import Sequence

from attrs import evolve, frozen

from lifegen.planning.offers import Handle
from lifegen.planning.tellings import Telling
from lifegen.render.bank import Wording
from lifegen.render.marks import capitalise
from lifegen.render.options import handle_words
from lifegen.render.scribe import Scribe
from lifegen.render.variables import require_mentions, variables_of

CLAUSE_PARTS = 4
CONDITION_PARTS = 8  # A clause, then an email's subject and its body for each of three outcomes.


@frozen
class Clause:
    said: str
    reaction: str
    request: str
    answer: str


def section_of(telling: Telling, scribe: Scribe, wording: str | None = None) -> str:
    """An attribute with no words of its own, such as a user's, is told in those of `any`."""
    name, _, own = telling.wording.rpartition(".")
    section, general = f"{name}.{wording or own}", f"any.{wording or own}"
    attribute = telling.claims["value"].attribute
    if general == "any.stated" and attribute.settled and attribute.longstanding:
        # The key takes it to have held for over a year, which only its own wordings can say.
        return section
    return general if section not in scribe.bank.sections and general in scribe.bank.sections else section


def condition_of(telling: Telling, scribe: Scribe) -> tuple[Wording, Sequence[str]]:
    """The one wording that holds both a condition and its outcomes."""
    case, wordings = telling.details["case"], scribe.bank.wordings(telling.wording)
    assert isinstance(case, int)
    wording = wordings[case % len(wordings)]
    return wording, scribe.parts(wording, CONDITION_PARTS)


def write_clause(telling: Telling | None, scribe: Scribe, wording_name: str | None = None, **extra: object) -> Clause:
    """With no telling, it is small talk of the same shape."""
    if telling is None:
        wording = scribe.choose("smalltalk")
        return _filled(wording, scribe.parts(wording, CLAUSE_PARTS), {}, scribe)

    attribute = telling.claims["value"].attribute.name
    variables = {**variables_of(telling, scribe), **extra}
    variables |= scribe.stand_ins(telling.claims["value"].who, telling.details.get("model"))
    handles = {
        name: handle_words(each, attribute, scribe)
        for name, each in telling.details.items()
        if isinstance(each, Handle)
    }
    if "case" in telling.details:
        wording, parts = condition_of(telling, scribe)
        variables["first"] = variables["value"]
    else:
        wording = scribe.choose(section_of(telling, scribe, wording_name))
        parts = scribe.parts(wording, CLAUSE_PARTS)
    clause = _filled(wording, parts, variables | handles, scribe)
    if "loser" in handles:
        clause = evolve(
            clause, said=f"{clause.said} {capitalise(scribe.phrase('verdict.loser', other=handles['loser']))}"
        )
    require_mentions(f"{clause.said}{clause.request}{clause.answer}{clause.reaction}", wording, telling, scribe)
    if "case" in telling.details:
        scribe.note(attribute, clause.said)
    return clause


def _filled(wording: Wording, parts: Sequence[str], variables: dict[str, object], scribe: Scribe) -> Clause:
    said, reaction, request, answer = parts[:CLAUSE_PARTS]
    return Clause(
        scribe.words(said, wording, variables, as_user=True),
        scribe.words(reaction, wording, variables),
        scribe.words(request, wording, variables, as_user=True),
        scribe.words(answer, wording, variables),
    )
