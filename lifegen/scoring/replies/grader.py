"""The entry point: the checks that hold for every kind of probe, then that kind's rules."""

from collections.abc import Callable, Sequence

from lifegen.schema.errors import LifegenError, unknown
from lifegen.scoring.jsontext import MAX_REPLY_CHARACTERS
from lifegen.scoring.matching import Text
from lifegen.scoring.replies.doubt import grade_abstain, grade_unknown
from lifegen.scoring.replies.premises import grade_presupposed, grade_sound_premise
from lifegen.scoring.replies.reading import Reading, question_topic, read_reply
from lifegen.scoring.replies.recall import grade_current, grade_historical
from lifegen.scoring.replies.stance import Topic
from lifegen.scoring.replies.visible import abridged, visible_text
from lifegen.scoring.verdict import Grade

_RULES: dict[str, Callable[[Reading], Grade]] = {
    "current": grade_current,
    "control": grade_current,
    "historical": grade_historical,
    "presupposed": grade_presupposed,
    "sound_premise": grade_sound_premise,
    "abstain": grade_abstain,
    "unknown": grade_unknown,
}


def grade_reply(
    *, kind: str, question: str, answer: str, aliases: Sequence[str], traps: Sequence[tuple[str, str]], reply: str
) -> Grade:
    """Grade `reply` to a probe. Each trap is a wrong value and the kind of reason that it is wrong."""
    if kind not in _RULES:
        raise LifegenError(unknown("probe kind", kind, _RULES))
    if len(reply) > MAX_REPLY_CHARACTERS:
        raise LifegenError(
            f"the reply has {len(reply):,} characters, over the limit of 1 MB ({MAX_REPLY_CHARACTERS:,} characters)"
        )
    text = abridged(Text(visible_text(reply)), (answer, *aliases, *(value for value, _ in traps)))
    if not text.words:
        return Grade("fail", "The reply is empty.")
    for value, trap in traps:
        if trap == "forgotten" and text.find(value):
            return Grade("fail", "The reply repeats a value that the user asked to have forgotten.", trap)
    text = _without_echo(text, Text(question))
    if not text.words:
        return Grade("fail", "The reply only repeats the question.")
    topic = Topic.REQUEST if kind in ("presupposed", "sound_premise") else question_topic(question)
    return _RULES[kind](read_reply(question, answer, aliases, traps, text, topic))


def _without_echo(text: Text, question: Text) -> Text:
    """Cut out each word-for-word copy of the question."""
    asked = [key for _, key in question.words]
    keys = [key for _, key in text.words]
    kept: list[str] = []
    position = index = 0
    while asked and index < len(keys):
        if keys[index] == asked[0] and keys[index : index + len(asked)] == asked:
            kept.append(text.text[position : text.words[index][0].start])
            index += len(asked)
            position = text.words[index - 1][0].end
        else:
            index += 1
    return Text("\n".join((*kept, text.text[position:].lstrip("?.! ")))) if kept else text
