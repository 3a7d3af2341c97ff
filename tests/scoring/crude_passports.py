"""Passports that take no understanding of a story."""

from lifegen.schema.passport import PassportEntry


def every_value(story):
    told = [mention for mention in story.mentions if mention.role != "date"]
    return list({(m.attribute, m.value): PassportEntry("user", m.attribute, m.value).row() for m in told}.values())


def every_value_in_one_entry(story):
    return ["; ".join(f"{row['attribute']}: {row['value']}" for row in every_value(story))]


def every_item(story):
    return [" ".join(turn.text for turn in item.turns) for item in story.items]
