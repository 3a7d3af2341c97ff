"""What LongMemEval and LoCoMo share: items as sessions with only two speakers, and evidence as turns."""

from lifegen.harness.prompts import words
from lifegen.schema.rows import Item, Probe, Turn
from lifegen.schema.story import Story
from lifegen.world.attributes import RUMOUR_SUFFIX


def labelled_text(item: Item, turn: Turn) -> str:
    """A third party's words must go under another's name, so the text itself says whose they are."""
    if turn.speaker != "third_party":
        return turn.text
    return words("export.third_party", channel=item.channel, text=turn.text)


def evidence_turns(story: Story, probe: Probe, item: Item) -> list[int]:
    """The turns of an evidence item that bear on the probe. There is always one."""
    told = [number for number, turn in enumerate(item.turns) if turn.speaker != "assistant"]
    mentions = [each for each in story.mentions if each.item_id == item.item_id and each.turn in told]
    on_the_fact = {
        each.turn
        for each in mentions
        if (each.subject, each.attribute.removesuffix(RUMOUR_SUFFIX)) == (probe.subject, probe.attribute)
    }
    # A request to forget, or a change to the fact's parent, names no value of the fact, so any turn may be the one.
    return sorted(on_the_fact) or told
