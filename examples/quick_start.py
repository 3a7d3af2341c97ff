"""Generate a story and look at one probe."""

import lifegen

story = lifegen.generate(seed=7, edition=2)[6]
probe = next(probe for probe in story.probes if probe.kind == "current")
print(probe.question, "->", probe.answer)
print(lifegen.grade(probe, f"It's {probe.traps[0].value}.").reason)
