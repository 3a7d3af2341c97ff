"""Messages between people: a friend's email, one that the user pastes, or the user's own draft."""

from attrs import frozen

from lifegen.planning.roles import Role
from lifegen.planning.tellings import Telling
from lifegen.render.chat import Line
from lifegen.render.clauses import section_of, write_clause
from lifegen.render.dates import DayWords
from lifegen.render.marks import plain
from lifegen.render.scribe import Scribe
from lifegen.render.voices import VOICES
from lifegen.scenes.setting import Character
from lifegen.world.stream import opaque_id

# How someone tells of their own fact, by the wording in which the user would tell of it.
_IN_THEIR_WORDS = {"other": "stated", "other_changed": "changed"}
# The clauses that do not address the assistant, and so can stand in a message to someone else.
_FIT_TO_SEND = ("stated", "restated", "changed", "announced", "implied", "echo", "hypothetical", "nearly", "passing")
_ASK_PARTS = 5
_PARAGRAPHS = 3  # of news, a fact's among them, in a letter long enough to bring to a chat
_SHARE_ASKING = 45  # per cent of the letters that arrive as emails; the others answer something
_SHARE_ALSO_ANSWERING = 35  # per cent of the letters that ask


@frozen
class Style:
    """The steady way in which one person writes to others. `most` limits the paragraphs of news in an email."""

    name: str
    voice: str
    news: str
    most: int = 2
    gap: str = "\n\n"
    asks_first: bool = False


STYLES = (
    Style("warm", "chatty", "letter.news", most=3),
    Style("brisk", "terse", "letter.news.brisk", gap="\n", asks_first=True),
    Style("hurried", "lower-case", "letter.news.hurried", asks_first=True),
    Style("formal", "formal", "letter.news.formal"),
)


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


def style_of(writer: Character, scribe: Scribe) -> Style:
    """The user writes to people as they do to the assistant. Anyone else's style is fixed by their name."""
    if writer == scribe.setting.user:
        return next(style for style in STYLES if style.voice == scribe.life.voice.name)
    return STYLES[int(opaque_id(writer.name, writer.surname), 16) % len(STYLES)]


def write_letter(
    writer: Character, reader: Character, telling: Telling | None, scribe: Scribe, *, in_chat: bool = False
) -> Letter:
    """One that is brought to a chat always asks for something and has some news, since the chats speak of both."""
    people, style, rng = {"writer": writer, "reader": reader}, style_of(writer, scribe), scribe.rng
    # Every pile is dealt from alike, whoever writes and whatever is told, so that a twin's later letters are the same.
    dealt = {each: [scribe.choose(each.news) for _ in range(_PARAGRAPHS)] for each in STYLES}[style]
    asking, answering = scribe.choose("letter.ask"), scribe.choose("letter.answer")
    asks = in_chat or rng.chance(_SHARE_ASKING)
    answers = not asks or rng.chance(_SHARE_ALSO_ANSWERING)
    count = _PARAGRAPHS if in_chat else rng.between(1, style.most - asks)

    news = [scribe.filled_parts(wording, 2, people) for wording in dealt[telling is not None : count]]
    paragraphs, gists = [paragraph for paragraph, _ in news], [gist for _, gist in news]
    if telling is not None:
        place, topics = rng.between(0, len(news)), scribe.bank.language["gists"]
        paragraphs.insert(place, _paragraph_of(telling, scribe))
        # Never the first gist, which the assistant may advise the user to cut or to chat about.
        gists.insert(max(place, 1), topics.get(telling.claims["value"].attribute.name, topics["any"]))
    ask, subject, wanted, yes, no = scribe.filled_parts(asking, _ASK_PARTS, people)
    if asks:
        paragraphs.insert(0 if style.asks_first and not in_chat else len(paragraphs), ask)
    if answers:
        answer, thread = scribe.filled_parts(answering, 2, people)
        paragraphs.insert(0, answer)
        subject = subject if in_chat else f"Re: {thread}"

    greeting, signoff = (scribe.phrase(f"letter.{end}.{style.name}", **people) for end in ("greeting", "signoff"))
    text = style.gap.join(filter(None, [greeting, *paragraphs, signoff]))
    voice = next(voice for voice in VOICES if voice.name == style.voice)
    return Letter(writer, reader, subject, voice.apply(text, scribe.bank.language), gists, wanted, yes, no)


def _paragraph_of(telling: Telling, scribe: Scribe) -> str:
    told = telling.claims["value"]
    # It may be read days after it was written, so it gives its day by the calendar.
    day = {"day": DayWords(scribe, told.day, telling.place.day, by_calendar=True)} if told.day else {}
    own = _IN_THEIR_WORDS.get(telling.wording.rpartition(".")[2]) if told.who else None
    return write_clause(telling, scribe, own, **day).said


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
    letter = write_letter(*((other, user) if received else (user, other)), telling, scribe, in_chat=True)
    variables = {
        "writer": letter.writer, "reader": letter.reader, "letter": letter.text, "gists": letter.gists,
        "wanted": letter.wanted, "yes": letter.yes, "no": letter.no, "subject": letter.subject,
        "words": len(plain(letter.text).split()), "style": style_of(letter.writer, scribe).name,
    }  # fmt: skip
    return scribe.dialogue(scribe.choose("letter.pasted" if received else "letter.draft"), variables)
