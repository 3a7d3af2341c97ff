"""Lives about your own product: a subscription plan that changes, and a move that every story tells."""

from datetime import date
from pathlib import Path

import lifegen

data = lifegen.generate(config=Path(__file__).with_suffix(".toml"), stories=3)
for story in data:
    assert story.timeline.value("user", "city", on=date(2027, 3, 14)) == "York"
    for probe in story.probes:
        if probe.attribute == "plan":
            print(f"{probe.kind}: {probe.question} -> {probe.answer or 'not known'}")
