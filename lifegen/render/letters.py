"""Messages between people: a friend's email, one that the user pastes, or the user's own draft."""

from attrs import frozen

from lifegen.planning.roles import Role
from lifegen.planning.tellings import Telling
from lifegen.render.chat import Line
from lifegen.render.clauses import section_of
from lifegen.render.dates import DayWords
from lifegen.render.scribe import Scribe
from lifegen.render.variables import require_mentions, variables_of
from lifegen.render.voices import VOICES, Voice
from lifegen.scenes.setting import Character
from lifegen.world.stream import opaque_id

# The letter in which someone tells of their own fact, by the wording in which the user would tell of it.
_IN_THEIR_WORDS = {"other": "letter", "other_changed": "letter_changed"}
_LETTER_PARTS = 4
_SHARE_FAMILY = 22  # per cent of the family's letters that tell nothing
_SHARE_DRAFTS = 30  # per cent of the chats about a letter that tells nothing


@frozen
class Letter:
    """`request` is what the user asks on pasting it into a chat, and `answer` is the assistant's."""

    subject: str
    text: str
    request: str
    answer: str


def is_hearsay(telling: Telling) -> bool:
    """Whether it is the user's word on another person's fact."""
    return telling.wording.rpartition(".")[2] in _IN_THEIR_WORDS


def is_theirs(telling: Telling, scribe: Scribe) -> bool:
    """Whether the person whose fact it is has a letter to tell it in."""
    role = telling.claims["value"].role
    if not is_hearsay(telling) or role not in (Role.OTHER_PERSON, Role.BYSTANDER) or len(telling.claims) > 1:
        return False
    return scribe.bank.is_second(_section(telling, scribe))


def _section(telling: Telling, scribe: Scribe) -> str:
    return section_of(telling, scribe, _IN_THEIR_WORDS[telling.wording.rpartition(".")[2]])


def _factless_section(writer: Character, scribe: Scribe) -> str:
    about_family = scribe.rng.chance(_SHARE_FAMILY) and writer.relation in scribe.bank.language["family"]
    return "letter.family" if about_family else "letter.whole"


def voice_of(writer: Character) -> Voice:
    """The steady way in which one person writes, which their name fixes."""
    return VOICES[int(opaque_id(writer.name, writer.surname), 16) % len(VOICES)]


def writer_of(telling: Telling | None, scribe: Scribe) -> Character:
    who = telling and telling.claims["value"].who
    return scribe.character(who) if who else scribe.rng.pick(scribe.setting.relatives)


def write_letter(writer: Character, telling: Telling | None, scribe: Scribe) -> Letter:
    """A letter to the user about one matter, which needs the writer's fact if there is a telling."""
    variables: dict[str, object] = {"writer": writer}
    if telling is not None:
        variables |= variables_of(telling, scribe)
        if day := telling.claims["value"].day:
            # It may be read days after it was written, so it gives its day by the calendar.
            variables["day"] = DayWords(scribe, day, telling.place.day, by_calendar=True)
    wording = scribe.choose(_factless_section(writer, scribe) if telling is None else _section(telling, scribe))
    subject, body, request, answer = scribe.filled_parts(wording, _LETTER_PARTS, variables)
    if telling is not None:
        require_mentions(body, wording, telling, scribe)

    voice = voice_of(writer)
    greeting, signoff = (scribe.phrase(f"letter.{end}.{voice.name}", writer=writer) for end in ("greeting", "signoff"))
    text = "\n\n".join(filter(None, [greeting, body, signoff]))
    return Letter(subject, voice.apply(text, scribe.bank.language), request, answer)


def letter_chat(telling: Telling | None, scribe: Scribe) -> list[Line] | None:
    """A chat about a message that carries the telling, if one can."""
    if telling is None and scribe.rng.chance(_SHARE_DRAFTS):
        return scribe.dialogue(scribe.choose("letter.own"), {})
    if telling is not None and not is_theirs(telling, scribe):
        return None
    writer = writer_of(telling, scribe)
    letter = write_letter(writer, telling, scribe)
    variables = {"writer": writer, "letter": letter.text, "request": letter.request, "answer": letter.answer}
    return scribe.dialogue(scribe.rng.pick(scribe.bank.wordings("letter.pasted")), variables)
