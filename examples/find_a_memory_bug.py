"""Find a bug in a memory store with a property test, and shrink it to a single plot line.

Needs Hypothesis: pip install ".[testing]"
"""

from hypothesis import HealthCheck, Phase, given, settings

from lifegen.testing import stories


class Store:
    """Facts with the days on which they hold. It has one bug."""

    def __init__(self):
        self.facts = {}

    def apply(self, event):
        if event.op == "retract":
            del self.facts[event.fact_id]
        elif event.op == "forget":
            self.facts.pop(event.value, None)  # The bug: facts are filed by id, so this removes nothing.
        else:
            self.facts[event.fact_id] = event

    def values(self, subject, attribute, day):
        return {
            fact.value
            for fact in self.facts.values()
            if (fact.subject, fact.attribute) == (subject, attribute)
            if fact.valid_from <= day <= (fact.valid_until or day)
        }


# Derandomized, so that the example prints the same each time. Leaving out the `explain` phase saves most of the time.
@settings(
    max_examples=500,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
    phases=[Phase.generate, Phase.shrink],
)
@given(stories(max_items=16))
def test_the_store_agrees_with_the_timeline(story):
    store = Store()
    for event in story.events:
        store.apply(event)
    last_item = story.items[-1].item_id
    for event in story.events:
        held = store.values(event.subject, event.attribute, story.today)
        true = set(story.timeline.values(event.subject, event.attribute, on=story.today, as_of=last_item))
        assert held == true, f"{event.subject}'s {event.attribute} should be {sorted(true)}, not {sorted(held)}"


if __name__ == "__main__":
    try:
        test_the_store_agrees_with_the_timeline()
    except AssertionError as failure:
        print(f"Found the bug: {failure}", *failure.__notes__, sep="\n")
    else:
        raise SystemExit("The planted bug was not found.")
