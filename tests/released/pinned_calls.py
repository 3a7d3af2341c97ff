# ruff: noqa: C408
"""The calls whose bytes never move. `digests/edition-N.json` holds what edition N gives for each.

`python tests/released/pinned_calls.py N` adds the digests that edition N lacks, and changes none that is there.
Those of edition 1 were recorded with the first release, commit 8fb3264.
"""

import json
import sys
from pathlib import Path

from released_plugins import BorrowedInstrument, SecondThoughts, Switch

import lifegen

HERE = Path(__file__).parent

# The calls that each edition was the first to accept. Later editions are pinned on them too.
CALLS_SINCE = {
    1: {
        "default": dict(seed=7, stories=2),
        "stale-facts": dict(seed=1, stories=6, preset="stale-facts"),
        "passport": dict(seed=2, stories=2, preset="passport"),
        "reconcile": dict(seed=3, stories=16, preset="reconcile"),
        "long": dict(seed=4, stories=1, preset="long"),
        "twins": dict(seed=5, stories=2, twins=True),
        "stale-facts twins": dict(seed=6, stories=6, preset="stale-facts", twins=True),
        "passport twins": dict(seed=8, stories=2, preset="passport", twins=True),
        "reconcile twins": dict(seed=9, stories=2, preset="reconcile", twins=True),
        "long twins": dict(seed=10, stories=2, preset="long", items=120, twins=True),
        "train": dict(seed=11, stories=2, split="train"),
        "test": dict(seed=11, stories=2, split="test"),
        "filler": dict(seed=12, stories=1, items=12, filler=8000),
        "filler in test twins": dict(seed=13, stories=2, items=8, filler=2500, twins=True, split="test"),
        "leap day": dict(seed=14, stories=1, start="2028-02-29"),
        "first start": dict(seed=15, stories=1, start="1950-01-01"),
        "last start": dict(seed=16, stories=1, start="2500-12-31"),
        "fewest items": dict(seed=0, stories=4, items=4),
        "many items": dict(seed=17, stories=1, items=150),
        "largest seed": dict(seed=2**63 - 1, stories=1),
        "one plot line": dict(seed=18, stories=3, items=6, plotlines="forget"),
        "some plot lines": dict(seed=19, stories=2, plotlines=["move", "rumour", "injection", "visa", "visit"]),
        "held-out plot lines": dict(seed=20, stories=2, exclude_plotlines=["move", "job_change", "forget"]),
        "plug-ins in the mix": dict(seed=21, stories=3, plugins=[SecondThoughts, Switch]),
        "plug-in with an attribute": dict(
            seed=22, stories=2, items=6, plugins=[BorrowedInstrument], plotlines=["borrowed_instrument"]
        ),
        "plug-in by name": dict(
            seed=23, stories=2, items=10, plugins=["released_plugins:Switch"], plotlines="switch,allergy", twins=True
        ),
        "template folder": dict(seed=24, stories=2, items=20, plotlines="move,goal", templates=HERE / "wordings"),
    },
    2: {
        "hard": dict(seed=25, stories=1, preset="hard"),
        "veiled manners": dict(seed=26, stories=4, items=24, manners="conditional,relative,through_another"),
        "plain manners, no decoys": dict(seed=27, stories=2, items=24, manners="stated,implied", decoys=0),
        "kinds, hops and probes": dict(seed=28, stories=2, kinds="current,when,act", hops=3, probes=6),
        "one region, many decoys": dict(seed=29, stories=1, regions="United States", decoys=6),
        "own facts": dict(config=HERE / "own_facts.toml", stories=2),
    },
}


def calls_of(edition):
    """Each call's options by its name. A call of edition 1 names no edition, as in the first release."""
    named = {"edition": edition} if edition > 1 else {}
    accepted = [calls for since, calls in CALLS_SINCE.items() if since <= edition]
    return {name: options | named for calls in accepted for name, options in calls.items()}


def digests_file(edition):
    return HERE / "digests" / f"edition-{edition}.json"


def record(edition):
    path = digests_file(edition)
    digests = json.loads(path.read_bytes()) if path.exists() else {}
    for name, options in calls_of(edition).items():
        if name not in digests:
            digests[name] = lifegen.generate(**options).digest
    path.write_text(json.dumps(digests, indent=2) + "\n")


if __name__ == "__main__":
    record(int(sys.argv[1]))
