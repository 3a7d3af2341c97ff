"""What LongMemEval and LoCoMo share: items as sessions with only two speakers, and evidence as turns."""

from lifegen.harness.prompts import words
from lifegen.schema.rows import Item, Probe, Turn
from lifegen.schema.story import Story
from lifegen.world.attributes import RUMOUR_SUFFIX

UNANSWERABLE = ("abstain", "unknown")
PREMISED = ("presupposed", "sound_premise")
_ON_ONE_FACT = ("current", "control", "historical", *PREMISED, *UNANSWERABLE)


def is_on_one_fact(probe: Probe) -> bool:
    """Whether its subject and attribute name all that it rests on, which is not so for a total or a link."""
    return probe.kind in _ON_ONE_FACT


def short_answer(probe: Probe) -> str:
    """The bare answer, or a correct reply where there is none, as for a request or an empty list."""
    return probe.reference if probe.kind in (*PREMISED, *UNANSWERABLE) or not probe.answer else probe.answer


def labelled_text(item: Item, turn: Turn) -> str:
    """A third party's words must go under another's name, so the text itself says whose they are."""
    if turn.speaker != "third_party":
        return turn.text
    # The only third party inside a chat is a tool that the assistant called.
    return words("export.third_party", channel="tool" if item.channel == "chat" else item.channel, text=turn.text)


def evidence_turns(story: Story, probe: Probe, item: Item) -> list[int]:
    """The turns of an evidence item that bear on the probe. There is always one."""
    named = {
        each.turn
        for each in story.mentions
        if each.item_id == item.item_id
        and (each.subject, each.attribute.removesuffix(RUMOUR_SUFFIX)) == (probe.subject, probe.attribute)
    }
    told = {number for number, turn in enumerate(item.turns) if turn.speaker != "assistant"}
    if named & told:
        return sorted(named & told if is_on_one_fact(probe) else told)
    # A request to forget names no value, nor does the user's pick among the assistant's offers, so any turn may count.
    return sorted(named | told) or list(range(len(item.turns)))
