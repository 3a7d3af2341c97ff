"""Hold many stories to the rules of truth: python tests/benchmarks/soak.py --stories 100000 --workers 2

The stories cross seeds, presets, twins, splits, filler, and start dates round leap days and year ends.
In edition 2 they also cross its dials, and a second evaluator works out each probe again.
Each failure is printed with a line that remakes its story, and any failure makes the exit status 1.
"""

import argparse
import re
import sys
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import get_args

from lifegen.dataset.maker import StoryMaker
from lifegen.schema.config import EDITIONS, FIRST_PRESETS, PLAIN_MANNERS, SINCE_EDITION_2, VEILED_MANNERS, Config
from lifegen.schema.errors import ConfigError
from lifegen.schema.rows import ProbeKind
from lifegen.testing.truth import RULES, no_leaks
from lifegen.world.stream import Stream
from lifegen.world.wider import WIDER

sys.path.append(str(Path(__file__).parent.parent / "generator"))
from query_rules import queries_hold

STORIES_PER_SEED = 20
# Weighted towards short stories, so that a hundred thousand take under an hour on one core.
PRESETS = {"default": 60, "stale-facts": 900, "passport": 20, "reconcile": 18, "long": 2, "hard": 1}
MANNERS = (*PLAIN_MANNERS, *VEILED_MANNERS, "apart,stated", "by_reference,conditional,implied")
REFUSAL = re.compile(r"cannot be met together|do not fit in \d+ items")
SPLITS = {"all": 8, "train": 1, "test": 1}
STARTS = (
    "2027-01-04",
    "2027-11-20",
    "2027-12-31",
    "2028-01-01",
    "2028-02-28",
    "2028-02-29",
    "2028-03-01",
    "2031-12-31",
    "1999-10-15",  # 2000 has a leap day,
    "2099-10-15",  # and 2100 has none.
    "1950-01-01",
    "2500-12-31",
)


def dials_for(rng):
    drawn = {
        "manners": (25, rng.pick(MANNERS)),
        "decoys": (15, rng.between(2, 5)),
        "regions": (10, rng.pick(WIDER.regions).country),
        "kinds": (4, ",".join(rng.shuffled(get_args(ProbeKind))[:3])),
        "hops": (4, rng.between(1, 4)),
    }
    return {name: value for name, (percent, value) in drawn.items() if rng.chance(percent)}


def options_for(seed, presets, edition):
    rng = Stream("soak", seed)
    return {
        "edition": edition,
        **(dials_for(rng.fork("dials")) if edition > 1 else {}),
        "seed": seed,
        "preset": rng.weighted({name: PRESETS[name] for name in presets if edition > 1 or name in FIRST_PRESETS}),
        "start": rng.pick(STARTS),
        "split": rng.weighted(SPLITS),
        "twins": rng.chance(30),
        "filler": 5_000 if rng.chance(3) else 0,
    }


def rules_for(edition):
    return RULES if edition == 1 else (*RULES, queries_hold)


def faults_in(maker, index):
    """Each fault of one story, as what failed and its error."""
    try:
        story = maker.story(index)
    except Exception as error:
        # Dials that one story cannot meet are refused, which breaks no rule. With no dial, it is a fault.
        is_refusal = isinstance(error, ConfigError) and any(getattr(maker.config, dial) for dial in SINCE_EDITION_2)
        yield "refused" if is_refusal and REFUSAL.search(str(error)) else "making", error
        return
    for rule in rules_for(maker.edition.number):
        try:
            rule(story, min(3, maker.config.decoys or 3)) if rule is no_leaks else rule(story)
        except Exception as error:
            yield rule.__name__, error


def soak(presets, edition, seed, count):
    options = options_for(seed, presets, edition)
    try:
        maker = StoryMaker(Config(**options))
    except ConfigError:
        # These dials are refused with this preset, so it goes without them.
        options = {name: value for name, value in options.items() if name not in SINCE_EDITION_2}
        maker = StoryMaker(Config(**options))
    written = ", ".join(f"{name}={value!r}" for name, value in options.items())
    failures = []
    for index in range(count):
        for stage, error in faults_in(maker, index):
            if stage == "refused":
                # The rest would be refused too, and each refusal takes many draws.
                return options, index, failures
            place = traceback.extract_tb(error.__traceback__)[-1]
            remake = f"lifegen.generate({written}, stories={STORIES_PER_SEED})[{index}]"
            failures.append((stage, f"{Path(place.filename).name}:{place.lineno} {error!r:.600}\n    {remake}"))
    return options, count, failures


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--stories", type=int, default=1_000)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--first-seed", type=int, default=0, help="seeds count up from this one")
    parser.add_argument("--presets", nargs="+", choices=PRESETS, default=list(PRESETS))
    parser.add_argument("--edition", type=int, choices=EDITIONS, default=EDITIONS[-1])
    args = parser.parse_args()

    counts = [min(STORIES_PER_SEED, args.stories - made) for made in range(0, args.stories, STORIES_PER_SEED)]
    seeds = range(args.first_seed, args.first_seed + len(counts))
    presets, starts, failed = Counter(), Counter(), Counter()
    began = time.monotonic()
    with ProcessPoolExecutor(args.workers) as pool:
        results = pool.map(partial(soak, args.presets, args.edition), seeds, counts)
        for done, (options, count, failures) in enumerate(results, start=1):
            presets[options["preset"]] += count
            starts[options["start"]] += count
            for stage, report in failures:
                failed[stage] += 1
                print(f"FAILED {stage}: {report}", flush=True)
            if done % 100 == 0:
                print(f"{presets.total():,} stories, {failed.total()} failures", flush=True)

    rules = len(rules_for(args.edition))
    print(f"{presets.total():,} stories, {len(seeds):,} seeds, {rules} rules, {time.monotonic() - began:.0f} s")
    print(f"{args.stories - presets.total():,} more were left out, since their dials could not be met")
    print("presets:", dict(presets.most_common()))
    print("starts:", dict(sorted(starts.items())))
    print(f"failures: {failed.total()}", dict(failed) or "")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
