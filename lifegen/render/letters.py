"""Messages between people: a friend's email, one that the user pastes, or the user's own draft."""

from attrs import frozen

from lifegen.planning.roles import Role
from lifegen.planning.tellings import Telling
from lifegen.render.chat import Line
from lifegen.render.clauses import section_of, write_clause
from lifegen.render.dates import DayWords
from lifegen.render.marks import plain
from lifegen.render.scribe import Scribe
from lifegen.scenes.setting import Character

# How someone tells of their own fact, by the wording in which the user would tell of it.
_IN_THEIR_WORDS = {"other": "stated", "other_changed": "changed"}
# The clauses that do not address the assistant, and so can stand in a message to someone else.
_FIT_TO_SEND = ("stated", "restated", "changed", "announced", "implied", "echo", "hypothetical", "nearly", "passing")
_ASK_PARTS = 5
_PARAGRAPHS = 3


@frozen
class Letter:
    writer: Character
    reader: Character
    subject: str
    text: str
    gists: list[str]
    wanted: str
    yes: str
    no: str


def is_theirs(telling: Telling, scribe: Scribe) -> bool:
    """Whether the person whose fact it is can tell it themselves."""
    told, own = telling.claims["value"], _IN_THEIR_WORDS.get(telling.wording.rpartition(".")[2])
    if own is None or told.role not in (Role.OTHER_PERSON, Role.BYSTANDER) or len(telling.claims) > 1:
        return False
    return scribe.bank.is_second(section_of(telling, scribe, own))


def write_letter(writer: Character, reader: Character, telling: Telling | None, scribe: Scribe) -> Letter:
    people = {"writer": writer, "reader": reader}
    # As many are dealt with a fact as without, so that a twin's later letters are the same.
    dealt = [scribe.choose("letter.news") for _ in range(_PARAGRAPHS)]
    news = [scribe.filled_parts(wording, 2, people) for wording in dealt[telling is not None :]]
    paragraphs = [paragraph for paragraph, _ in news]
    if telling is not None:
        told = telling.claims["value"]
        # It may be read days after it was written, so it gives its day by the calendar.
        day = {"day": DayWords(scribe, told.day, telling.place.day, by_calendar=True)} if told.day else {}
        own = _IN_THEIR_WORDS.get(telling.wording.rpartition(".")[2]) if told.who else None
        paragraphs.insert(scribe.rng.between(0, len(news)), write_clause(telling, scribe, own, **day).said)
    ask, subject, wanted, yes, no = scribe.filled_parts(scribe.choose("letter.ask"), _ASK_PARTS, people)
    lines = [scribe.phrase("letter.greeting", **people), *paragraphs, ask, scribe.phrase("letter.signoff", **people)]
    return Letter(writer, reader, subject, "\n\n".join(lines), [gist for _, gist in news], wanted, yes, no)


def letter_chat(telling: Telling | None, scribe: Scribe) -> list[Line] | None:
    """A chat about a message that carries the telling, if one can."""
    user, other = scribe.setting.user, scribe.rng.pick(scribe.setting.relatives)
    received = scribe.rng.chance(60)
    if telling is not None:
        who = telling.claims["value"].who
        if who is not None and is_theirs(telling, scribe):
            other, received = scribe.character(who), True
        elif who is None and telling.wording.rpartition(".")[2] in _FIT_TO_SEND and not telling.silent:
            received = False
        else:
            return None
    letter = write_letter(*((other, user) if received else (user, other)), telling, scribe)
    variables = {
        "writer": letter.writer, "reader": letter.reader, "letter": letter.text, "gists": letter.gists,
        "wanted": letter.wanted, "yes": letter.yes, "no": letter.no, "subject": letter.subject,
        "words": len(plain(letter.text).split()),
    }  # fmt: skip
    return scribe.dialogue(scribe.choose("letter.pasted" if received else "letter.draft"), variables)
